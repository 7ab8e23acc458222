//! Style text in a template literal.

use oxc_ast::ast::{Expression, StringLiteral, TemplateLiteral};
use oxc_ast_visit::Visit;
use oxc_span::Span;

use super::lines::Lines;
use super::syntax::{Node, Syntax, parse};
use super::text::HOLE;

/// The script begins at `offset` of the file.
pub fn read_template(file: &Lines<'_>, offset: usize, template: &TemplateLiteral<'_>) -> Vec<Node> {
    let Span { start, end, .. } = template.span;
    let source = &file.text.as_bytes()[offset..];
    let mut mask = Mask { source, start: start as usize, code: vec![b' '; (end - start) as usize] };
    mask.visit_template_literal(template);
    parse(file, offset + start as usize, &mask.code, Syntax::Scss)
}

/// Makes plain style text of a template, byte for byte, so that every line stays where it is.
struct Mask<'s> {
    source: &'s [u8],
    start: usize,
    code: Vec<u8>,
}

impl Mask<'_> {
    fn at(&mut self, from: usize, to: usize) -> &mut [u8] {
        &mut self.code[from - self.start..to - self.start]
    }

    fn copy(&mut self, from: usize, to: usize) {
        let source = self.source;
        self.at(from, to).copy_from_slice(&source[from..to]);
    }

    /// As against being part of a selector or a value.
    fn is_statement(&self, from: usize, to: usize) -> bool {
        let before = self.code[..from - self.start].trim_ascii_end().last();
        let mut after = self.source[to..].iter().skip_while(|byte| matches!(byte, b' ' | b'\t'));
        let ends = matches!(after.next(), Some(b';' | b'\n' | b'\r' | b'`' | b'}'));
        ends && matches!(before, None | Some(b';' | b'{' | b'}'))
    }
}

impl<'a> Visit<'a> for Mask<'_> {
    fn visit_template_literal(&mut self, template: &TemplateLiteral<'a>) {
        for (index, quasi) in template.quasis.iter().enumerate() {
            self.copy(quasi.span.start as usize, quasi.span.end as usize);
            let (Some(expression), Some(next)) = (template.expressions.get(index), template.quasis.get(index + 1))
            else {
                break;
            };
            let (from, to) = (quasi.span.end as usize, next.span.start as usize);
            if self.is_statement(from, to) {
                // Such as `media.phone`.
                let is_helper = matches!(expression, Expression::TaggedTemplateExpression(tagged) if !tagged.tag.is_specific_id("css"));
                let head = if is_helper { Node::WRAPPER } else { Node::CONDITION };
                self.at(from, from + 2).copy_from_slice(&[head.as_bytes(), b"{"].concat());
                self.visit_expression(expression);
                self.at(to - 1, to).fill(b'}');
            } else {
                self.at(from, to).fill(HOLE as u8);
            }
        }
        let end = template.span.end as usize;
        self.at(end - 1, end).fill(b';');
    }

    fn visit_string_literal(&mut self, literal: &StringLiteral<'a>) {
        let (start, end) = (literal.span.start as usize, literal.span.end as usize);
        if literal.value.contains(':') {
            self.copy(start + 1, end - 1);
            self.at(end - 1, end).fill(b';');
        }
    }
}
