//! Styles that a script writes as objects: `style`, `sx`, and those of CSS-in-JS libraries.

use std::ops::Range;

use oxc_allocator::Allocator;
use oxc_ast::ast::{ArrowFunctionBody, Expression, ObjectExpression, ObjectProperty, ObjectPropertyKind, Statement};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};

use super::definitions::Definitions;
use super::lines::Lines;
use super::property::from_camel_case;
use super::syntax::Node;
use super::template::read_template;
use super::text::{HOLE, is_name_part};
use super::utility::sx_properties;
use crate::core::base::text::{collapsed, is_among};
use crate::core::source::markup::nesting::with_room_for;

const BREAKPOINTS: [&str; 5] = ["xs", "sm", "md", "lg", "xl"];
const UNITLESS: &str =
    "opacity z-index flex flex-grow flex-shrink order font-weight line-height zoom scale aspect-ratio";
const MAX_NESTING: usize = 32;
/// Marks a value that a theme may turn into another.
pub const THEMED: char = '\u{2}';

/// Vue's `:style="{ … }"`.
pub fn read_binding(file: &Lines<'_>, range: Range<usize>) -> Vec<Node> {
    let code = &file.text[range.clone()];
    let read = || {
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, code, SourceType::ts()).parse_expression();
        let reader = Objects { file, offset: range.start, is_sx: false, definitions: None };
        Ok(parsed.map(|expression| reader.read(&expression, 0)).unwrap_or_default())
    };
    with_room_for(code, read).unwrap_or_default()
}

#[derive(Clone, Copy)]
pub struct Objects<'f> {
    pub file: &'f Lines<'f>,
    /// Of the script in its file.
    pub offset: usize,
    pub is_sx: bool,
    /// What the script defines at its top level, for a selector whose styles are given by name.
    pub definitions: Option<&'f Definitions<'f>>,
}

impl<'f> Objects<'f> {
    /// All the styles that an expression may give.
    pub fn read(self, expression: &Expression<'_>, depth: usize) -> Vec<Node> {
        if depth > MAX_NESTING {
            return Vec::new();
        }
        let inner = |expression: &Expression<'_>| self.read(expression, depth + 1);
        let maybe = |expression: &Expression<'_>| Node::block(Node::CONDITION, inner(expression));
        match expression.get_inner_expression() {
            Expression::ObjectExpression(object) => self.object(object, depth),
            Expression::TemplateLiteral(template) => read_template(self.file, self.offset, template),
            Expression::TaggedTemplateExpression(tagged) => read_template(self.file, self.offset, &tagged.quasi),
            Expression::ConditionalExpression(choice) => vec![maybe(&choice.consequent), maybe(&choice.alternate)],
            Expression::LogicalExpression(logical) => vec![maybe(&logical.right)],
            Expression::ArrayExpression(array) => {
                array.elements.iter().filter_map(|element| element.as_expression()).flat_map(inner).collect()
            }
            Expression::CallExpression(call) => {
                let nodes = call.arguments.iter().filter_map(|argument| argument.as_expression()).flat_map(inner);
                vec![Node::block(Node::CONDITION, nodes.collect())]
            }
            Expression::ArrowFunctionExpression(arrow) => match &arrow.body {
                ArrowFunctionBody::FunctionBody(body) => {
                    body.statements.iter().filter_map(returned).flat_map(inner).collect()
                }
                result => result.as_expression().map(inner).unwrap_or_default(),
            },
            _ => Vec::new(),
        }
    }

