//! The slots of JavaScript and TypeScript. A string is one only where the code around it leaves no doubt.

use std::ops::Range;

use html_escape::decode_html_entities;
use oxc_allocator::Allocator;
use oxc_ast::ast::{
    ArrayExpression, CallExpression, Expression, JSXAttribute, JSXAttributeValue, JSXChild, JSXElement, JSXFragment,
    NewExpression, ObjectProperty, ObjectPropertyKind,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};

use super::literal::Collector;
use super::slot::{self, Purpose, Quoting};
use crate::core::source::markup::nesting;

/// A script with a syntax error has none.
pub fn read(collector: &mut Collector<'_>, span: Range<usize>, dialect: SourceType) {
    let script = &collector.file[span.clone()];
    let parse = || {
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, script, dialect).parse();
        if !parsed.panicked && parsed.diagnostics.is_empty() {
            let mut reader = Reader { collector, script, offset: span.start, is_argument: false, is_in_list: false };
            reader.visit_program(&parsed.program);
        }
        Ok(())
    };
    nesting::with_room_for(script, parse).ok();
}

struct Reader<'r, 'file> {
    collector: &'r mut Collector<'file>,
    script: &'r str,
    offset: usize,
    /// A function may do anything with what it is given.
    is_argument: bool,
    is_in_list: bool,
}

impl Reader<'_, '_> {
    fn add(&mut self, span: Span, text: &str, quoting: Quoting, purpose: &Purpose) {
        let span = self.offset + span.start as usize..self.offset + span.end as usize;
        self.collector.add_slot(span, text, quoting, purpose.clone());
    }

    /// The strings that an expression may come to as it stands.
    fn results(&mut self, expression: &Expression<'_>, purpose: &Purpose) {
        let is_classes = *purpose == Purpose::Classes;
        match expression.get_inner_expression() {
            Expression::StringLiteral(string) => {
                let quote = if string.span.source_text(self.script).starts_with('"') { '"' } else { '\'' };
                self.add(string.span.shrink(1), &string.value, Quoting::Backslashes(quote), purpose);
            }
            Expression::TemplateLiteral(template) if is_classes || template.expressions.is_empty() => {
                for part in &template.quasis {
                    let text = part.value.cooked.unwrap_or(part.value.raw);
                    self.add(part.span, &text, Quoting::Backslashes('`'), purpose);
                }
                template.expressions.iter().for_each(|inner| self.results(inner, purpose));
            }
            Expression::ConditionalExpression(choice) => {
                [&choice.consequent, &choice.alternate].into_iter().for_each(|inner| self.results(inner, purpose));
            }
            Expression::LogicalExpression(logical) => self.results(&logical.right, purpose),
            Expression::ArrayExpression(list) if is_classes => {
                let items = list.elements.iter().filter_map(|item| item.as_expression());
                items.for_each(|inner| self.results(inner, purpose));
            }
            Expression::ObjectExpression(table) if is_classes => {
                for property in &table.properties {
                    if let ObjectPropertyKind::ObjectProperty(property) = property {
                        self.results(&property.value, purpose);
                    }
                }
            }
            _ => {}
        }
    }

    fn content(&mut self, children: &[JSXChild<'_>]) {
        for child in children {
            match child {
                JSXChild::Text(text) => {
                    self.add(text.span, &decode_html_entities(text.value.as_str()), Quoting::Markup, &Purpose::Content);
                }
                JSXChild::ExpressionContainer(container) => {
                    container.expression.as_expression().into_iter().for_each(|it| self.results(it, &Purpose::Content));
                }
                _ => {}
            }
        }
    }

    fn as_arguments(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.is_argument, true);
        visit(self);
        self.is_argument = outer;
    }
}

impl<'a> Visit<'a> for Reader<'_, '_> {
    fn visit_jsx_element(&mut self, element: &JSXElement<'a>) {
        if !slot::holds_code(element.opening_element.name.span().source_text(self.script)) {
            self.content(&element.children);
            walk::walk_jsx_element(self, element);
        }
    }

    fn visit_jsx_fragment(&mut self, fragment: &JSXFragment<'a>) {
        self.content(&fragment.children);
        walk::walk_jsx_fragment(self, fragment);
    }

    fn visit_jsx_attribute(&mut self, attribute: &JSXAttribute<'a>) {
        match (&attribute.value, Purpose::of_attribute(attribute.name.span().source_text(self.script))) {
            (Some(JSXAttributeValue::StringLiteral(value)), Some(purpose)) => {
                self.add(value.span.shrink(1), &decode_html_entities(value.value.as_str()), Quoting::Markup, &purpose);
            }
            (Some(JSXAttributeValue::ExpressionContainer(container)), Some(purpose)) => {
                container.expression.as_expression().into_iter().for_each(|it| self.results(it, &purpose));
            }
            _ => {}
        }
        walk::walk_jsx_attribute(self, attribute);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if let Some(purpose) = call.callee_name().and_then(Purpose::of_arguments) {
            call.arguments.iter().filter_map(|it| it.as_expression()).for_each(|it| self.results(it, &purpose));
        }
        self.as_arguments(|reader| walk::walk_call_expression(reader, call));
    }

    fn visit_new_expression(&mut self, call: &NewExpression<'a>) {
        self.as_arguments(|reader| walk::walk_new_expression(reader, call));
    }

    fn visit_array_expression(&mut self, list: &ArrayExpression<'a>) {
        let outer = std::mem::replace(&mut self.is_in_list, true);
        walk::walk_array_expression(self, list);
        self.is_in_list = outer;
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        if let Some(key) = property.key.static_name().filter(|_| !self.is_argument) {
            self.results(&property.value, &Purpose::Entry { key: key.into_owned(), is_in_list: self.is_in_list });
        }
        walk::walk_object_property(self, property);
    }
}
