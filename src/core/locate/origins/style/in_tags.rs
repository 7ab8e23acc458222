//! Chooses among styles that have no selector to go by: `style` attributes, `sx` and styled components.
//! They are found from the tags that draw the element.

use std::collections::VecDeque;
use std::sync::Arc;

use super::candidate::{Candidate, Choice, Shape, are_one};
use super::value::Verdict;
use super::wanted::{Wanted, Winner};
use crate::core::annotation::Styled;
use crate::core::base::{Position, prefer};
use crate::core::locate::place::Place;
use crate::core::source::Element;
use crate::core::source::styles::{Attribute, Catalog, Owner, Sheet, StyleFile};

const MOST_LINKS: usize = 64;
const MOST_TAGS: usize = 32;

pub struct InTags<'a> {
    wanted: &'a Wanted<'a>,
    is_inline: bool,
    /// The sheets that those tags lead to.
    linked: Vec<&'a Sheet>,
}

/// A tag that may draw the styled element.
struct Tag {
    file: String,
    start: Position,
    name: String,
}

impl<'a> InTags<'a> {
    /// `places` are the element's own tag and its call sites, innermost first.
    pub fn new(catalog: &'a Catalog, wanted: &'a Wanted<'a>, places: &[&Place], is_inline: bool) -> Self {
        let mut linked = linked_sheets(catalog, &tags_for(wanted, places));
        for part in wanted.rule.parts.iter().rev() {
            let sheets = catalog.files.all.iter().flat_map(|file| &file.sheets);
            linked.extend(sheets.filter(|sheet| matches!(&sheet.owner, Owner::Theme(own) if own == part)));
        }
        Self { wanted, is_inline, linked }
    }

    pub fn choose<'c, 'b>(&self, all: &'c [Candidate<'b>], winner: &Winner<'_>) -> Option<Choice<'c, 'b>> {
        let is_possible = |rival: &&Candidate<'_>| {
            let has_value = rival.verdict(winner).is_some_and(|verdict| verdict != Verdict::Differs);
            has_value
                && rival.queries != Verdict::Differs
                && rival.shape != Shape::Other
                && self.may_apply(rival.block.sheet())
        };
        let (linked, others) = all.iter().filter(is_possible).partition(|rival| self.rank(rival).is_some());
        self.among_linked(linked, winner).or_else(|| self.among_others(others, winner))
    }

    fn may_apply(&self, sheet: &Sheet) -> bool {
        let shown = &self.wanted.rule.sx;
        match sheet.owner {
            Owner::Tag(_, Attribute::Style) => self.is_inline,
            Owner::Tag(_, Attribute::Sx) => {
                let has_keys = shown.iter().any(|key| key == "*") || sheet.keys.iter().all(|key| shown.contains(key));
                !shown.is_empty() && has_keys
            }
            Owner::Named(_) => true,
            Owner::Tag(_, Attribute::Css) | Owner::Global => !self.is_inline,
            Owner::Theme(ref part) => {
                self.wanted.rule.parts.iter().any(|shown| component_of(shown) == component_of(part))
            }
            Owner::Page { .. } => false,
        }
    }

    fn rank(&self, candidate: &Candidate<'_>) -> Option<usize> {
        self.linked.iter().position(|sheet| std::ptr::eq(*sheet, candidate.block.sheet()))
    }

    fn among_linked<'c, 'b>(&self, mut rivals: Vec<&'c Candidate<'b>>, winner: &Winner<'_>) -> Option<Choice<'c, 'b>> {
        let is_sx = |rival: &Candidate<'_>| matches!(rival.block.sheet().owner, Owner::Tag(_, Attribute::Sx));
        // `sx` comes last in a rule, so it wins over a styled component that says the same.
        prefer(&mut rivals, |rival| {
            is_sx(rival)
                && rival.queries == Verdict::Agrees
                && rival.setter(winner).is_some_and(|one| !one.declared.is_conditional)
        });
        prefer(&mut rivals, |rival| rival.agrees(winner));
        prefer(&mut rivals, |rival| rival.shape == Shape::Same);
        let candidate = *rivals.iter().rev().min_by_key(|rival| self.rank(rival))?;

        let is_unconditional = candidate.setter(winner).is_some_and(|setter| !setter.declared.is_conditional);
        let has_only_author = self.wanted.rule.library.is_none() && candidate.block.declarations.len() > 1;
        let is_backed = has_only_author || candidate.agreeing > 0 || candidate.shape == Shape::Same || is_sx(candidate);
        let is_theme = matches!(candidate.block.sheet().owner, Owner::Theme(_)) && self.wanted.rule.sx.is_empty();
        // Any of the tags around the element may be its container.
        let is_backed = is_backed && (candidate.agreeing > 0 || self.wanted.rule.on != Some(Styled::Container));
        let is_own = self.wanted.is_on_element() || !candidate.has_other_value;
        let is_likely = is_own
            && (is_backed || is_theme)
            && (candidate.agrees(winner) || is_unconditional || candidate.shape == Shape::Same);
        Some(Choice { candidate, is_sure: is_likely && are_one(&rivals, winner) })
    }

    /// Without a tag that leads to it, only a block that matches the rule in several ways counts.
    fn among_others<'c, 'b>(&self, mut rivals: Vec<&'c Candidate<'b>>, winner: &Winner<'_>) -> Option<Choice<'c, 'b>> {
        let is_telling = |rival: &Candidate<'_>| match rival.block.sheet().owner {
            Owner::Global => rival.is_confirmed(),
            Owner::Theme(_) => rival.agrees(winner),
            // The keys of an `sx` that is a function are not known.
            Owner::Tag(_, Attribute::Sx) if self.wanted.rule.sx.iter().all(|key| key != "*") => {
                rival.agreeing > 0 && rival.block.sheet().keys.len() == self.wanted.rule.sx.len()
            }
            _ => rival.agreeing > 1 && rival.shape == Shape::Same,
        };
        let is_like = |rival: &Candidate<'_>| {
            let is_only_name = self.is_inline && matches!(rival.block.sheet().owner, Owner::Named(_));
            is_telling(rival)
                || !is_only_name && (rival.agreeing > 2 || rival.agreeing > 0 && rival.shape == Shape::Same)
        };
        rivals.retain(|rival| !rival.has_other_value && is_like(rival));
        let candidate = *rivals.iter().max_by_key(|rival| (rival.shape, rival.agreeing))?;
        let is_sure = is_telling(candidate) && are_one(&rivals, winner);
        Some(Choice { candidate, is_sure })
    }
}

