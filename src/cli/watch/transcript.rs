//! What a command prints, as plain text.

use anstream::adapter::StripBytes;

use crate::core::base::text;

/// Several times what a report takes, so that a report's cut never falls where this one did.
const KEPT_BYTES: usize = 16 << 10;

/// Keeps the end of one stream, which arrives in pieces that may split a character or an escape sequence.
#[derive(Default)]
pub struct Transcript {
    undecoded: Vec<u8>,
    escapes: StripBytes,
    /// After a carriage return, more text takes the place of the line, as in a progress bar.
    is_at_return: bool,
    kept: String,
}

impl Transcript {
    /// Gives the text that these bytes add.
    pub fn add(&mut self, bytes: &[u8]) -> String {
        let mut added = String::new();
        for line in self.decode(bytes).split_inclusive('\n') {
            let words = line.trim_end_matches('\n');
            let plain = self.escapes.strip_next(words.as_bytes()).collect::<Vec<_>>().concat();
            String::from_utf8_lossy(&plain).chars().for_each(|character| self.put(character, &mut added));
            if words.len() < line.len() {
                // A sequence that is never closed must not swallow all that follows.
                self.escapes = StripBytes::new();
                self.put('\n', &mut added);
            }
        }
        self.kept.drain(..self.kept.floor_char_boundary(self.kept.len().saturating_sub(KEPT_BYTES)));
        added
    }

    pub fn ending(&self, limit: usize) -> String {
        text::ending(self.kept.trim(), limit)
    }

    fn decode(&mut self, bytes: &[u8]) -> String {
        self.undecoded.extend_from_slice(bytes);
        let unfinished = self.undecoded.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        let whole: Vec<u8> = self.undecoded.drain(..self.undecoded.len() - unfinished).collect();
        String::from_utf8_lossy(&whole).into_owned()
    }

    fn put(&mut self, character: char, added: &mut String) {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            self.is_at_return |= character == '\r';
            return;
        }
        if std::mem::take(&mut self.is_at_return) && character != '\n' {
            self.kept.truncate(self.kept.rfind('\n').map_or(0, |end| end + 1));
            added.push('\n');
        }
        self.kept.push(character);
        added.push(character);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_of_any_size_give_the_same_text() {
        let printed = "10%\r\x1b[2K100%\r\n\x1b[1;32mGrün\x1b[0m 日本 👍\x07\n\x1b]8;;file:///a\x1b\\a.css\x1b]8;;\x1b\\\n\x1b]0;open\nend";
        for size in 1..=printed.len() {
            let mut transcript = Transcript::default();
            let shown: String = printed.as_bytes().chunks(size).map(|piece| transcript.add(piece)).collect();
            assert_eq!(shown, "10%\n100%\nGrün 日本 👍\na.css\n\nend", "{size}");
            assert_eq!(transcript.ending(100), "100%\nGrün 日本 👍\na.css\n\nend", "{size}");
        }
    }

    #[test]
    fn an_ending_holds_only_whole_characters() {
        let family = "👨‍👩‍👧";
        let mut transcript = Transcript::default();
        transcript.add(family.repeat(5_000).as_bytes());
        assert_eq!(transcript.ending(23), format!("…{family}{family}"));
    }
}
