//! Plain PHP, with the includes of WordPress.

use super::expression::{self, keyword, literal_name, parenthesized};
use crate::core::source::markup::rendered::act::{Act, Construct, Name};

/// One tag can hold any number of statements, and leave any number of braces open.
pub fn statements(code: &str) -> Vec<Act> {
    let code = without_comments(code);
    let (mut acts, mut rest) = (Vec::new(), code.trim_start());
    while !rest.is_empty() {
        rest = statement(rest, &mut acts).trim_start();
    }
    acts
}

pub fn value(code: &str) -> Act {
    expression::value(code.trim().trim_end_matches(';'), false)
}

/// Reads one, and returns what follows it.
fn statement<'a>(code: &'a str, acts: &mut Vec<Act>) -> &'a str {
    if let Some(rest) = code.strip_prefix('}') {
        acts.extend((!matches!(keyword(rest).0, "else" | "elseif" | "catch" | "finally")).then_some(Act::End));
        return rest;
    }
    let (word, rest) = match keyword(code) {
        ("else", rest) if keyword(rest).0 == "if" => ("elseif", keyword(rest).1),
        other => other,
    };
    let control = match word {
        "if" | "switch" | "try" => Act::Begin(Construct::Branch),
        "foreach" | "for" | "while" | "do" => Act::Begin(Construct::Loop),
        "elseif" | "catch" | "finally" => Act::ElseIf,
        "else" => Act::Else,
        "case" | "default" => {
            acts.push(Act::ElseIf);
            return up_to(rest, &[':', ';']).2;
        }
        _ => return simple(code, acts),
    };
    let body = rest[parenthesized(rest).unwrap_or(0)..].trim_start();
    if let Some(body) = body.strip_prefix(['{', ':']) {
        acts.push(control);
        return body;
    }
    acts.push(Act::Begin(Construct::Branch));
    let after = simple(body, acts);
    acts.push(Act::End);
    after
}

fn simple<'a>(code: &'a str, acts: &mut Vec<Act>) -> &'a str {
    let (own, end, after) = up_to(code, &[';', '{', '}']);
    let (word, rest) = keyword(own.trim_start_matches('@'));
    acts.extend(match word {
        "function" if end == Some('{') => Some(Act::Begin(Construct::Define(keyword(rest).0.into()))),
        _ if end == Some('{') => Some(Act::Begin(Construct::Branch)),
        "endif" | "endforeach" | "endfor" | "endwhile" | "endswitch" => Some(Act::End),
        "continue" => Some(Act::Continue),
        "include" | "include_once" | "require" | "require_once" => Some(Act::Include(included(rest))),
        "get_header" | "get_footer" | "get_sidebar" if rest == "()" => Some(Act::Include(word["get_".len()..].into())),
        "get_template_part" if !rest.contains(',') => Some(Act::Include(literal_name(rest))),
        "get_header" | "get_footer" | "get_sidebar" | "get_template_part" => Some(Act::Include(Name::default())),
        "echo" | "print" => Some(expression::value(rest, rest.contains('<'))),
        _ if own.contains('(') && !own.split('(').next().unwrap_or_default().contains('=') => {
            Some(expression::value(own, true))
        }
        _ => None,
    });
    if end == Some('}') { &code[own.len()..] } else { after }
}

/// The code before the first of these characters, that character, and the code after it.
fn up_to<'a>(code: &'a str, ends: &[char]) -> (&'a str, Option<char>, &'a str) {
    match expression::outside_strings(code).find(|(_, character)| ends.contains(character)) {
        Some((at, end)) => (&code[..at], Some(end), &code[at + 1..]),
        None => (code, None, ""),
    }
}

/// The string at the end, after whatever names the folder.
fn included(path: &str) -> Name {
    path.trim_end_matches([')', ' '])
        .strip_suffix(['"', '\''])
        .and_then(|path| path.rsplit(['"', '\'']).next())
        .filter(|name| !name.contains('$'))
        .unwrap_or_default()
        .into()
}

fn without_comments(code: &str) -> String {
    let (mut kept, mut rest) = (String::new(), code);
    loop {
        let opens = |(at, _): &(usize, char)| ["//", "/*", "#"].iter().any(|opener| rest[*at..].starts_with(opener));
        let Some((at, _)) = expression::outside_strings(rest).find(opens) else { return kept + rest };
        kept.push_str(&rest[..at]);
        let end = if rest[at..].starts_with("/*") { "*/" } else { "\n" };
        rest = rest[at..].split_once(end).map_or("", |(_, after)| after);
    }
}
