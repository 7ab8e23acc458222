//! The strings of JavaScript and TypeScript, without those that no page can show.

use std::ops::Range;

use html_escape::decode_html_entities;
use oxc_allocator::{Allocator, Vec as ArenaVec};
use oxc_ast::ast::{
    BinaryExpression, CallExpression, Directive, ExportAllDeclaration, ExportFromDeclaration, Expression,
    ImportDeclaration, ImportExpression, JSXAttribute, JSXAttributeValue, JSXChild, JSXExpression, ObjectProperty,
    PropertyKey, StringLiteral, SwitchCase, TSType, TemplateLiteral,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};
use oxc_syntax::operator::BinaryOperator;

use super::literal::{Collector, HOLE, Role};
use super::script_slots;
use crate::core::source::markup::nesting;

pub fn read(collector: &mut Collector<'_>, span: Range<usize>, dialect: SourceType) {
    if collector.slots.is_some() {
        script_slots::read(collector, span.clone(), dialect);
    }
    let script = &collector.file[span.clone()];
    let parse = || {
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, script, dialect).parse();
        Reader { collector, offset: span.start, role: Role::Value, keys: Vec::new() }.visit_program(&parsed.program);
        Ok(())
    };
    // One that nests too deeply has no strings.
    nesting::with_room_for(script, parse).ok();
}

struct Reader<'r, 'file> {
    collector: &'r mut Collector<'file>,
    offset: usize,
    role: Role,
    /// The properties around the value being read.
    keys: Vec<String>,
}

impl Reader<'_, '_> {
    fn add(&mut self, span: Span, text: &str, role: Role) {
        let key = (role == Role::Value).then(|| self.keys.join("."));
        let span = self.offset + span.start as usize..self.offset + span.end as usize;
        self.collector.add_keyed(span, text, role, key);
    }

    fn within(&mut self, role: Role, visit: impl FnOnce(&mut Self)) {
        let outer = (std::mem::replace(&mut self.role, role), std::mem::take(&mut self.keys));
        visit(self);
        (self.role, self.keys) = outer;
    }

    /// Children with no element between them, which a page shows as one text.
    fn text_run(&mut self, run: &[JSXChild<'_>]) {
        let (mut text, mut written) = (String::new(), None::<Span>);
        for child in run {
            let piece = match child {
                JSXChild::Text(piece) => decode_html_entities(piece.value.as_str()),
                JSXChild::ExpressionContainer(container) => match &container.expression {
                    JSXExpression::StringLiteral(piece) => piece.value.as_str().into(),
                    JSXExpression::EmptyExpression(_) => continue,
                    _ => {
                        text.push(HOLE);
                        self.visit_jsx_child(child);
                        continue;
                    }
                },
                _ => continue,
            };
            if piece.contains(char::is_alphanumeric) {
                written = Some(written.map_or(child.span(), |so_far| so_far.merge(child.span())));
            }
            text.push_str(&piece);
        }
        written.into_iter().for_each(|span| self.add(span, &text, Role::Text));
    }
}

impl<'a> Visit<'a> for Reader<'_, '_> {
    fn visit_string_literal(&mut self, literal: &StringLiteral<'a>) {
        self.add(literal.span, &literal.value, self.role);
    }

    fn visit_template_literal(&mut self, template: &TemplateLiteral<'a>) {
        let parts: Vec<_> =
            template.quasis.iter().map(|part| part.value.cooked.unwrap_or(part.value.raw).as_str()).collect();
        self.add(template.span, &parts.join(&HOLE.to_string()), self.role);
        walk::walk_template_literal(self, template);
    }

    fn visit_binary_expression(&mut self, sum: &BinaryExpression<'a>) {
        if sum.operator != BinaryOperator::Addition {
            // A string that is compared is not shown.
            let operands = [&sum.left, &sum.right].into_iter().filter(|operand| !operand.is_string_literal());
            return operands.for_each(|operand| self.visit_expression(operand));
        }
        let (mut terms, mut rest) = (vec![&sum.right], &sum.left);
        while let Expression::BinaryExpression(inner) = rest
            && inner.operator == BinaryOperator::Addition
        {
            terms.push(&inner.right);
            rest = &inner.left;
        }
        let mut text = String::new();
        for term in [rest].into_iter().chain(terms.into_iter().rev()) {
            match term {
                Expression::StringLiteral(piece) => text.push_str(&piece.value),
                other => {
                    text.push(HOLE);
                    self.visit_expression(other);
                }
            }
        }
        self.add(sum.span, &text, self.role);
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        match &property.key {
            PropertyKey::StringLiteral(name) => self.add(name.span, &name.value, Role::Key),
            PropertyKey::StaticIdentifier(name) if self.role == Role::Bound => {
                self.add(name.span, &name.name, Role::Key)
            }
            _ => {}
        }
        self.keys.push(property.key.static_name().unwrap_or_default().into_owned());
        self.visit_expression(&property.value);
        self.keys.pop();
    }

    fn visit_jsx_attribute(&mut self, attribute: &JSXAttribute<'a>) {
        // Beside a message's id, this is only what is shown when no translation is.
        let is_fallback = attribute.is_identifier("defaultMessage") || attribute.is_identifier("i18nKey");
        match &attribute.value {
            Some(JSXAttributeValue::StringLiteral(value)) => {
                let role = if is_fallback { Role::Bound } else { Role::Attribute };
                self.add(value.span, &decode_html_entities(value.value.as_str()), role);
            }
            _ => self.within(Role::Bound, |reader| walk::walk_jsx_attribute(reader, attribute)),
        }
    }

    fn visit_jsx_children(&mut self, children: &ArenaVec<'a, JSXChild<'a>>) {
        let is_element = |child: &JSXChild<'_>| matches!(child, JSXChild::Element(_) | JSXChild::Fragment(_));
        self.within(Role::Value, |reader| {
            children.split(is_element).for_each(|run| reader.text_run(run));
            children.iter().filter(|child| is_element(child)).for_each(|child| reader.visit_jsx_child(child));
        });
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        let is_log = call.callee.as_member_expression().is_some_and(|member| member.object().is_specific_id("console"));
        match call.common_js_require() {
            Some(module) => self.collector.imports.push(module.value.to_string()),
            None if is_log => {}
            None => walk::walk_call_expression(self, call),
        }
    }

    fn visit_switch_case(&mut self, case: &SwitchCase<'a>) {
        self.visit_statements(&case.consequent);
    }

    fn visit_import_declaration(&mut self, import: &ImportDeclaration<'a>) {
        self.collector.imports.extend(import.import_kind.is_value().then(|| import.source.value.to_string()));
    }

    fn visit_import_expression(&mut self, import: &ImportExpression<'a>) {
        if let Expression::StringLiteral(module) = &import.source {
            self.collector.imports.push(module.value.to_string());
        }
    }

    fn visit_export_all_declaration(&mut self, export: &ExportAllDeclaration<'a>) {
        self.collector.imports.push(export.source.value.to_string());
    }

    fn visit_export_from_declaration(&mut self, export: &ExportFromDeclaration<'a>) {
        self.collector.imports.push(export.source.value.to_string());
    }

    fn visit_ts_type(&mut self, _: &TSType<'a>) {}

    fn visit_directive(&mut self, _: &Directive<'a>) {}
}
