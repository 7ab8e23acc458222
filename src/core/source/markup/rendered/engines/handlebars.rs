//! Handlebars and Mustache.

use super::expression::{self, bare_name, keyword, literal_name};
use crate::core::source::markup::rendered::act::{Act, Construct, Name};

pub fn mustache(code: &str) -> Act {
    let partial = |name: &str| if name.trim_start().starts_with('(') { Name::default() } else { bare_name(name) };
    let (sign, rest) = code.split_at_checked(1).unwrap_or(("", code));
    match (sign, keyword(rest)) {
        ("#", _) if rest.starts_with('>') => Act::Begin(Construct::Wrap(partial(&rest[1..]))),
        ("#", _) if rest.starts_with("*inline") => {
            Act::Begin(Construct::Define(literal_name(&rest["*inline".len()..])))
        }
        ("#", ("if" | "unless" | "with", _)) => Act::Begin(Construct::Branch),
        ("#", ("contentFor", name)) => Act::Begin(Construct::Define(literal_name(name))),
        ("#", _) => Act::Begin(Construct::Loop),
        ("^", _) if rest.trim().is_empty() => Act::Else,
        ("^", _) => Act::Begin(Construct::Branch),
        ("/", _) => Act::End,
        (">", _) if rest.trim() == "@partial-block" => Act::Slot,
        (">", _) => Act::Include(partial(rest)),
        ("{" | "&", _) => expression::value(rest, true),
        _ => match keyword(code) {
            ("else", "") => Act::Else,
            ("else", _) => Act::ElseIf,
            // A helper may return markup.
            (_, arguments) => expression::value(code, arguments.starts_with(char::is_alphabetic)),
        },
    }
}
