//! A block of a file that may be the page's rule, and the evidence for that.

use super::value::{Verdict, compare_declaration, compare_queries};
use super::wanted::{Wanted, Winner};
use crate::core::source::styles::text::{HOLE, fills};
use crate::core::source::styles::{Block, Declared};

/// Of one longhand in one block.
const MOST_SETTERS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Builds add selectors to a list, and take some out.
    Partial,
    Pattern,
    Exact,
}

/// How the block's properties compare with the rule's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// It has some that the rule lacks.
    Other,
    Fewer,
    Same,
}

pub struct Candidate<'b> {
    pub block: &'b Block,
    /// The number of its expansion among those that are searched.
    pub origin: usize,
    pub fit: Fit,
    pub queries: Verdict,
    pub shape: Shape,
    /// Of the rule's winners: how many it is known to have, and whether it has another value for any.
    pub agreeing: usize,
    pub has_other_value: bool,
}

/// The declaration of a block that gives a longhand its value.
#[derive(Clone, Copy)]
pub struct Setter<'b> {
    pub declared: &'b Declared,
    pub verdict: Verdict,
    /// No other of the block may be it.
    pub is_alone: bool,
}

/// The answer for one winner.
pub struct Choice<'c, 'b> {
    pub candidate: &'c Candidate<'b>,
    pub is_sure: bool,
}

impl<'b> Candidate<'b> {
    pub fn of(block: &'b Block, origin: usize, wanted: &Wanted<'_>) -> Option<Self> {
        let verdicts = wanted.winners.iter().filter_map(|winner| Some(first_setter(block, winner)?.verdict));
        let verdicts: Vec<_> = verdicts.collect();
        if verdicts.is_empty() {
            return None;
        }
        let queries = match compare_queries(&block.queries, &wanted.rule.queries) {
            _ if block.is_wrapped => Verdict::Unknown,
            // Tailwind puts this around each of its own hover rules.
            Verdict::Differs if block.is_open && wanted.rule.queries == ["(hover: hover)"] => Verdict::Unknown,
            verdict => verdict,
        };
        Some(Self {
            block,
            origin,
            fit: fit(block, wanted)?,
            queries,
            shape: shape(block, wanted),
            agreeing: verdicts.iter().filter(|verdict| **verdict == Verdict::Agrees).count(),
            has_other_value: verdicts.contains(&Verdict::Differs),
        })
    }

