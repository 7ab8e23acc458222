//! The quoted strings of code whose language remarq does not parse.

use std::ops::Range;

use super::literal::{Collector, Role};

pub fn read(collector: &mut Collector<'_>, span: Range<usize>, role: Role) {
    let code = &collector.file[span.clone()];
    let (mut at, mut key) = (0, None);
    // Looking for the end of each backtick after one that has none would take quadratic time.
    let mut has_open_backtick = false;
    while let Some(found) = code[at..].find(['"', '\'', '`']) {
        let start = at + found;
        let lead = code[at..start].rsplit('\n').next().unwrap_or_default().trim();
        let line_end = || code[start..].find('\n').map_or(code.len(), |end| start + end);
        let is_comment =
            code[at..start].contains('\n') && ["//", "#", "*", "/*"].iter().any(|mark| lead.starts_with(mark));
        let is_backtick = code[start..].starts_with('`');
        let is_passed = is_comment || is_backtick && has_open_backtick;
        let Some((text, length)) = (!is_passed).then(|| unquote(&code[start..])).flatten() else {
            has_open_backtick |= is_backtick && !is_comment;
            at = line_end();
            continue;
        };
        at = start + length;
        let (place, after) = (span.start + start..span.start + at, code[at..].trim_start());
        let is_named = after.starts_with(':') && (lead.is_empty() || lead.ends_with(['{', ',']));
        if after.starts_with("=>") || is_named {
            collector.add(place, &text, Role::Key);
            key = Some(text);
        } else if !lead.ends_with("==") && !lead.ends_with("!=") {
            collector.add_keyed(place, &text, role, key.take().filter(|_| matches!(lead, "=>" | ":")));
        }
    }
}

/// The string that `code` starts with, and how many bytes it takes. Only a backtick's may span lines.
pub fn unquote(code: &str) -> Option<(String, usize)> {
    let mut characters = code.char_indices();
    let (_, quote) = characters.next().filter(|(_, quote)| matches!(quote, '"' | '\'' | '`'))?;
    let mut text = String::new();
    loop {
        match characters.next()? {
            (at, character) if character == quote => return Some((text, at + 1)),
            (_, '\n') if quote != '`' => return None,
            (_, '\\') => text.push(match characters.next()?.1 {
                'n' | 'r' | 't' => ' ',
                itself => itself,
            }),
            (_, character) => text.push(character),
        }
    }
}
