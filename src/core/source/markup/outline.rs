//! Collects the tags that a parser meets, and gives them their positions and ids.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::element::{Clue, Element, ElementId, Kind, Mark, STAMP_ATTRIBUTE};
use super::tags;
use crate::core::base::{LineCounter, Position, Result};
use crate::core::source::skip::{MAX_DEPTH, Skip};

/// More words or classes than this add nothing to a search.
const MAX_MARKS: usize = 32;

pub struct StartTag<'a> {
    pub name: &'a str,
    pub kind: Kind,
    pub span: Range<usize>,
    /// Where an attribute can be added.
    pub name_end: usize,
}

struct Draft {
    element: Element,
    span: Range<usize>,
    marks: Vec<Mark>,
    /// Where the part of its own content begins that is not hashed yet.
    unhashed: usize,
}

pub struct Outline<'a> {
    text: &'a [u8],
    drafts: Vec<Draft>,
    open: Vec<usize>,
    pub component: Option<Arc<str>>,
}

impl<'a> Outline<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, drafts: Vec::new(), open: Vec::new(), component: None }
    }

    /// Starts an element inside the open one, and returns its number.
    pub fn open(&mut self, tag: StartTag<'_>) -> Result<usize, Skip> {
        if self.open.len() >= MAX_DEPTH {
            return Err(Skip::TooDeep);
        }
        self.hash_content(tag.span.start);
        let element = Element {
            id: ElementId::default(),
            tag: tag.name.into(),
            kind: tag.kind,
            component: self.component.clone(),
            start: Position::default(),
            end: Position::default(),
            marks: Box::default(),
            opening: hash_without_spaces(0, &self.text[tag.span.clone()]),
            opening_span: tag.span.start as u32..tag.span.end as u32,
            content: 0,
            stamp_at: (tag.kind == Kind::Dom).then_some(tag.name_end as u32),
        };
        self.open.push(self.drafts.len());
        self.drafts.push(Draft { element, unhashed: tag.span.end, span: tag.span, marks: Vec::new() });
        Ok(self.drafts.len() - 1)
    }

    /// An attribute of the open element. `value` is the part of it that is spelled out.
    pub fn attribute(&mut self, name: &str, value: &str) {
        match name {
            "data-testid" | "data-annotate" => self.mark([Mark::new(Clue::TestId, value)]),
            "id" => self.mark([Mark::new(Clue::Id, value)]),
            "aria-label" => self.mark([Mark::new(Clue::Label, value)]),
            "class" | "className" => self.mark(value.split_whitespace().map(|class| Mark::new(Clue::Class, class))),
            STAMP_ATTRIBUTE => self.innermost().into_iter().for_each(|draft| draft.element.stamp_at = None),
            _ => {}
        }
    }

    pub fn text(&mut self, text: &str) {
        self.mark(Mark::words(text));
    }

    /// Ends the open element. `end_tag` is empty when it has none.
    pub fn close(&mut self, end_tag: Range<usize>) {
        self.hash_content(end_tag.start);
        if let Some(closed) = self.open.pop() {
            self.drafts[closed].span.end = end_tag.end;
        }
        if let Some(parent) = self.innermost() {
            parent.unhashed = parent.unhashed.max(end_tag.end);
        }
    }

    /// Ends element `number`, if it is open, and whatever was left open inside it.
    pub fn close_through(&mut self, number: usize, end_tag: Range<usize>) {
        while let Some(&innermost) = self.open.last().filter(|_| self.is_open(number)) {
            self.close(if innermost == number { end_tag.clone() } else { end_tag.start..end_tag.start });
        }
    }

    /// Ends the elements that the start tag `next` leaves no room for, as `<li>` does to an open `<li>`.
    pub fn close_implied(&mut self, next: &str, at: usize) {
        while self.innermost().is_some_and(|open| tags::ends_implicitly(&open.element.tag, next)) {
            self.close(at..at);
        }
    }

    /// Takes back the stamp of an element that turned out not to be DOM.
    pub fn disown(&mut self, number: usize) {
        let element = &mut self.drafts[number].element;
        (element.kind, element.stamp_at) = (Kind::Other, None);
    }

    /// For an element whose text has no room for an attribute.
    pub fn withhold_stamp(&mut self, number: usize) {
        self.drafts[number].element.stamp_at = None;
    }

    /// Gives the use of a component a stamp, at this byte offset.
    pub fn stamp_use(&mut self, number: usize, at: usize) {
        self.drafts[number].element.stamp_at = Some(at as u32);
    }

    pub fn is_open(&self, number: usize) -> bool {
        self.open.binary_search(&number).is_ok()
    }

    /// The tags that are open, outermost first.
    pub fn open_tags(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.open.iter().map(|&number| self.drafts[number].element.tag.as_str())
    }

    /// The elements in the order of their start tags.
    pub fn finish(mut self, file: &str) -> Vec<Element> {
        while !self.open.is_empty() {
            self.close(self.text.len()..self.text.len());
        }
        self.drafts.retain(|draft| !tags::is_metadata(&draft.element.tag));

        let mut by_end: Vec<_> = self.drafts.iter_mut().collect();
        by_end.sort_by_key(|draft| draft.span.end);
        let mut lines = LineCounter::new(self.text);
        for draft in by_end {
            draft.element.end = lines.advance(draft.span.end);
        }

        let file_hash = xxh3_64_with_seed(file.as_bytes(), 0);
        let mut lines = LineCounter::new(self.text);
        let mut twins_seen = HashMap::<u64, u64>::new();
        let mut elements = Vec::with_capacity(self.drafts.len());
        for Draft { mut element, span, mut marks, .. } in self.drafts {
            marks.sort_unstable();
            marks.dedup();
            let owner = xxh3_64_with_seed(element.component.as_deref().unwrap_or_default().as_bytes(), file_hash);
            let looks = marks.iter().fold(owner ^ u64::from(element.opening), |hash, mark| mark.mixed_into(hash));
            let twins = twins_seen.entry(looks).and_modify(|count| *count += 1).or_default();
            element.id = ElementId::from_hash(xxh3_64_with_seed(&looks.to_le_bytes(), *twins));
            element.start = lines.advance(span.start);
            element.marks = marks.as_slice().into();
            elements.push(element);
        }
        elements
    }

    fn innermost(&mut self) -> Option<&mut Draft> {
        self.drafts.get_mut(*self.open.last()?)
    }

    fn mark(&mut self, marks: impl IntoIterator<Item = Mark>) {
        if let Some(draft) = self.innermost() {
            draft.marks.extend(marks.into_iter().take(MAX_MARKS - draft.marks.len()));
        }
    }

    fn hash_content(&mut self, until: usize) {
        let text = self.text;
        if let Some(draft) = self.innermost().filter(|draft| draft.unhashed < until) {
            draft.element.content = hash_without_spaces(draft.element.content, &text[draft.unhashed..until]);
            draft.unhashed = until;
        }
    }
}

/// FNV-1a, which can be continued piece by piece. Formatters move white space, so it does not count.
fn hash_without_spaces(hash: u32, text: &[u8]) -> u32 {
    let visible = text.iter().filter(|byte| !byte.is_ascii_whitespace());
    visible.fold(hash, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
