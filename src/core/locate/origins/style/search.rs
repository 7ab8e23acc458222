//! Finds the lines of one recorded rule.

use std::sync::Arc;

use super::candidate::{Candidate, Choice};
use super::in_sheets::InSheets;
use super::in_tags::InTags;
use super::scope::Scope;
use super::wanted::{Wanted, Winner};
use crate::core::annotation::SheetKind;
use crate::core::locate::place::Place;
use crate::core::source::styles::text::HOLE;
use crate::core::source::styles::{Block, Catalog, Declared, Expansion, Owner};

/// More blocks than this with one selector and property cannot be told apart anyway.
const MOST_CANDIDATES: usize = 20_000;

pub struct Search<'a> {
    pub catalog: &'a Catalog,
    pub scope: &'a Scope,
    pub kind: SheetKind,
    /// The element's own tag, then its call sites.
    pub places: &'a [&'a Place],
}

/// A line that gives a winner its value.
pub struct Hit {
    pub declared: Declared,
    pub selector: String,
    pub is_sure: bool,
}

impl Search<'_> {
    /// For each of its winners.
    pub fn hits(&self, wanted: &Wanted<'_>) -> Vec<Vec<Hit>> {
        let mut found = self.in_scope(self.scope, wanted);
        let Some(built) = self.scope.built.as_ref().filter(|_| !self.scope.imports_library()) else {
            return found;
        };
        // Somebody may have edited what was built, or we cannot follow its source. The next build may undo an edit there.
        let served = Scope { expansions: vec![built.clone()], is_named: true, built: None, library: None };
        for (hits, fallback) in found.iter_mut().zip(self.in_scope(&served, wanted)).filter(|(hits, _)| hits.is_empty())
        {
            hits.extend(fallback.into_iter().map(|hit| Hit { is_sure: false, ..hit }));
        }
        found
    }

    /// The library that a rule which was not found comes from, and whether that is certain.
    pub fn library_of<'s>(&'s self, wanted: &'s Wanted<'_>) -> Option<(&'s str, bool)> {
        let is_sure = self.rules_out_project(wanted) && !wanted.rule.unsure;
        if let Some(named) = self.scope.library.as_deref().or(wanted.rule.library.as_deref()) {
            return Some((named, is_sure));
        }
        // Scripts add nameless sheets of their own.
        let imported: Vec<_> = self.scope.imported_libraries().filter(|_| self.kind != SheetKind::Element).collect();
        let likely = *imported.iter().find(|name| wanted.rule.selector.contains(**name)).or(imported.first())?;
        Some((likely, is_sure && imported.iter().all(|name| *name == likely)))
    }

    /// Whether what was not found is surely not the project's. An `sx` may hold what we cannot read.
    fn rules_out_project(&self, wanted: &Wanted<'_>) -> bool {
        let is_opaque = |block: &&Block| block.is_open || block.is_wrapped && block.queries.is_empty();
        let may_have_it = |expansion: &Arc<Expansion>| expansion.blocks_with(&wanted.keys).iter().any(is_opaque);
        match self.kind {
            SheetKind::Script => wanted.rule.sx.is_empty(),
            _ => self.scope.library.is_some() || self.scope.is_named && !self.scope.expansions.iter().any(may_have_it),
        }
    }

    fn in_scope(&self, scope: &Scope, wanted: &Wanted<'_>) -> Vec<Vec<Hit>> {
        let is_tag_bound = matches!(self.kind, SheetKind::Script | SheetKind::Attribute);
        let is_right_kind = |block: &&Block| matches!(block.sheet().owner, Owner::Page { .. }) != is_tag_bound;
        let mut candidates = Vec::new();
        for (origin, expansion) in scope.expansions.iter().enumerate() {
            let blocks = expansion.blocks_with(&wanted.keys).into_iter().filter(is_right_kind);
            let room = MOST_CANDIDATES - candidates.len();
            candidates.extend(blocks.filter_map(|block| Candidate::of(block, origin, wanted)).take(room));
        }

        let winners = wanted.winners.iter();
        if is_tag_bound && !candidates.is_empty() {
            let tags = InTags::new(self.catalog, wanted, self.places, self.kind == SheetKind::Attribute);
            // A library merges several blocks into one rule, so each longhand may come from another.
            let of_longhand = |part: Winner<'_>| hits_of(tags.choose(&candidates, &part), &part, wanted);
            return winners.map(|winner| winner.each_longhand().flat_map(of_longhand).collect()).collect();
        }
        let page = self.places.first().map(|place| &place.file.path);
        let sheets = InSheets { catalog: self.catalog, scope, wanted, page };
        winners.map(|winner| hits_of(sheets.choose(&candidates, winner), winner, wanted)).collect()
    }
}

fn hits_of(choice: Option<Choice<'_, '_>>, winner: &Winner<'_>, wanted: &Wanted<'_>) -> Vec<Hit> {
    let Some(Choice { candidate, is_sure }) = choice else { return Vec::new() };
    let selector = selector_of(candidate.block, wanted);
    let hits = candidate.setters(winner).into_iter().map(|setter| Hit {
        declared: setter.declared.clone(),
        selector: selector.clone(),
        is_sure: is_sure && setter.is_alone && !wanted.rule.unsure,
    });
    hits.collect()
}

fn selector_of(block: &Block, wanted: &Wanted<'_>) -> String {
    let selector = if block.selector.contains(HOLE) { &wanted.rule.selector } else { &block.selector };
    match &block.sheet().owner {
        Owner::Tag(..) => "style".into(),
        Owner::Named(name) if !name.is_empty() => selector.replace('&', name),
        Owner::Theme(part) => selector.replace('&', &format!(".{part}")),
        _ => selector.clone(),
    }
}
