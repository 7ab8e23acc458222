//! Annotations as a table that fits the terminal. Only the comment is ever cut, so ids and paths stay usable.

use owo_colors::{OwoColorize, Style};
use unicode_width::UnicodeWidthStr;

use super::words::{age, cut, one_line, short_id, status, width};
use crate::core::present::Brief;

const GAP: &str = "  ";
/// With less room than this, a comment gets a line of its own.
const MIN_COMMENT: usize = 24;

/// `place` is the fourth column: its title, and its text for an item.
pub fn table(items: &[Brief<'_>], place: (&str, impl Fn(&Brief<'_>) -> String)) -> String {
    let (plain, faint) = (Style::new(), Style::new().dimmed());
    let header = (["ID", "STATUS", "AGE", place.0].map(|title| (title.to_owned(), faint)), "COMMENT".to_owned(), faint);
    let rows = items.iter().map(|item| {
        let (label, colour) = status(item.status, &item.flags);
        let id = if width().is_some() { short_id(item.id) } else { item.id.as_str() };
        let cells = [
            (id.to_owned(), plain.bold()),
            (label.to_owned(), colour),
            (age(item.timestamp), faint),
            (place.1(item), plain),
        ];
        (cells, one_line(item.comment), plain)
    });
    let rows: Vec<_> = [header].into_iter().chain(rows).collect();
    let widths = [0, 1, 2, 3].map(|column| rows.iter().map(|(cells, ..)| cells[column].0.width()).max().unwrap_or(0));
    let room = width().map(|width| width.saturating_sub(widths.iter().map(|width| width + GAP.len()).sum()));

    let line = |(cells, comment, style): &([(String, Style); 4], String, Style)| {
        let pad = |((text, style), width): (&(String, Style), usize)| {
            format!("{}{}{GAP}", text.style(*style), " ".repeat(width - text.width()))
        };
        let mut padded: Vec<String> = cells.iter().zip(widths).map(pad).collect();
        if room.is_none_or(|room| room >= MIN_COMMENT) {
            return format!("{}{}", padded.concat(), cut(comment, room).style(*style));
        }
        padded.pop();
        let comment = cut(comment, width().map(|width| width.saturating_sub(GAP.len())));
        format!("{}\n{GAP}{comment}\n{GAP}{}", padded.concat().trim_end(), cells[3].0.dimmed())
    };
    let has_header = room.is_none_or(|room| room >= MIN_COMMENT);
    rows.iter().skip(usize::from(!has_header)).map(line).collect::<Vec<_>>().join("\n")
}
