//! Lines and columns, counted as editors and source maps count them.

use serde::{Deserialize, Serialize};

use super::text::BOM;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Position {
    /// From 1.
    pub line: u32,
    /// From 0, in UTF-16 units.
    pub column: u32,
}

/// Turns rising byte offsets into positions in one pass over the text.
pub struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    position: Position,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let offset = if text.starts_with(BOM.as_bytes()) { BOM.len() } else { 0 };
        Self { text, offset, position: Position { line: 1, column: 0 } }
    }

    pub fn advance(&mut self, to: usize) -> Position {
        let from = self.offset;
        self.offset = to.max(from);
        let mut passed = &self.text[from..self.offset];
        if let Some(last_break) = passed.iter().rposition(|byte| matches!(byte, b'\r' | b'\n')) {
            // A tag's bounds never split a CRLF.
            let ends_line = |&&[byte, next]: &&[u8; 2]| byte == b'\n' || byte == b'\r' && next != b'\n';
            let earlier = passed[..=last_break].array_windows().filter(ends_line).count();
            self.position = Position { line: self.position.line + earlier as u32 + 1, column: 0 };
            passed = &passed[last_break + 1..];
        }
        self.position.column += passed.iter().map(|&byte| utf16_units(byte)).sum::<u32>();
        self.position
    }
}

/// How many a character has that begins with this byte of UTF-8.
pub fn utf16_units(byte: u8) -> u32 {
    u32::from(!matches!(byte, 0x80..=0xbf)) + u32::from(byte >= 0xf0)
}
