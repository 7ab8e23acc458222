//! Where in a file a byte offset lies.

use std::ops::Range;

use crate::core::base::{LineCounter, Position};

/// Columns beyond this are not counted, which in a minified file would take long for each tag.
const MAX_LINE_BYTES: usize = 4096;

/// Unlike [`LineCounter`], it takes offsets in any order.
pub struct Lines<'a> {
    pub text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        let breaks = text.match_indices(['\n', '\r']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        Self { text, starts: [0].into_iter().chain(breaks.map(|(at, _)| at + 1)).collect() }
    }

    pub fn line(&self, offset: usize) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32
    }

    /// With its line break. Empty for a line that the text does not have.
    pub fn span(&self, line: u32) -> Range<usize> {
        let start_of = |index: usize| self.starts.get(index).copied().unwrap_or(self.text.len());
        start_of((line as usize).saturating_sub(1))..start_of(line as usize)
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line(offset);
        let start = self.starts[line as usize - 1];
        let length = (offset - start).min(MAX_LINE_BYTES);
        let column = LineCounter::new(&self.text.as_bytes()[start..]).advance(length).column;
        Position { line, column }
    }
}
