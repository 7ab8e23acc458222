//! One piece of text in a file, and the collecting of them.

use std::ops::Range;

use super::slot::{Purpose, Quoting, Slot};
use crate::core::base::{LineCounter, Position, text};

/// Stands where a value is filled in.
pub const HOLE: char = '\u{fffc}';
/// A page shows no more than this in one piece, and nobody writes a class list as long.
const MAX_LENGTH: usize = 4_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Between tags.
    Text,
    /// An attribute's whole value.
    Attribute,
    /// Inside an expression that gives an attribute its value.
    Bound,
    /// In code or in data.
    Value,
    /// The name of a property, which can be a class but is never shown.
    Key,
}

#[derive(Debug)]
pub struct Literal {
    /// Without escapes, and with its white space collapsed.
    pub text: String,
    pub role: Role,
    /// Its path in a data file, or the message that it translates.
    pub key: Option<String>,
    pub start: Position,
    pub last_line: u32,
}

#[derive(Debug, Default)]
pub struct Strings {
    /// In the order in which they start.
    pub literals: Vec<Literal>,
    /// The modules that the file imports, as it names them.
    pub imports: Vec<String>,
}

/// Its spans are bytes of the whole file.
pub struct Collector<'a> {
    pub file: &'a str,
    pub imports: Vec<String>,
    found: Vec<(Range<usize>, Literal)>,
    /// Nothing when they are not asked for, or once the file has shown that its code cannot be told from its words.
    pub slots: Option<Vec<Slot>>,
}

impl<'a> Collector<'a> {
    pub fn new(file: &'a str) -> Self {
        Self { file, imports: Vec::new(), found: Vec::new(), slots: None }
    }

    pub fn add(&mut self, span: Range<usize>, text: &str, role: Role) {
        self.add_keyed(span, text, role, None);
    }

    pub fn add_keyed(&mut self, span: Range<usize>, text: &str, role: Role, key: Option<String>) {
        let Some(written) = self.file.get(span.clone()).filter(|_| text.contains(char::is_alphanumeric)) else {
            return;
        };
        let start = span.end - written.trim_start().len();
        let text = text::collapsed(text::clip(text, MAX_LENGTH));
        let key = key.filter(|key| !key.is_empty());
        self.found.push((start..span.end, Literal { text, role, key, start: Position::default(), last_line: 0 }));
    }

    pub fn add_slot(&mut self, span: Range<usize>, text: &str, quoting: Quoting, purpose: Purpose) {
        let (Some(slots), Some(written)) = (&mut self.slots, self.file.get(span.clone())) else { return };
        // A line break that is written as an escape is meant, and retyped words have none.
        let has_break = quoting != Quoting::Markup && purpose != Purpose::Classes && text.trim().contains('\n');
        if !text.trim().is_empty() && !has_break {
            let start = span.end - written.trim_start().len();
            slots.push(Slot {
                span: start..start + written.trim().len(),
                text: text::collapsed(text),
                quoting,
                purpose,
            });
        }
    }

    pub fn finish(mut self) -> Strings {
        let bytes = self.file.as_bytes();
        self.found.sort_by_key(|(span, _)| span.end);
        let mut lines = LineCounter::new(bytes);
        self.found
            .iter_mut()
            .for_each(|(span, literal)| literal.last_line = lines.advance(before_break(bytes, span.end)).line);
        self.found.sort_by_key(|(span, _)| span.start);
        let mut lines = LineCounter::new(bytes);
        let place = |(span, literal): (Range<usize>, Literal)| Literal { start: lines.advance(span.start), ..literal };
        Strings { literals: self.found.into_iter().map(place).collect(), imports: self.imports }
    }
}

/// Counting must not stop inside a CRLF.
fn before_break(bytes: &[u8], end: usize) -> usize {
    bytes[..end].trim_ascii_end().len()
}
