//! A patch for a person at a terminal.

use owo_colors::{OwoColorize, Style};

use crate::cli::terminal::printable;

/// Its lines in colour, without the packed bytes of binary files.
pub fn patch(patch: &[u8]) -> Vec<String> {
    let (mut shown, mut in_head, mut in_binary) = (Vec::new(), false, false);
    for line in String::from_utf8_lossy(patch).lines() {
        let starts_file = line.starts_with("diff --git ");
        in_head = starts_file || in_head && !line.starts_with("@@");
        in_binary &= !starts_file;
        if in_binary || in_head && line.starts_with("index ") {
            continue;
        }
        in_binary = line == "GIT binary patch";
        let style = match line.chars().next() {
            _ if in_head => Style::new().bold(),
            Some('+') => Style::new().green(),
            Some('-') => Style::new().red(),
            Some('@') => Style::new().cyan(),
            _ => Style::new(),
        };
        shown.push(printable(if in_binary { "(binary)" } else { line }).style(style).to_string());
    }
    shown
}
