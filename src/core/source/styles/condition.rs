//! Decides those conditions of `@if` that compare plain values.

use super::text::{is_name_part, unquoted};

/// `text` has its variables replaced. Nothing when a build would have to compute it.
pub fn holds(text: &str) -> Option<bool> {
    let text = text.trim();
    let text = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
    if let Some((left, right)) = text.split_once("==") {
        return Some(word(left)? == word(right)?);
    }
    if let Some((left, right)) = text.split_once("!=") {
        return Some(word(left)? != word(right)?);
    }
    let (is_negated, operand) = text.strip_prefix("not ").map_or((false, text), |operand| (true, operand));
    Some(matches!(word(operand)?, "false" | "null") == is_negated)
}

fn word(text: &str) -> Option<&str> {
    let text = unquoted(text);
    (text.starts_with(char::is_alphabetic) && text.chars().all(is_name_part)).then_some(text)
}