    fn object(self, object: &ObjectExpression<'_>, depth: usize) -> Vec<Node> {
        let read = |property: &ObjectPropertyKind<'_>| match property {
            ObjectPropertyKind::SpreadProperty(spread) => self.read(&spread.argument, depth + 1),
            ObjectPropertyKind::ObjectProperty(property) => self.property(property, depth + 1),
        };
        object.properties.iter().flat_map(read).collect()
    }

    fn property(self, property: &ObjectProperty<'_>, depth: usize) -> Vec<Node> {
        let block = |head: &str| vec![Node::block(head, self.read(&property.value, depth))];
        let key = match (property.key.static_name(), property.key.as_expression()) {
            (Some(key), _) => key.into_owned(),
            (_, Some(template @ Expression::TemplateLiteral(_))) => text_of(template),
            _ => return block(Node::WRAPPER),
        };
        match (key.as_str(), property.value.get_inner_expression()) {
            ("props" | "label", _) => Vec::new(),
            ("variants" | "style", _) => block(Node::CONDITION),
            (_, value) if !key.chars().all(is_name_part) => match self.definitions.and_then(|all| all.behind(value)) {
                Some(defined) => vec![Node::block(&key, Self { definitions: None, ..self }.read(defined, depth))],
                None => block(&key),
            },
            (_, Expression::ObjectExpression(object)) => {
                let sizes = properties(object).filter(|size| BREAKPOINTS.iter().any(|name| is_called(size, name)));
                let nodes: Vec<_> = sizes.map(|size| self.responsive(&key, &size.value, property.span)).collect();
                if nodes.is_empty() { block(&key) } else { nodes }
            }
            (_, Expression::ArrayExpression(array)) if self.is_sx => {
                let values = array.elements.iter().filter_map(|element| element.as_expression());
                values.map(|value| self.responsive(&key, value, property.span)).collect()
            }
            (_, value) => self.declarations(&key, value, property.span),
        }
    }

    /// A value on a line of its own is given with that line.
    fn responsive(self, key: &str, value: &Expression<'_>, whole: Span) -> Node {
        let line_of = |span: Span| self.file.line(self.offset + span.start as usize);
        let mut nodes = self.declarations(key, value, whole);
        for node in nodes.iter_mut().filter(|node| node.line != line_of(value.span())) {
            node.line = line_of(value.span());
            node.written = Some(format!("{key}: {}", self.source(value.span())).into());
        }
        Node::block(Node::WRAPPER, nodes)
    }

    fn declarations(self, key: &str, value: &Expression<'_>, span: Span) -> Vec<Node> {
        let short = sx_properties(key).filter(|_| self.is_sx);
        let names = short.unwrap_or_else(|| vec![from_camel_case(key)]);
        let declare = |name: &String| Node {
            head: format!("{name}: {}", self.value(name, value)).into(),
            written: Some(self.source(span).into()),
            line: self.file.line(self.offset + span.start as usize),
            children: None,
        };
        names.iter().map(declare).collect()
    }

    fn value(self, name: &str, value: &Expression<'_>) -> String {
        let is_spacing = ["margin", "padding", "gap"].iter().any(|kind| name.contains(kind));
        let text = match value {
            // Eight pixels are the usual unit of a theme.
            Expression::NumericLiteral(number) if self.is_sx && is_spacing => format!("{}px", number.value * 8.0),
            Expression::NumericLiteral(number) if name.starts_with("--") || is_among(UNITLESS, name) => {
                number.value.to_string()
            }
            Expression::NumericLiteral(number) => format!("{}px", number.value),
            _ => text_of(value),
        };
        let is_plain_css =
            value.is_string_literal() && text.starts_with(|first: char| first == '#' || first.is_numeric());
        if self.is_sx && !is_plain_css { format!("{text}{THEMED}") } else { text }
    }

    fn source(self, span: Span) -> String {
        collapsed(span.source_text(&self.file.text[self.offset..]))
    }
}

/// With a hole for all that is not literal.
pub fn text_of(expression: &Expression<'_>) -> String {
    match expression.get_inner_expression() {
        Expression::StringLiteral(literal) => literal.value.to_string(),
        Expression::TemplateLiteral(template) => {
            let pieces: Vec<_> = template.quasis.iter().map(|quasi| quasi.value.raw.as_str()).collect();
            pieces.join(&HOLE.to_string())
        }
        _ => HOLE.to_string(),
    }
}

pub fn properties<'o, 'a>(object: &'o ObjectExpression<'a>) -> impl Iterator<Item = &'o ObjectProperty<'a>> {
    object.properties.iter().filter_map(|property| match property {
        ObjectPropertyKind::ObjectProperty(property) => Some(&**property),
        ObjectPropertyKind::SpreadProperty(_) => None,
    })
}

pub fn is_called(property: &ObjectProperty<'_>, name: &str) -> bool {
    property.key.is_specific_static_name(name)
}

fn returned<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s Expression<'a>> {
    match statement {
        Statement::ReturnStatement(statement) => statement.argument.as_ref(),
        _ => None,
    }
}
