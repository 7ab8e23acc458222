//! Chooses among the rules of style sheets, which have selectors to go by.

use super::candidate::{Candidate, Choice, Fit, Shape, are_one};
use super::scope::Scope;
use super::value::Verdict;
use super::wanted::{Wanted, Winner};
use crate::core::base::{ProjectPath, prefer};
use crate::core::source::styles::{Catalog, FileKind, stem};

pub struct InSheets<'a> {
    pub catalog: &'a Catalog,
    pub scope: &'a Scope,
    pub wanted: &'a Wanted<'a>,
    /// The file that the element is written in.
    pub page: Option<&'a ProjectPath>,
}

impl InSheets<'_> {
    pub fn choose<'c, 'b>(&self, all: &'c [Candidate<'b>], winner: &Winner<'_>) -> Option<Choice<'c, 'b>> {
        let mut rivals: Vec<_> = all.iter().filter(|candidate| candidate.setter(winner).is_some()).collect();
        if !self.scope.is_named {
            self.narrow_to_likely_files(&mut rivals);
        }
        if self.belongs_to_library(&rivals, winner) {
            return None;
        }
        let choice = self.by_count(&rivals, winner).or_else(|| self.by_likeness(rivals, winner))?;
        let is_unused = !self.scope.is_named && self.catalog.is_unused(&choice.candidate.block.entry.0);
        let is_sure = choice.is_sure && !is_unused && choice.candidate.verdict(winner) != Some(Verdict::Differs);
        Some(Choice { is_sure, ..choice })
    }

    fn narrow_to_likely_files(&self, rivals: &mut Vec<&Candidate<'_>>) {
        let scoped = self.wanted.rule.scoped.as_deref();
        // A file that merely has the selector says nothing against one that has the rule.
        prefer(rivals, |rival| !rival.has_other_value);
        prefer(rivals, |rival| rival.block.is_local() == scoped.is_some());
        prefer(rivals, |rival| !self.catalog.is_unused(&rival.block.entry.0));
        if let Some(module) = scoped.filter(|module| !module.is_empty()) {
            prefer(rivals, |rival| stem(&rival.block.entry.0.path) == module);
        }
        let Some(page) = self.page else { return };
        let is_own = |rival: &&Candidate<'_>| rival.block.entry.0.path == *page;
        if scoped.is_some() && self.wanted.is_on_element() {
            prefer(rivals, |rival| is_own(rival) || self.catalog.is_linked_from(&rival.block.entry.0, page));
        } else if FileKind::of(page) == Some(FileKind::Page) {
            prefer(rivals, is_own);
        }
    }

    /// The project's rules are the last of the twins when they follow the library, and this is an earlier one.
    fn belongs_to_library(&self, rivals: &[&Candidate<'_>], winner: &Winner<'_>) -> bool {
        let [expansion] = &self.scope.expansions[..] else { return false };
        let follows =
            |rival: &&Candidate<'_>| rival.is_firm() && rival.block.libraries_before == expansion.libraries.len();
        self.scope.is_named
            && self.scope.imports_library()
            && rivals.iter().all(follows)
            && rivals.len() < winner.from_end
    }

    /// The page said which of the sheet's rules with this selector and property won. If one file has as many, that tells.
    fn by_count<'c, 'b>(&self, rivals: &[&'c Candidate<'b>], winner: &Winner<'_>) -> Option<Choice<'c, 'b>> {
        let mut twins = rivals.to_vec();
        prefer(&mut twins, |twin| twin.fit == Fit::Exact);
        if twins.len() > winner.twins {
            // The browser may have fetched what it imports as sheets of their own.
            prefer(&mut twins, |twin| {
                twin.setter(winner).is_some_and(|one| one.declared.file.path == twin.block.entry.0.path)
            });
        }
        let origin = twins.first()?.origin;
        let libraries = self.scope.expansions.get(origin)?.libraries.len();
        let is_complete = twins.len() == winner.twins;
        // The missing ones are then a library's, and come first.
        let follows_library = libraries > 0 && twins.iter().all(|twin| twin.block.libraries_before == libraries);
        if twins.iter().any(|twin| twin.origin != origin)
            || !(is_complete || follows_library && twins.len() < winner.twins)
        {
            return None;
        }
        let candidate = twins[twins.len().checked_sub(winner.from_end)?];
        let is_counted = self.scope.is_named && twins.iter().all(|twin| twin.is_firm());
        let is_possible = candidate.queries != Verdict::Differs && !candidate.has_other_value;
        let is_sure = is_counted && (is_complete || candidate.shape != Shape::Other) || candidate.is_confirmed();
        (is_possible && is_sure).then_some(Choice { candidate, is_sure })
    }

    fn by_likeness<'c, 'b>(&self, mut rivals: Vec<&'c Candidate<'b>>, winner: &Winner<'_>) -> Option<Choice<'c, 'b>> {
        rivals.retain(|rival| rival.queries != Verdict::Differs && self.is_like(rival, winner));
        prefer(&mut rivals, |rival| rival.verdict(winner) != Some(Verdict::Differs));
        prefer(&mut rivals, |rival| !rival.has_other_value);
        prefer(&mut rivals, |rival| rival.shape == Shape::Same);
        prefer(&mut rivals, |rival| rival.fit != Fit::Partial);
        prefer(&mut rivals, |rival| rival.queries == Verdict::Agrees && rival.agrees(winner));

        let likeness = |rival: &&&Candidate<'_>| (rival.agrees(winner), rival.fit, rival.agreeing);
        let candidate = *rivals.iter().max_by_key(likeness)?;
        // A library that is imported later may have an equal rule, and that one won.
        let libraries = self.scope.expansions.get(candidate.origin)?.libraries.len();
        let may_be_copy = libraries > candidate.block.libraries_before && winner.twins > 1;
        let is_the_only_one = self.scope.is_named && candidate.is_firm() && winner.twins == 1;
        let is_likely = candidate.is_confirmed() || is_the_only_one && candidate.agrees(winner);
        Some(Choice { candidate, is_sure: are_one(&rivals, winner) && is_likely && !may_be_copy })
    }

    /// What has another value and other properties too is another rule, such as a library's.
    fn is_like(&self, rival: &Candidate<'_>, winner: &Winner<'_>) -> bool {
        let has_no_other_author = self.scope.is_named && !self.scope.imports_library();
        if rival.is_confirmed() || has_no_other_author && rival.is_firm() {
            return true;
        }
        match (rival.fit, rival.shape) {
            (Fit::Exact, Shape::Same) => true,
            (_, Shape::Same) => !rival.has_other_value && rival.agreeing > 0,
            (Fit::Exact, _) => !rival.has_other_value && rival.agrees(winner),
            _ => false,
        }
    }
}
