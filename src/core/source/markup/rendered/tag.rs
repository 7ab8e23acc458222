//! A start tag whose attributes may have holes.

use compact_str::CompactString;
use html_escape::decode_html_entities;

use crate::core::base::{Position, text};

/// Stands for whatever code puts there.
pub const ANY: char = '\u{1}';
/// Where a branch or a loop begins, and where it ends.
pub(super) const BEGIN: char = '\u{2}';
pub(super) const END: char = '\u{3}';

pub struct Tag {
    /// In lower case.
    pub name: CompactString,
    pub start: Position,
    /// Each class is one, with an empty name.
    pub attributes: Box<[Written]>,
    /// Whether code may add attributes.
    pub is_open: bool,
    /// The node of its end tag, when that is in the same branch of the same file.
    pub close: Option<usize>,
    /// Whether a branch or a loop holds it, or a tag around it.
    pub is_optional: bool,
}

pub struct Written {
    pub name: CompactString,
    pub value: CompactString,
    pub is_optional: bool,
}

impl Tag {
    /// `spelled` is what stands between `<` and `>`, with one character for each piece of code.
    pub(super) fn read(spelled: &str, start: Position) -> Self {
        let is_gap = |c: char| c.is_whitespace() || matches!(c, '/' | BEGIN | END);
        let (name, mut rest) = spelled.split_at(spelled.find(is_gap).unwrap_or(spelled.len()));
        let (mut attributes, mut is_open, mut depth) = (Vec::new(), name.contains(ANY), 0);
        while let Some(first) = rest.chars().next() {
            if is_gap(first) || first == '=' {
                depth += i32::from(first == BEGIN) - i32::from(first == END);
                rest = &rest[first.len_utf8()..];
                continue;
            }
            let (name, after) = rest.split_at(rest.find(|c| is_gap(c) || c == '=').unwrap_or(rest.len()));
            let (value, after) = after.trim_start().strip_prefix('=').map_or(("", after), value_of);
            let (name, value) = (name.to_lowercase(), decode_html_entities(value));
            match name.as_str() {
                _ if name.contains(ANY) => is_open = true,
                "class" => attributes.extend(classes(&value, depth)),
                _ => attributes.push(Written { name: name.into(), value: pattern(&value), is_optional: depth > 0 }),
            }
            rest = after;
        }
        Self {
            name: name.to_lowercase().into(),
            start,
            attributes: attributes.into(),
            is_open,
            close: None,
            is_optional: false,
        }
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|it| it.name == name).map(|it| it.value.as_str())
    }
}

fn value_of(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    match text.chars().next() {
        Some(quote @ ('"' | '\'')) => text[1..].split_once(quote).unwrap_or((&text[1..], "")),
        _ => text.split_at(text.find(char::is_whitespace).unwrap_or(text.len())),
    }
}

/// What a branch adds may be anything.
fn pattern(value: &str) -> CompactString {
    let mut depth = 0;
    let spelled = value.chars().filter_map(|character| {
        depth += i32::from(character == BEGIN) - i32::from(character == END);
        if matches!(character, BEGIN | END) { Some(ANY) } else { (depth <= 0).then_some(character) }
    });
    text::collapsed(&spelled.collect::<String>()).into()
}

fn classes(value: &str, mut depth: i32) -> Vec<Written> {
    let mut found = Vec::new();
    for piece in value.split_inclusive([BEGIN, END]) {
        for class in piece.trim_end_matches([BEGIN, END]).split_whitespace() {
            // As in `btn-{% if big %}lg{% endif %}`.
            let is_part = class.ends_with(['-', '_']);
            let value = if is_part { format!("{class}{ANY}").into() } else { class.into() };
            found.push(Written { name: CompactString::default(), value, is_optional: depth > 0 });
        }
        depth += i32::from(piece.ends_with(BEGIN)) - i32::from(piece.ends_with(END));
    }
    found
}
