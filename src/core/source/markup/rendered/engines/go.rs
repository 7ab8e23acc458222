//! Go's templates, with Hugo's partials.

use super::expression::{self, keyword, literal_name};
use crate::core::source::markup::rendered::act::{Act, Construct, Html, Name};

pub fn action(code: &str) -> Vec<Act> {
    let (word, rest) = keyword(code);
    let is_assignment = code.starts_with('$') && matches!(code.split_whitespace().nth(1), Some(":=" | "="));
    vec![match word {
        _ if is_assignment && rest.contains("partial") => Act::value(Html::Rendered),
        _ if is_assignment || code.starts_with("/*") => return Vec::new(),
        "if" | "with" => Act::Begin(Construct::Branch),
        "range" => Act::Begin(Construct::Loop),
        "else" if rest.is_empty() => Act::Else,
        "else" => Act::ElseIf,
        "end" => Act::End,
        "break" | "continue" => Act::Continue,
        "define" => Act::Begin(Construct::Define(literal_name(rest))),
        "block" => Act::Begin(Construct::Block(literal_name(rest))),
        "template" => Act::Include(literal_name(rest)),
        "partial" | "partialCached" => Act::Include(partial(&literal_name(rest))),
        _ => match code.split_once(".Render ") {
            Some((_, view)) => Act::Include(literal_name(view)),
            None => expression::value(code, false),
        },
    }]
}

fn partial(name: &str) -> Name {
    let name = name.trim_start_matches("partials/");
    if name.is_empty() { Name::default() } else { format!("partials/{name}|_partials/{name}").into() }
}
