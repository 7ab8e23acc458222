//! Texts compared and merged as git does it: by lines of bytes that end at a line feed.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices_deadline};

/// Past it a difference is still right, only longer than it need be.
const PATIENCE: Duration = Duration::from_millis(500);

pub fn is_binary(content: &[u8]) -> bool {
    content.iter().take(8_000).any(|&byte| byte == 0)
}

pub struct Compared<'a> {
    pub old: Vec<&'a [u8]>,
    pub new: Vec<&'a [u8]>,
    pub steps: Vec<DiffOp>,
}

impl<'a> Compared<'a> {
    pub fn of(old: &'a [u8], new: &'a [u8]) -> Self {
        let [old, new] = [old, new].map(|text| text.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
        let steps = capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(Instant::now() + PATIENCE));
        Self { old, new, steps }
    }

    /// Lines added, and lines removed.
    pub fn counts(&self) -> (usize, usize) {
        self.edits().fold((0, 0), |(added, removed), (range, lines)| (added + lines.len(), removed + range.len()))
    }

    /// Old lines, and what takes their place.
    fn edits(&self) -> impl Iterator<Item = (Range<usize>, &[&'a [u8]])> {
        // Counted here, since an insertion's own place in the old text is not kept exact.
        let mut at = 0;
        self.steps.iter().filter_map(move |step| {
            let range = at..at + step.old_range().len();
            at = range.end;
            (step.tag() != DiffTag::Equal).then(|| (range, &self.new[step.new_range()]))
        })
    }
}

/// `base` with the edits of both. Nothing where they overlap.
pub fn merge(base: &[u8], first: &[u8], second: &[u8]) -> Option<Vec<u8>> {
    let (first, second) = (Compared::of(base, first), Compared::of(base, second));
    let mut edits: Vec<_> = first.edits().chain(second.edits()).collect();
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    edits.dedup();

    let mut merged: Vec<&[u8]> = Vec::new();
    let mut last: Option<&Range<usize>> = None;
    for (range, lines) in &edits {
        let done = last.map_or(0, |last| last.end);
        // Two insertions at one place have no order.
        if range.start < done || last == Some(range) {
            return None;
        }
        merged.extend(&first.old[done..range.start]);
        merged.extend(*lines);
        last = Some(range);
    }
    merged.extend(&first.old[last.map_or(0, |last| last.end)..]);
    merged.iter().rev().skip(1).all(|line| line.ends_with(b"\n")).then(|| merged.concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_merge_unless_they_overlap() {
        let merged = |first: &str, second: &str| {
            merge(b"a\nb\nc\n", first.as_bytes(), second.as_bytes()).map(|text| String::from_utf8(text).unwrap())
        };
        assert_eq!(merged("A\nb\nc\n", "a\nB\nc\n").as_deref(), Some("A\nB\nc\n"), "neighbours");
        assert_eq!(merged("a\nc\n", "a\nc\nd\n").as_deref(), Some("a\nc\nd\n"), "one edit made twice");
        assert_eq!(merged("a\nB\nc\n", "a\nbb\nc\n"), None);
        assert_eq!(merged("a\nx\nb\nc\n", "a\ny\nb\nc\n"), None, "two insertions");
        assert_eq!(merged("a\nb\nc", "a\nb\nc\nd\n"), None, "it would join two lines");
    }
}
