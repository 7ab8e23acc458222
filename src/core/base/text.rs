//! Text, measured as pages measure it.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

pub const BOM: &str = "\u{feff}";
/// What a page puts in the place of what it must not tell.
pub const MASKS: [&str; 3] = ["[email]", "[secret]", "[card]"];

/// An encoding with units of several bytes. Windows PowerShell writes UTF-16 for `>`.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("its encoding is {0}; save it as UTF-8")]
pub struct WideEncoding(&'static str);

/// Goes by the byte order mark, or else by the zeros around the first characters.
pub fn refuse_wide(content: &[u8]) -> Result<(), WideEncoding> {
    Err(WideEncoding(match content {
        [0xFF, 0xFE, 0, 0, ..] => "UTF-32LE",
        [0, 0, 0xFE, 0xFF, ..] => "UTF-32BE",
        [0xFF, 0xFE, ..] | [1..0x80, 0, 1..0x80, 0, ..] => "UTF-16LE",
        [0xFE, 0xFF, ..] | [0, 1..0x80, 0, 1..0x80, ..] => "UTF-16BE",
        _ => return Ok(()),
    }))
}

/// What stands between the `---` lines that open a file, and where they end.
pub fn front_matter(text: &str) -> Option<(Range<usize>, usize)> {
    let body = text.trim_start_matches(BOM).strip_prefix("---").filter(|body| body.starts_with(['\r', '\n']))?;
    let start = text.len() - body.len();
    let end = start + body.find("\n---")?;
    Some((start..end, end + "\n---".len()))
}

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

/// A file's lines, as editors count them.
pub fn lines(content: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(content);
    text.trim_start_matches(BOM).lines().flat_map(|line| line.split('\r')).map(str::to_owned).collect()
}

/// With one space for each run of white space, and none at the ends.
pub fn collapsed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether it is one of a list of words with spaces between them.
pub fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

pub fn is_among_any_case(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known.eq_ignore_ascii_case(word))
}

/// In lower case and without accents, for comparing what a person typed.
pub fn folded(text: &str) -> String {
    let unaccented = text.nfd().filter(|character| !('\u{300}'..='\u{36f}').contains(character));
    unaccented.flat_map(char::to_lowercase).nfc().collect()
}

/// Cut to a limit, and marked if it was.
pub fn abridged(text: &str, limit: usize) -> String {
    let kept = clip(text, limit);
    if kept.len() < text.len() { format!("{kept}…") } else { text.to_owned() }
}

/// The end of a text, cut to a limit between characters as a reader sees them, and marked if it was.
pub fn ending(text: &str, limit: usize) -> String {
    let mut used = 0;
    let last_left_out = text.grapheme_indices(true).rev().find(|(_, character)| {
        used += length(character);
        used > limit
    });
    last_left_out.map_or_else(|| text.to_owned(), |(at, character)| format!("…{}", &text[at + character.len()..]))
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// "1 page", "2 pages".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Users' text with nothing left that a terminal would obey. Each such character becomes its JSON escape, so JSON
/// means the same afterwards.
pub fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in text.replace("\r\n", "\n").chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || character.is_control() && !matches!(character, '\n' | '\t') {
            out.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            out.push(character);
        }
    }
    out
}
