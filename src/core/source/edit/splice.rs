//! One replacement in a file, and the line at which it is asked for.

use std::ops::Range;

use oxc_allocator::Allocator;
use oxc_parser::Parser;
use oxc_span::SourceType;

use super::refusal::Refusal;
use crate::core::base::Position;
use crate::core::base::text::is_among_any_case;
use crate::core::source::markup;
use crate::core::source::strings::{Format, Slot, Strings};
use crate::core::source::styles::Lines;

/// Of the templates, only those whose tags a strict parser confirms.
const SLOTTED: &str = "js jsx mjs ts tsx mts html htm vue svelte json yaml yml";

#[derive(Clone, Debug, PartialEq)]
pub struct Splice {
    pub span: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn made_in(&self, file: &str) -> String {
        [&file[..self.span.start], &self.text, &file[self.span.end..]].concat()
    }
}

pub struct Spot<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub line: u32,
    lines: Lines<'a>,
}

impl<'a> Spot<'a> {
    pub fn new(path: &'a str, text: &'a str, line: u32) -> Self {
        Self { path, text, line, lines: Lines::of(text) }
    }

    pub(super) fn meets(&self, span: &Range<usize>) -> bool {
        (self.lines.line(span.start)..=self.lines.line(span.end)).contains(&self.line)
    }

    /// Where a text stands on the line, with no letter of a name beside it.
    pub(super) fn find_all(&self, wanted: &str, is_name_part: fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
        let line = self.lines.span(self.line);
        let spans = self.text[line.clone()]
            .match_indices(wanted)
            .map(move |(at, it)| line.start + at..line.start + at + it.len());
        spans.filter(move |span| {
            !self.text[..span.start].ends_with(is_name_part) && !self.text[span.end..].starts_with(is_name_part)
        })
    }

    pub(super) fn read(&self) -> Result<(Strings, Vec<Slot>), Refusal> {
        read(self.path, self.text).ok_or(Refusal::NotPlain)
    }

    /// A Vue file's own blocks, such as `<route>`, hold configuration.
    pub(super) fn is_in_a_tag(&self, slot: &Slot) -> bool {
        let at: Position = self.lines.position(slot.span.start);
        let elements = markup::parse(self.path, self.text.as_bytes()).unwrap_or_default();
        elements.iter().any(|element| (element.start..element.end).contains(&at))
    }

    /// Passes the splice if the file then has the same tags, and the same slots but for this one's text.
    pub(super) fn confirm(
        &self,
        splice: Splice,
        slots: &[Slot],
        index: usize,
        wanted: &str,
    ) -> Result<Splice, Refusal> {
        let edited = splice.made_in(self.text);
        let (_, after) = read(self.path, &edited).ok_or(Refusal::Unreadable)?;
        let expected =
            slots.iter().enumerate().map(|(at, it)| (if at == index { wanted } else { &it.text }, &it.purpose));
        let is_as_meant = expected.eq(after.iter().map(|slot| (slot.text.as_str(), &slot.purpose)));
        if is_as_meant && self.still_parses(&edited) { Ok(splice) } else { Err(Refusal::Unreadable) }
    }

    /// And has the same tags.
    pub(super) fn still_parses(&self, edited: &str) -> bool {
        let tags = |text: &str| {
            let elements = markup::parse(self.path, text.as_bytes()).ok()?;
            Some(elements.into_iter().map(|element| element.tag).collect::<Vec<_>>())
        };
        let is_sound = match Format::of(self.path) {
            Some(Format::Script(dialect)) => is_script(edited, dialect),
            _ => true,
        };
        is_sound && tags(edited).is_some_and(|after| Some(after) == tags(self.text))
    }
}

fn read(path: &str, text: &str) -> Option<(Strings, Vec<Slot>)> {
    let extension = path.rsplit_once('.')?.1;
    let format = Format::of(path).filter(|_| is_among_any_case(SLOTTED, extension))?;
    Some(format.read_to_edit(text))
}

fn is_script(text: &str, dialect: SourceType) -> bool {
    let parses = || Ok(Parser::new(&Allocator::default(), text, dialect).parse().diagnostics.is_empty());
    markup::nesting::with_room_for(text, parses).unwrap_or(false)
}
