//! Formats that hold one text to a line.

use std::ops::Range;

use super::literal::{Collector, Role};
use super::quoted;
use crate::core::base::text::BOM;

/// Each line, trimmed, with its place.
fn lines(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut end = 0;
    text.split_inclusive('\n').map(move |line| {
        end += line.len();
        let rest = line.trim_start_matches(BOM).trim_start();
        let start = end - rest.len();
        (start..start + rest.trim_end().len(), rest.trim_end())
    })
}

/// Only translations count. A message's id is a copy of what the source says.
pub fn read_gettext(collector: &mut Collector<'_>) {
    let mut lines = lines(collector.file).peekable();
    let mut id = String::new();
    while let Some((mut span, line)) = lines.next() {
        let Some((keyword, first)) = line.split_once(' ').filter(|_| line.starts_with("msg")) else { continue };
        let mut text = quoted::unquote(first.trim_start()).unwrap_or_default().0;
        while let Some((more, line)) = lines.next_if(|(_, line)| line.starts_with('"')) {
            text.push_str(&quoted::unquote(line).unwrap_or_default().0);
            span.end = more.end;
        }
        if keyword == "msgid" {
            id = text;
        } else if keyword.starts_with("msgstr") && !id.is_empty() {
            collector.add_keyed(span, &text, Role::Value, Some(id.clone()));
        }
    }
}

/// Java's properties, Fluent, and as much of TOML as Hugo's translations use.
pub fn read_properties(collector: &mut Collector<'_>) {
    let mut section = "";
    for (span, line) in lines(collector.file).filter(|(_, line)| !line.starts_with('#')) {
        if line.starts_with('[') && line.ends_with(']') {
            section = line.trim_matches(['[', ']']);
        } else if let Some((key, value)) = line.split_once('=') {
            let text = quoted::unquote(value.trim()).map_or_else(|| value.to_owned(), |(text, _)| text);
            let key = [section, key.trim()].join(".").trim_start_matches('.').to_owned();
            collector.add_keyed(span, &text, Role::Value, Some(key));
        }
    }
}

/// In Pug, Haml and Slim, what follows a line's tag and attributes is its text.
pub fn read_indented(collector: &mut Collector<'_>) {
    for (span, line) in lines(collector.file).filter(|(_, line)| !line.starts_with('/')) {
        quoted::read(collector, span.clone(), Role::Value);
        let mut depth = 0;
        let after_tag = line.split_once(|character| {
            depth += i32::from(matches!(character, '(' | '{')) - i32::from(matches!(character, ')' | '}'));
            character == ' ' && depth == 0
        });
        let text = if line.starts_with(char::is_uppercase) { line } else { after_tag.map_or("", |(_, text)| text) };
        collector.add(span, text, Role::Text);
    }
}
