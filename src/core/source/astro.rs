//! Astro's development server writes a `data-astro-source-loc` on each element. That is not where the element starts,
//! but where its first child does, often on another line.

use super::markup::Element;
use crate::core::base::{LineCounter, Position};

/// What Astro writes for each of a file's elements.
pub fn astro_locations(text: &[u8], elements: &[Element]) -> Vec<String> {
    let mut lines = LineCounter::new(text);
    let location = |element| {
        let Position { line, column } = lines.advance(noted_byte(text, element));
        format!("{line}:{}", column + 1)
    };
    elements.iter().map(location).collect()
}

fn noted_byte(text: &[u8], element: &Element) -> usize {
    let (start, end) = (element.opening_span.start as usize, element.opening_span.end as usize);
    let is_childless = text[..end].ends_with(b"/>") || super::markup::is_void(&element.tag);
    match &text[end..] {
        _ if is_childless => start + 1,
        [b'<', b'/', ..] => start + 1,
        [b'<', b'!', b'-', b'-', ..] => end + 4,
        [b'<', next, ..] if next.is_ascii_alphabetic() => end + 1,
        _ => end,
    }
}
