//! Names, places, ages and statuses, as short text.

use std::env;

use owo_colors::{OwoColorize, Style};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use crate::cli::terminal::printable;
use crate::core::annotation::{Actor, AnnotationId, Event, Source, Status};
use crate::core::base::now_ms;
use crate::core::base::text::collapsed;
use crate::core::present::Flags;
use crate::core::project::Project;

/// `None` when the output goes to a program, which wants nothing cut.
pub fn width() -> Option<usize> {
    let stated = env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    stated.or_else(|| terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into()))
}

pub fn one_line(text: &str) -> String {
    printable(&collapsed(text))
}

pub fn cut(text: &str, width: Option<usize>) -> String {
    match width {
        Some(width) if text.width() > width => format!("{}…", text.unicode_truncate(width.saturating_sub(1)).0),
        _ => text.to_owned(),
    }
}

pub fn wrapped(text: &str, indent: usize) -> String {
    let margin = " ".repeat(indent);
    let options = textwrap::Options::new(width().map_or(usize::MAX, |width| width.min(100)));
    textwrap::fill(&printable(text), options.initial_indent(&margin).subsequent_indent(&margin).break_words(false))
}

/// The random end of an id that a page made. Commands take any part that matches one annotation.
pub fn short_id(id: &AnnotationId) -> &str {
    let random_end = id.as_str().strip_prefix("ann-").and_then(|rest| rest.split_once('-')).map(|(_, end)| end);
    random_end.filter(|end| end.len() >= 6).unwrap_or(id.as_str())
}

pub fn status(status: Status, flags: &Flags) -> (&'static str, Style) {
    let style = Style::new();
    match status {
        _ if flags.awaiting_answer => ("question", style.magenta().bold()),
        _ if flags.stalled => ("stalled", style.red().bold()),
        _ if flags.failed => ("failed", style.red().bold()),
        Status::Pending => (status.into(), style.yellow()),
        Status::InProgress => (status.into(), style.blue()),
        Status::FixedUnverified => (status.into(), style.cyan().bold()),
        Status::Verified => (status.into(), style.green()),
        Status::Draft | Status::Dismissed => (status.into(), style.dimmed()),
    }
}

pub fn age(timestamp: u64) -> String {
    match now_ms().saturating_sub(timestamp) / 60_000 {
        0 => "just now".to_owned(),
        minutes @ ..60 => format!("{minutes}m ago"),
        minutes @ ..1_440 => format!("{}h ago", minutes / 60),
        minutes @ ..525_600 => format!("{}d ago", minutes / 1_440),
        minutes => format!("{}y ago", minutes / 525_600),
    }
}

/// A path from the project's root as one from here, so that a terminal can open it.
pub fn from_here(project: &Project, path: &str) -> String {
    let depth = env::current_dir().ok().and_then(|here| Some(here.strip_prefix(project.root()).ok()?.iter().count()));
    "../".repeat(depth.filter(|_| !path.starts_with('/')).unwrap_or(0)) + &one_line(path)
}

pub fn place(project: &Project, source: &Source) -> String {
    from_here(project, &source.to_string())
}

pub fn who(actor: Option<Actor>, name: Option<&str>) -> String {
    one_line(&name.map(str::to_owned).or(actor.map(|actor| format!("the {actor}"))).unwrap_or_else(|| "remarq".into()))
}

/// Such as "Ada rejected the fix".
pub fn deed(event: &Event) -> String {
    format!("{} {}", who(event.actor, event.actor_name.as_deref()).bold(), event.deed())
}
