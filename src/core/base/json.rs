//! JSON as browsers and editors write it.

use serde_json::Value;

use super::error::Result;
use super::text::{BOM, refuse_wide};

/// The largest integer that JavaScript holds exactly.
pub const MAX_INTEGER: u64 = (1 << 53) - 1;
/// Well under serde_json's own 128, so a value that was accepted still parses inside a store file or a message.
pub const MAX_DEPTH: usize = 64;

pub fn parse(mut bytes: Vec<u8>) -> Result<Value, serde_json::Error> {
    refuse_wide(&bytes).map_err(<serde_json::Error as serde::de::Error>::custom)?;
    mend_surrogates(&mut bytes);
    let mut value = serde_json::from_slice(bytes.strip_prefix(BOM.as_bytes()).unwrap_or(&bytes))?;
    drop_zero_fractions(&mut value);
    Ok(value)
}

/// `5.0` is `5` to JavaScript and to JSON Schema, and some clients write every number so.
pub fn drop_zero_fractions(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_zero_fractions),
        Value::Object(fields) => fields.values_mut().for_each(drop_zero_fractions),
        _ => {
            let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() <= MAX_INTEGER as f64;
            if let Some(whole) = value.as_f64().filter(is_whole) {
                *value = (whole as i64).into();
            }
        }
    }
}

/// In bytes, when written compactly.
pub fn size(value: &impl serde::Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |json| json.len())
}

pub fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// Turns each escaped half of a surrogate pair into U+FFFD. JavaScript writes them when it cuts text inside an emoji,
/// and serde_json refuses them. Lengths and error positions stay as they were.
pub fn mend_surrogates(json: &mut [u8]) {
    let mut at = 0;
    while at < json.len() {
        if json[at] != b'\\' {
            at += 1;
            continue;
        }
        at += match (escaped_unit(json, at), escaped_unit(json, at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => 12,
            (Some(0xD800..=0xDFFF), _) => {
                json[at..at + 6].copy_from_slice(br"\ufffd");
                6
            }
            _ => 2,
        };
    }
}

fn escaped_unit(json: &[u8], at: usize) -> Option<u16> {
    let digits = json.get(at..at + 6)?.strip_prefix(br"\u")?;
    u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fraction_is_kept_to_its_last_digit() {
        let text = "-4.457854275009673e+161";
        assert_eq!(parse(text.into()).unwrap().to_string(), text);
    }

    #[test]
    fn only_lone_surrogates_are_replaced() {
        let parsed = parse(br#"["a\ud83d", "\ude00b", "\ud83d\ude00", "\\ud83d", "\ud83d\ud83d\ude00"]"#.to_vec());
        assert_eq!(parsed.unwrap(), serde_json::json!(["a\u{fffd}", "\u{fffd}b", "😀", "\\ud83d", "\u{fffd}😀"]));
    }
}
