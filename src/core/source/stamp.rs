//! Writes the location and id of each DOM element, and of each use of a Vue component, into its start tag. No line is
//! added, so lines keep their numbers.

use std::fmt::Write;

use super::dialect::{Dialect, Tags};
use super::markup::{Element, Kind, STAMP_ATTRIBUTE, USE_STAMP_ATTRIBUTE, parse_as};
use super::skip::Skip;
use super::source_map::{self, Stamp};
use crate::core::base::{Result, with_slashes};

pub struct Stamped {
    pub code: String,
    /// The `mappings` of its source map.
    pub mappings: String,
}

/// `file` is the page's path from the project's root. A page that cannot be read comes back as it is.
pub fn stamp_html(file: &str, html: &[u8]) -> Vec<u8> {
    apply(html, &stamps(file, parse_as(Tags::Html, file, html)))
}

/// Stamps a file for a bundler. `None` leaves it as it is.
pub fn stamp_module(file: &str, text: &str) -> Option<Stamped> {
    let file = with_slashes(file);
    let tags = Dialect::of(&file)?.tags.filter(|tags| !matches!(tags, Tags::Rendered(_)))?;
    let stamps = stamps(&file, parse_as(tags, &file, text.as_bytes()));
    stamps.first()?;
    let code = String::from_utf8(apply(text.as_bytes(), &stamps)).ok()?;
    Some(Stamped { code, mappings: source_map::mappings(text, &stamps) })
}

fn stamps(file: &str, parsed: Result<Vec<Element>, Skip>) -> Vec<Stamp> {
    let elements = parsed.inspect_err(|skip| skip.report(file)).unwrap_or_default();
    let file = escape(file);
    elements.iter().filter_map(|element| stamp_of(&file, element)).collect()
}

/// Where one of a file's elements begins once the file is stamped. A tool that drops the source map counts that way.
pub fn stamped_column(file: &str, elements: &[Element], index: usize) -> u32 {
    let (file, start) = (escape(file), elements[index].start);
    let earlier_on_line = elements[..index].iter().rev().take_while(|other| other.start.line == start.line);
    let stamps = earlier_on_line.filter_map(|other| stamp_of(&file, other));
    start.column + stamps.map(|stamp| stamp.text.len() as u32).sum::<u32>()
}

fn stamp_of(escaped_file: &str, Element { id, kind, start, stamp_at, .. }: &Element) -> Option<Stamp> {
    let at = (*stamp_at)? as usize;
    let location = format!("{escaped_file}:{}:{}", start.line, start.column);
    let text = match kind {
        Kind::Usage => format!(r#" {USE_STAMP_ATTRIBUTE}="remarq-source:{location}:{id}""#),
        _ => format!(r#" {STAMP_ATTRIBUTE}="{location}" data-ds="{id}""#),
    };
    Some(Stamp { at, text })
}

fn apply(text: &[u8], stamps: &[Stamp]) -> Vec<u8> {
    let mut stamped = Vec::with_capacity(text.len() + stamps.iter().map(|stamp| stamp.text.len()).sum::<usize>());
    let mut copied = 0;
    for stamp in stamps {
        stamped.extend_from_slice(&text[copied..stamp.at]);
        stamped.extend_from_slice(stamp.text.as_bytes());
        copied = stamp.at;
    }
    stamped.extend_from_slice(&text[copied..]);
    stamped
}

/// Numeric references mean the same in an attribute of every supported language.
fn escape(file: &str) -> String {
    let mut escaped = String::new();
    for c in file.chars() {
        if c.is_ascii_alphanumeric() || "/._-+@$()[] ".contains(c) {
            escaped.push(c);
        } else {
            write!(escaped, "&#{};", u32::from(c)).ok();
        }
    }
    escaped
}
