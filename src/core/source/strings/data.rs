//! The strings of JSON and YAML, each with its key.

use std::ops::Range;

use jsonc_parser::ast::Value;
use jsonc_parser::{CollectOptions, ParseOptions};
use saphyr_parser::{Event, Parser};

use super::literal::{Collector, Role};
use super::slot::{Purpose, Quoting};
use crate::core::base::json::MAX_DEPTH;
use crate::core::base::text::BOM;
use crate::core::source::markup::nesting;

/// The most bytes in the keys that lead to a list or a map. Every string below it holds a copy of them.
const MAX_LEAD: usize = 256;

pub fn read_json(collector: &mut Collector<'_>, span: Range<usize>) {
    let text = collector.file[span.clone()].trim_start_matches(BOM);
    let parse = || {
        let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default());
        if let Some(value) = parsed.ok().and_then(|parsed| parsed.value) {
            json_value(collector, span.end - text.len(), &value, &mut Vec::new());
        }
        Ok(())
    };
    // One that nests too deeply has no strings.
    nesting::with_room_for(text, parse).ok();
}

fn json_value(collector: &mut Collector<'_>, offset: usize, value: &Value<'_>, keys: &mut Vec<String>) {
    let members: Vec<(String, &Value<'_>)> = match value {
        Value::StringLit(text) => {
            let span = offset + text.range.start..offset + text.range.end;
            return add(collector, span, &text.value, keys.join("."));
        }
        _ if keys.len() >= MAX_DEPTH || keys.iter().map(String::len).sum::<usize>() > MAX_LEAD => return,
        Value::Object(object) => object.properties.iter().map(|it| (it.name.as_str().to_owned(), &it.value)).collect(),
        Value::Array(list) => list.elements.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        _ => return,
    };
    for (key, member) in members {
        keys.push(key);
        json_value(collector, offset, member, keys);
        keys.pop();
    }
}

/// `span` includes its quotes. A block of YAML is no slot.
fn add(collector: &mut Collector<'_>, span: Range<usize>, text: &str, key: String) {
    let written = collector.file.get(span.clone()).unwrap_or_default();
    let inside = |length: usize| span.start + 1..span.start + 1 + length;
    let slot = match written.split_at_checked(1) {
        Some(("\"", rest)) => before_quote(rest, '"', '\\').map(|length| (inside(length), Quoting::Backslashes('"'))),
        Some(("'", rest)) => before_quote(rest, '\'', '\'').map(|length| (inside(length), Quoting::Doubled)),
        _ => (written.trim_end() == text).then(|| (span.clone(), Quoting::Bare)),
    };
    if let Some((span, quoting)) = slot {
        collector.add_slot(span, text, quoting, Purpose::Entry { key: key.clone(), is_in_list: false });
    }
    collector.add_keyed(span, text, Role::Value, Some(key));
}

/// The span that YAML's parser gives a quoted text takes in the comment after it.
fn before_quote(rest: &str, quote: char, escape: char) -> Option<usize> {
    let mut letters = rest.char_indices().peekable();
    while let Some((at, letter)) = letters.next() {
        let is_escape = letter == escape && letters.next_if(|(_, next)| escape != quote || *next == quote).is_some();
        if letter == quote && !is_escape {
            return Some(at);
        }
    }
    None
}

enum Open {
    /// With the key whose value comes next, once that is read.
    Mapping(Option<String>),
    /// With the index of the item that comes next.
    Sequence(usize),
}

impl Open {
    fn key(&self) -> String {
        match self {
            Self::Mapping(key) => key.clone().unwrap_or_default(),
            Self::Sequence(index) => index.to_string(),
        }
    }

    fn move_on(&mut self) {
        match self {
            Self::Mapping(key) => *key = None,
            Self::Sequence(index) => *index += 1,
        }
    }
}

/// Reads up to the first error.
pub fn read_yaml(collector: &mut Collector<'_>, span: Range<usize>) {
    let text = collector.file[span.clone()].trim_start_matches(BOM);
    let offset = span.end - text.len();
    // The parser counts characters.
    let bytes: Vec<_> = text.char_indices().map(|(at, _)| offset + at).collect();
    let byte_of = |index: usize| bytes.get(index).copied().unwrap_or(span.end);
    let mut open = Vec::new();
    for step in Parser::new_from_str(text) {
        let Ok((event, place)) = step else {
            collector.slots = None;
            return;
        };
        let opens = matches!(event, Event::MappingStart(..) | Event::SequenceStart(..));
        if open.len() > MAX_DEPTH || opens && open.iter().map(|it: &Open| it.key().len()).sum::<usize>() > MAX_LEAD {
            return;
        }
        match (event, open.last_mut()) {
            (Event::Scalar(name, ..), Some(Open::Mapping(key @ None))) => {
                *key = Some(name.into_owned());
                continue;
            }
            (Event::Scalar(words, ..), _) => {
                let key = open.iter().map(Open::key).collect::<Vec<_>>().join(".");
                add(collector, byte_of(place.start.index())..byte_of(place.end.index()), &words, key);
            }
            (Event::MappingStart(..), _) => open.push(Open::Mapping(None)),
            (Event::SequenceStart(..), _) => {
                open.push(Open::Sequence(0));
                continue;
            }
            (Event::MappingEnd | Event::SequenceEnd, _) => drop(open.pop()),
            _ => {}
        }
        open.last_mut().into_iter().for_each(Open::move_on);
    }
}
