//! ERB, with the helpers of Rails and Sinatra.

use super::expression::{self, keyword, literal_name};
use crate::core::source::markup::rendered::act::{Act, Construct, Html, Name};

pub fn statements(code: &str) -> Vec<Act> {
    code.split(['\n', ';']).filter_map(statement).collect()
}

fn statement(line: &str) -> Option<Act> {
    let line = line.trim();
    let (word, rest) = keyword(line);
    Some(match word {
        _ if line.starts_with('#') || line.ends_with(" end") => return None,
        "if" | "unless" | "case" | "begin" => Act::Begin(Construct::Branch),
        "while" | "until" | "for" => Act::Begin(Construct::Loop),
        "elsif" | "when" | "rescue" => Act::ElseIf,
        "else" => Act::Else,
        "end" => Act::End,
        "" if line == "}" => Act::End,
        "next" | "break" => Act::Continue,
        "content_for" | "provide" if opens_block(line) => Act::Begin(Construct::Define(symbol(rest))),
        _ if opens_block(line) => Act::Begin(Construct::Loop),
        _ if ["= if ", "= case ", "= begin"].iter().any(|it| line.contains(it)) => Act::Begin(Construct::Branch),
        _ => return None,
    })
}

pub fn value(code: &str) -> Vec<Act> {
    let is_raw = code.starts_with('=');
    let code = code.trim_start_matches('=').trim();
    let (word, rest) = keyword(code);
    let partial = || {
        let named = ["partial:", "layout:", "template:"].iter().find_map(|key| Some(rest.split_once(key)?.1));
        symbol(named.unwrap_or(rest))
    };
    match word {
        "render" | "partial" if opens_block(code) => vec![Act::Begin(Construct::Wrap(partial()))],
        _ if opens_block(code) => vec![Act::Begin(Construct::Helper)],
        "yield" if rest.is_empty() => vec![Act::value(Html::Content)],
        "yield" | "content_for" | "yield_content" => Act::place_for(symbol(rest)),
        // It may draw a collection, or stand before an `if`.
        "render" | "partial" | "erb" => vec![Act::Begin(Construct::Loop), Act::Include(partial()), Act::End],
        // Ruby calls a helper without parentheses.
        _ => vec![expression::value(code, is_raw || word != "t" && code.contains(' ') && !word.is_empty())],
    }
}

fn opens_block(code: &str) -> bool {
    let parameters = code.strip_suffix('|').and_then(|code| code.rsplit_once('|'));
    let head = parameters.map_or(code, |(head, _)| head).trim_end();
    head.ends_with(" do") || head.ends_with('{') && (parameters.is_some() || !head.contains(['=', ',']))
}

fn symbol(arguments: &str) -> Name {
    match arguments.trim_start_matches(['(', ' ']).strip_prefix(':') {
        Some(quoted) if quoted.starts_with(['"', '\'']) => literal_name(quoted),
        Some(bare) => keyword(bare).0.into(),
        None => literal_name(arguments),
    }
}
