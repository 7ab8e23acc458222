//! The `mappings` of a source map from stamped text back to the text as written.

use super::stamp::Stamp;

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// One segment for each token: tools that chain maps take the nearest segment, and add no offset to it.
pub fn mappings(text: &str, stamps: &[Stamp]) -> String {
    let mut encoded = String::with_capacity(text.len() * 2);
    let mut stamps = stamps.iter().peekable();
    let (mut column, mut inserted) = (0, 0);
    // Each field of a segment counts from the segment before; the generated column starts over on each line.
    let (mut last_generated, mut lines_since, mut last_column) = (None, 0, 0);
    let mut in_word = false;
    for (offset, c) in text.char_indices() {
        if let Some(stamp) = stamps.next_if(|stamp| stamp.at == offset) {
            inserted += stamp.text.len() as i64;
        }
        if c == '\n' {
            encoded.push(';');
            (column, inserted, last_generated, in_word) = (0, 0, None, false);
            lines_since += 1;
            continue;
        }
        let is_word = c.is_alphanumeric() || c == '_';
        if !(c.is_whitespace() || in_word && is_word) {
            encoded.extend(last_generated.map(|_| ','));
            for field in [column + inserted - last_generated.unwrap_or(0), 0, lines_since, column - last_column] {
                push_vlq(&mut encoded, field);
            }
            (last_generated, lines_since, last_column) = (Some(column + inserted), 0, column);
        }
        in_word = is_word;
        column += c.len_utf16() as i64;
    }
    encoded
}

fn push_vlq(encoded: &mut String, value: i64) {
    let mut rest = value.unsigned_abs() << 1 | u64::from(value < 0);
    while rest >= 32 {
        encoded.push(BASE64[(32 | rest & 31) as usize].into());
        rest >>= 5;
    }
    encoded.push(BASE64[rest as usize].into());
}
