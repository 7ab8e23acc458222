//! Lines and columns, counted as editors and source maps count them.

use serde::{Deserialize, Serialize};

pub const BOM: &str = "\u{feff}";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Position {
    /// From 1.
    pub line: u32,
    /// From 0, in UTF-16 units.
    pub column: u32,
}

/// Turns rising byte offsets into positions in one pass over the text.
pub struct Cursor<'a> {
    text: &'a [u8],
    offset: usize,
    position: Position,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let offset = if text.starts_with(BOM.as_bytes()) { BOM.len() } else { 0 };
        Self { text, offset, position: Position { line: 1, column: 0 } }
    }

    pub fn advance(&mut self, to: usize) -> Position {
        while self.offset < to {
            match self.text[self.offset] {
                b'\r' if self.text.get(self.offset + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => self.position = Position { line: self.position.line + 1, column: 0 },
                0x80..=0xbf => {}
                0xf0.. => self.position.column += 2,
                _ => self.position.column += 1,
            }
            self.offset += 1;
        }
        self.position
    }
}
