//! The `mappings` of a source map from stamped text back to the text as written.

use crate::core::base::utf16_units;

/// Attributes to insert at a byte offset. They are ASCII, so they suit any encoding and count a column a byte.
pub struct Stamp {
    pub at: usize,
    pub text: String,
}

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Word,
    /// Other characters that can begin an expression.
    Opener,
    Rest,
}

const CLASSES: [Class; 256] = {
    let mut classes = [Class::Word; 256];
    let mut byte = 0_u8;
    while byte.is_ascii() {
        classes[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' => Class::Word,
            b'(' | b'[' | b'{' | b'<' | b'"' | b'\'' | b'`' | b'/' | b'!' | b'-' | b'+' | b'~' | b'@' | b'#' => {
                Class::Opener
            }
            _ => Class::Rest,
        };
        byte += 1;
    }
    classes
};

/// A segment wherever a line or an expression can begin: tools that chain maps take the nearest, and add no offset.
pub fn mappings(text: &str, stamps: &[Stamp]) -> String {
    let mut encoder = Encoder { encoded: Vec::with_capacity(text.len() * 2), ..Encoder::default() };
    let mut stamps = stamps.iter().peekable();
    let mut line_start = 0;
    for line in text.split('\n') {
        let indent = line.len() - line.trim_ascii_start().len();
        let (mut column, mut inserted, mut previous) = (indent as i64, 0, None);
        for (at, &byte) in line.as_bytes().iter().enumerate().skip(indent) {
            let class = CLASSES[usize::from(byte)];
            if previous.is_none() || class == Class::Opener || class == Class::Word && previous != Some(Class::Word) {
                while let Some(stamp) = stamps.next_if(|stamp| stamp.at <= line_start + at) {
                    inserted += if stamp.at >= line_start { stamp.text.len() as i64 } else { 0 };
                }
                encoder.segment(column + inserted, column);
            }
            previous = Some(class);
            column += i64::from(utf16_units(byte));
        }
        encoder.end_line();
        line_start += line.len() + 1;
    }
    encoder.encoded.pop();
    String::from_utf8(encoder.encoded).unwrap_or_default()
}

/// Each field of a segment counts from the segment before; the generated column starts over on each line.
#[derive(Default)]
struct Encoder {
    encoded: Vec<u8>,
    last_generated: Option<i64>,
    last_column: i64,
    lines_since: i64,
}

impl Encoder {
    fn segment(&mut self, generated: i64, column: i64) {
        let steps = [generated - self.last_generated.unwrap_or(0), 0, self.lines_since, column - self.last_column];
        match (self.last_generated, steps) {
            // Nearly all are short steps along a line.
            (Some(_), [step @ 0..16, .., same]) if step == same => {
                let digit = BASE64[(step as usize) << 1];
                self.encoded.extend_from_slice(&[b',', digit, b'A', b'A', digit]);
            }
            (earlier, _) => {
                self.encoded.extend(earlier.map(|_| b','));
                steps.into_iter().for_each(|step| self.number(step));
            }
        }
        (self.last_generated, self.last_column, self.lines_since) = (Some(generated), column, 0);
    }

    fn end_line(&mut self) {
        self.encoded.push(b';');
        self.last_generated = None;
        self.lines_since += 1;
    }

    fn number(&mut self, value: i64) {
        let mut rest = value.unsigned_abs() << 1 | u64::from(value < 0);
        while rest >= 32 {
            self.encoded.push(BASE64[(32 | rest & 31) as usize]);
            rest >>= 5;
        }
        self.encoded.push(BASE64[rest as usize]);
    }
}
