//! Text, measured as pages measure it.

pub const BOM: &str = "\u{feff}";

/// Length as JavaScript counts it.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Cuts text to a limit, between characters.
pub fn clip(text: &str, limit: usize) -> &str {
    let mut used = 0;
    let end = text.char_indices().find(|(_, character)| {
        used += character.len_utf16();
        used > limit
    });
    end.map_or(text, |(at, _)| &text[..at])
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// "1 page", "2 pages".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