    pub fn setter(&self, winner: &Winner<'_>) -> Option<Setter<'b>> {
        first_setter(self.block, winner)
    }

    pub fn verdict(&self, winner: &Winner<'_>) -> Option<Verdict> {
        Some(self.setter(winner)?.verdict)
    }

    pub fn agrees(&self, winner: &Winner<'_>) -> bool {
        self.verdict(winner) == Some(Verdict::Agrees)
    }

    /// One for each line, as when a shorthand is written as longhands.
    pub fn setters(&self, winner: &Winner<'_>) -> Vec<Setter<'b>> {
        let all = winner.longhands.iter().filter_map(|longhand| setter(self.block, winner, longhand));
        let mut all: Vec<_> = all.collect();
        all.dedup_by(|a, b| std::ptr::eq(a.declared, b.declared));
        if all.is_empty() { self.setter(winner).into_iter().collect() } else { all }
    }

    /// Its build is sure to put it on the page under this very selector.
    pub fn is_firm(&self) -> bool {
        self.fit == Fit::Exact && !self.block.is_conditional && !self.block.is_wrapped
    }

    /// It looks like the rule in itself, wherever it stands.
    pub fn is_confirmed(&self) -> bool {
        let has_name =
            self.block.keys.iter().any(|key| key.chars().filter(|letter| letter.is_alphanumeric()).count() > 1);
        let needed = match (self.fit, self.shape) {
            (_, Shape::Other) | (Fit::Partial | Fit::Pattern, Shape::Fewer) => 3,
            (Fit::Pattern, Shape::Same) if !has_name => 2,
            (Fit::Exact, Shape::Fewer) => 2,
            (_, Shape::Same) => 0,
        };
        !self.has_other_value && self.agreeing >= needed
    }
}

/// A class of `@apply` may set more than is known of it. But for a bare tag, the rule may as well be Tailwind's reset.
fn first_setter<'b>(block: &'b Block, winner: &Winner<'_>) -> Option<Setter<'b>> {
    let known = winner.longhands.iter().find_map(|longhand| setter(block, winner, longhand));
    let has_name = block.selector.contains(['.', '#']);
    known.or_else(|| setter(block, winner, "").map(|any| Setter { is_alone: any.is_alone && has_name, ..any }))
}

fn setter<'b>(block: &'b Block, winner: &Winner<'_>, longhand: &str) -> Option<Setter<'b>> {
    let sets = |declared: &&Declared| declared.longhands.iter().any(|name| name == longhand);
    let mut strongest_first: Vec<_> = block.declarations.iter().rev().filter(sets).take(MOST_SETTERS).collect();
    strongest_first.sort_by_key(|declared| !declared.is_important);

    // One that differs may be a fallback that this browser did not understand.
    let mut possible = Vec::new();
    for &declared in &strongest_first {
        let verdict = verdict_on(block, declared, winner);
        if verdict != Verdict::Differs {
            possible.push(Setter { declared, verdict, is_alone: true });
            if !declared.is_conditional && declared.applied.is_none() {
                break;
            }
        }
    }
    let Some(&first) = possible.first() else {
        return Some(Setter { declared: strongest_first.first()?, verdict: Verdict::Differs, is_alone: true });
    };
    let agreeing: Vec<_> = possible.iter().filter(|setter| setter.verdict == Verdict::Agrees).collect();
    let is_same_line = |other: &Setter<'_>| other.declared.place() == first.declared.place();
    Some(match agreeing[..] {
        [&only] => only,
        [&strongest, ..] => Setter { is_alone: false, ..strongest },
        [] => Setter { is_alone: possible.iter().all(is_same_line), ..first },
    })
}

/// The browser merges a shorthand with the longhands that follow it.
fn verdict_on(block: &Block, declared: &Declared, winner: &Winner<'_>) -> Verdict {
    let overlaps = |other: &Declared| {
        other.longhands != declared.longhands && other.longhands.iter().any(|name| declared.longhands.contains(name))
    };
    match compare_declaration(declared, winner.property, winner.value) {
        _ if winner.value.is_empty() => Verdict::Unknown,
        Verdict::Differs if declared.longhands.len() > 1 && block.declarations.iter().any(overlaps) => Verdict::Unknown,
        verdict => verdict,
    }
}

fn fit(block: &Block, wanted: &Wanted<'_>) -> Option<Fit> {
    let is_shown = |pattern: &String| wanted.keys.iter().any(|key| fills(pattern, key));
    let is_written = |key: &String| block.keys.iter().any(|pattern| fills(pattern, key));
    let (all_shown, all_written) = (block.keys.iter().all(is_shown), wanted.keys.iter().all(is_written));
    match (all_shown || wanted.is_shortened, all_written) {
        (true, true) if block.selector.contains(HOLE) => Some(Fit::Pattern),
        (true, true) => Some(Fit::Exact),
        (false, false) => None,
        // With no value to compare, a part of the selector is no evidence.
        _ if block.declarations.iter().all(|declared| declared.applied.is_some()) => None,
        _ => Some(Fit::Partial),
    }
}

fn shape(block: &Block, wanted: &Wanted<'_>) -> Shape {
    let Some(shown) = &wanted.properties else { return Shape::Fewer };
    let is_plain = |name: &&String| !name.starts_with("--");
    // A variable may be `null`, which leaves its declaration out.
    let is_certain = |declared: &&Declared| {
        let may_vanish = declared.value.text.contains("null")
            || declared.value.text.ends_with(HOLE) && declared.written.contains('$');
        !declared.is_conditional && declared.applied.is_none() && !declared.property.starts_with('-') && !may_vanish
    };
    let mut certain = block.declarations.iter().filter(is_certain).flat_map(|declared| declared.longhands.iter());
    let is_written = |name: &String| block.declarations.iter().any(|declared| declared.longhands.contains(name));
    if !certain.all(|name| shown.contains(name)) {
        Shape::Other
    } else if block.is_open || shown.iter().filter(is_plain).all(is_written) {
        Shape::Same
    } else {
        Shape::Fewer
    }
}

/// Whether they all lead to one line, as the rounds of a loop do.
pub fn are_one(candidates: &[&Candidate<'_>], winner: &Winner<'_>) -> bool {
    let mut places = candidates.iter().map(|candidate| Some(candidate.setter(winner)?.declared.place()));
    places.next().is_some_and(|first| places.all(|place| place == first))
}