fn component_of(part: &str) -> &str {
    part.split('-').next().unwrap_or(part)
}

/// The outermost first, since what a caller passes overrides what a component has.
fn tags_for(wanted: &Wanted<'_>, places: &[&Place]) -> Vec<Tag> {
    let mut tags = Vec::new();
    let parent =
        places.iter().find_map(|place| place.file.elements.iter().rfind(|other| other.encloses(place.element())));
    for place in places.iter().rev() {
        let own = place.element();
        let is_related = |other: &&Element| match wanted.rule.on {
            Some(Styled::Parent) => parent.is_some_and(|parent| std::ptr::eq(parent, *other)),
            Some(Styled::Ancestor | Styled::Container) => other.encloses(own),
            Some(Styled::Child) => own.encloses(other),
            _ => other.start == own.start,
        };
        let related = place.file.elements.iter().filter(is_related).take(MOST_TAGS);
        tags.extend(related.map(|tag| Tag {
            file: place.file.path.to_string(),
            start: tag.start,
            name: tag.tag.to_string(),
        }));
    }
    // A stamp names the very tag, where nesting only suggests some.
    let stamp = wanted.rule.stamp().filter(|_| !wanted.is_on_element());
    let stamped = stamp.map(|at| Tag {
        file: at.file.to_string(),
        start: Position { line: at.line, column: at.column },
        name: String::new(),
    });
    tags.into_iter().chain(stamped).collect()
}

fn linked_sheets<'c>(catalog: &'c Catalog, tags: &[Tag]) -> Vec<&'c Sheet> {
    let files = &catalog.files.all;
    let mut linked: Vec<&Sheet> = Vec::new();
    let mut waiting = VecDeque::new();
    let mut names = Vec::new();
    for tag in tags {
        let file = files.iter().find(|file| *file.path == tag.file);
        let sheets = file.into_iter().flat_map(|file| file.sheets.iter().map(move |sheet| (file, sheet)));
        waiting.extend(sheets.filter(|(_, sheet)| matches!(sheet.owner, Owner::Tag(start, _) if start == tag.start)));
        names.extend(tag.name.starts_with(char::is_uppercase).then_some((file, tag.name.as_str())));
    }
    waiting.extend(names.into_iter().flat_map(|(file, name)| sheets_called(files, file, name)));

    while let Some((file, sheet)) = waiting.pop_front().filter(|_| linked.len() < MOST_LINKS) {
        if !linked.iter().any(|known| std::ptr::eq(*known, sheet)) {
            linked.push(sheet);
            waiting
                .extend(sheet.mentions.iter().take(MOST_LINKS).flat_map(|name| sheets_called(files, Some(file), name)));
        }
    }
    linked
}

/// The file's own, or else any that it may have imported, also as `S.Title`.
fn sheets_called<'c>(
    files: &'c [Arc<StyleFile>],
    from: Option<&'c Arc<StyleFile>>,
    name: &str,
) -> Vec<(&'c Arc<StyleFile>, &'c Sheet)> {
    let member = name.split_once('.').map(|(_, member)| member).filter(|member| member.starts_with(char::is_uppercase));
    let is_it =
        |sheet: &&Sheet| matches!(&sheet.owner, Owner::Named(own) if own == name || Some(own.as_str()) == member);
    let within = |file: &'c Arc<StyleFile>| file.sheets.iter().filter(is_it).map(move |sheet| (file, sheet));
    let own: Vec<_> = from.into_iter().flat_map(within).collect();
    if own.is_empty() { files.iter().flat_map(within).collect() } else { own }
}
