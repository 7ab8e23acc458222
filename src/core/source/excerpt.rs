//! The few lines around an element, short enough for an agent's context.

use super::markup::Element;
use crate::core::base::text;

const MAX_LINES: u32 = 5;
const MAX_WIDTH: usize = 100;
const MAX_BYTES: usize = 400;

/// Numbered lines without their shared indentation, with `>` at the element's first.
pub fn excerpt(content: &[u8], element: &Element) -> String {
    let first = element.start.line.saturating_sub(1).max(1);
    let last = (element.end.line + 1).min(first + MAX_LINES - 1);
    let lines = text::lines(content);
    let shown: Vec<_> =
        (1..=last).zip(lines).filter(|(number, line)| *number >= first && !line.trim().is_empty()).collect();
    let indent = shown.iter().map(|(_, line)| line.len() - line.trim_ascii_start().len()).min().unwrap_or(0);

    let mut excerpt = Vec::new();
    let mut size = 0;
    for (number, line) in shown {
        let is_start = number == element.start.line;
        let column = (element.start.column as usize).saturating_sub(indent);
        let skipped = if is_start && column > MAX_WIDTH / 2 { column } else { 0 };
        let line = format!("{number}{} {}", if is_start { '>' } else { '|' }, window(&line[indent..], skipped));
        size += line.len();
        if size > MAX_BYTES && number > element.start.line {
            break;
        }
        excerpt.push(line);
    }
    excerpt.join("\n")
}

/// A line from column `skipped` on, if all of it is too wide.
fn window(line: &str, skipped: usize) -> String {
    let units: Vec<u16> = line.trim_end().encode_utf16().collect();
    let start = if units.len() > MAX_WIDTH { skipped.min(units.len()) } else { 0 };
    let end = units.len().min(start + MAX_WIDTH);
    let cut = |is_cut| if is_cut { "…" } else { "" };
    let text = String::from_utf16_lossy(&units[start..end]).replace(char::is_control, " ");
    format!("{}{text}{}", cut(start > 0), cut(end < units.len()))
}
