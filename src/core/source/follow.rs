//! Which element of an edited file is the one that was picked.
//!
//! The two versions are compared element by element, so reformatting moves nothing. A diff would give one alignment;
//! here all are scored, and when two are equally good, as with an identical sibling next to it, there is no answer.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, DiffTag};

use super::band::Band;
use super::markup::Element;
use crate::core::base::only;

/// The most pairs of elements that are compared.
const MAX_PAIRS: usize = 16_000_000;
/// In a file with more, only this many elements on each side of the picked one are scored.
const NEIGHBOURS: usize = 300;
/// Past this the diff that finds those is coarser, and more elements count as gone.
const PATIENCE: Duration = Duration::from_secs(2);
/// One unchanged element outweighs many that are merely alike.
const UNCHANGED: u32 = 200;

#[derive(Clone, Copy, Default)]
struct Traits {
    tag: u64,
    component: u64,
    opening: u32,
    content: u32,
    /// Everything from its start tag to its end tag.
    whole: u64,
    parent_opening: u32,
    parent_whole: u64,
}

impl Traits {
    fn is_unchanged_in(&self, other: &Self) -> bool {
        (self.opening, self.content) == (other.opening, other.content)
    }

    /// Zero when they cannot be one element.
    fn likeness(&self, other: &Self) -> u32 {
        let same_content = self.content == other.content;
        if self.tag != other.tag {
            return u32::from(same_content && self.content != 0);
        }
        let evidence = [
            (self.is_unchanged_in(other), UNCHANGED),
            (self.opening == other.opening, 3),
            (same_content, 3),
            (self.whole == other.whole, 2),
            (self.component == other.component, 2),
            (self.parent_opening == other.parent_opening, 1),
            (self.parent_whole == other.parent_whole, 1),
        ];
        1 + evidence.iter().map(|&(holds, worth)| u32::from(holds) * worth).sum::<u32>()
    }
}

/// The index in `after` of `before[picked]`, or of what took its place.
pub fn follow(before: &[Element], picked: usize, after: &[Element]) -> Option<usize> {
    let (before, after) = (traits(before), traits(after));
    let target = before[picked];
    let sole_copy = |all: &[Traits]| only((0..all.len()).filter(|&at| all[at].whole == target.whole));
    // One of a kind is found wherever it moved.
    if let Some(found) = sole_copy(&before).and(sole_copy(&after)) {
        return Some(found);
    }
    let found = match before.len() * after.len() {
        ..=MAX_PAIRS => sole_best(&before, picked, &after)?,
        _ => sole_best_from_both_ends(&before, picked, &after)?,
    };
    let now = after[found];
    let is_new = before.iter().all(|other| other.whole != now.whole);
    let is_edited_version =
        target.opening == now.opening || target.content == now.content || before.len() == after.len();
    (target.whole == now.whole || is_new && is_edited_version).then_some(found)
}

/// Where the best alignments put the picked element, if they agree.
fn sole_best(before: &[Traits], picked: usize, after: &[Traits]) -> Option<usize> {
    let most = before[picked].likeness(&before[picked]);
    let band = Band::around_the_best(before, after, Traits::likeness, most);
    let above = band.scores(&before[..picked], after, Traits::likeness);
    let mut below = band.scores(&reversed(&before[picked + 1..]), &reversed(after), Traits::likeness);
    below.reverse();
    let if_gone = above.iter().zip(&below).map(|(above, below)| above + below).max()?;
    let if_at = |at: usize| above[at] + before[picked].likeness(&after[at]) + below[at + 1];
    let found = (0..after.len()).max_by_key(|&at| if_at(at))?;
    let is_sole = (0..after.len()).all(|at| at == found || if_at(at) < if_at(found));
    (if_at(found) > if_gone && is_sole).then_some(found)
}

/// In a run of identical elements a diff puts a new one last. Read backwards it puts it first, which shows the doubt.
fn sole_best_from_both_ends(before: &[Traits], picked: usize, after: &[Traits]) -> Option<usize> {
    let forwards = sole_best_nearby(before, picked, after)?;
    let backwards = sole_best_nearby(&reversed(before), before.len() - 1 - picked, &reversed(after))?;
    (forwards + backwards == after.len() - 1).then_some(forwards)
}

fn sole_best_nearby(before: &[Traits], picked: usize, after: &[Traits]) -> Option<usize> {
    let keys = |all: &[Traits]| Vec::from_iter(all.iter().map(|one| (one.opening, one.content)));
    let deadline = Some(Instant::now() + PATIENCE);
    let steps = similar::capture_diff_slices_deadline(Algorithm::Myers, &keys(before), &keys(after), deadline);
    let old = picked.saturating_sub(NEIGHBOURS)..before.len().min(picked + 1 + NEIGHBOURS);
    let new = counterpart(&steps, old.start)?.start..counterpart(&steps, old.end - 1)?.end;
    if old.len() * new.len() > MAX_PAIRS {
        return None;
    }
    let found = sole_best(&before[old.clone()], picked - old.start, after.get(new.clone())?)?;
    Some(new.start + found)
}

/// The elements that stand where the one at `index` stood.
fn counterpart(steps: &[DiffOp], index: usize) -> Option<Range<usize>> {
    let (tag, old, new) = steps.iter().map(DiffOp::as_tag_tuple).find(|(_, old, _)| old.contains(&index))?;
    let unchanged = new.start + index - old.start;
    Some(if tag == DiffTag::Equal { unchanged..unchanged + 1 } else { new })
}

fn reversed(all: &[Traits]) -> Vec<Traits> {
    all.iter().rev().copied().collect()
}

fn traits(elements: &[Element]) -> Vec<Traits> {
    let mut parents = Vec::with_capacity(elements.len());
    let mut open: Vec<usize> = Vec::new();
    for (index, element) in elements.iter().enumerate() {
        while open.pop_if(|outer| elements[*outer].end <= element.start).is_some() {}
        parents.push(open.last().copied());
        open.push(index);
    }

    let own = |Element { tag, component, opening, content, .. }: &Element| Traits {
        tag: hash(tag),
        component: hash(component),
        opening: *opening,
        content: *content,
        whole: hash((opening, content)),
        ..Traits::default()
    };
    let mut all: Vec<_> = elements.iter().map(own).collect();
    let children = || parents.iter().enumerate().filter_map(|(child, parent)| Some((child, (*parent)?)));
    for (child, parent) in children().rev() {
        all[parent].whole = hash((all[parent].whole, all[child].whole));
    }
    for (child, parent) in children() {
        (all[child].parent_opening, all[child].parent_whole) = (all[parent].opening, all[parent].whole);
    }
    all
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
