//! Replaces spans of a config, and checks that it still parses.

use std::cmp::Reverse;

use oxc_allocator::Allocator;
use oxc_ast::ast::{Expression, Program, Statement, StringLiteral};
use oxc_parser::Parser;
use oxc_span::{SourceType, Span};

use crate::core::source::nesting;

/// What the shim exports.
pub const NAME: &str = "remarq";

/// Puts a text in the place of a span.
pub struct Splice(pub Span, pub String);

/// `None` unless the text is valid both before and after.
pub fn edit(text: &str, splices_for: impl FnOnce(&Program<'_>) -> Option<Vec<Splice>>) -> Option<String> {
    let mut splices = with_program(text, splices_for)?;
    splices.sort_by_key(|Splice(span, _)| Reverse(span.start));
    let mut edited = text.to_owned();
    for Splice(span, new) in splices {
        edited.replace_range(span.start as usize..span.end as usize, &new);
    }
    with_program(&edited, |_| Some(())).map(|()| edited)
}

fn with_program<T>(text: &str, read: impl FnOnce(&Program<'_>) -> Option<T>) -> Option<T> {
    let parse = || {
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, text, SourceType::ts()).parse();
        Ok(parsed.diagnostics.is_empty().then(|| read(&parsed.program)).flatten())
    };
    nesting::with_room_for(text, parse).ok()?
}

/// The module that a statement imports or requires.
pub fn imported<'p, 'a>(statement: &'p Statement<'a>) -> Option<&'p StringLiteral<'p>>
where
    'a: 'p,
{
    match statement {
        Statement::ImportDeclaration(import) => Some(&import.source),
        Statement::VariableDeclaration(declaration) => match declaration.declarations.as_slice() {
            [variable] => match variable.init.as_ref()? {
                Expression::CallExpression(call) => call.common_js_require(),
                _ => None,
            },
            _ => None,
        },
        _ => None,
    }
}
