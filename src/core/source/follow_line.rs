//! Which line of an edited file is the one that held a declaration or a string.

use std::time::Duration;

use similar::{Algorithm, DiffOp, DiffTag, TextDiff};

use crate::core::base::only;

/// Past this the diff is coarser, and more lines count as gone.
const PATIENCE: Duration = Duration::from_millis(200);
/// How much of a line must remain for it to count as edited, where nothing else says which it became.
const LEAST_LIKENESS: f32 = 0.6;
/// A longer line is generated, and too costly to compare.
const MAX_COMPARED: usize = 500;

/// Two versions of one file, aligned. Indentation does not count.
pub struct Alignment {
    before: Vec<String>,
    after: Vec<String>,
    steps: Vec<DiffOp>,
}

impl Alignment {
    pub fn of(before: &[String], after: &[String]) -> Self {
        let [before, after] =
            [before, after].map(|lines| Vec::from_iter(lines.iter().map(|line| line.trim().to_owned())));
        let [old, new] = [&before, &after].map(|lines| Vec::from_iter(lines.iter().map(String::as_str)));
        let steps = TextDiff::configure()
            .algorithm(Algorithm::Patience)
            .timeout(PATIENCE)
            .diff_slices(&old, &new)
            .ops()
            .to_vec();
        Self { before, after, steps }
    }

    /// Lines count from 1. `None` when it is gone, or could be one of several.
    pub fn follow(&self, line: u32) -> Option<u32> {
        let index = (line as usize).checked_sub(1)?;
        let (tag, old, new) = self.steps.iter().map(DiffOp::as_tag_tuple).find(|(_, old, _)| old.contains(&index))?;
        let found = match tag {
            DiffTag::Equal => new.start + index - old.start,
            _ => match edited(&self.before[old.clone()], index - old.start, &self.after[new.clone()]) {
                Some(offset) => new.start + offset,
                None => self.moved(index)?,
            },
        };
        (!self.changed_block(index, found)).then_some(found as u32 + 1)
    }

    /// The same declaration in another rule is another declaration, though a diff may pair the two.
    fn changed_block(&self, index: usize, found: usize) -> bool {
        let heads = block_head(&self.before[..index]).zip(block_head(&self.after[..found]));
        let is_still_there = |head| self.after.contains(head);
        name_in(&self.before[index]).is_some() && heads.is_some_and(|(was, is)| was != is && is_still_there(was))
    }

    /// A line that is one of a kind is found wherever it went, if the line above it went along.
    fn moved(&self, index: usize) -> Option<usize> {
        let pair = self.before.get(index.checked_sub(1)?..=index)?;
        let sole_place = |lines: &[String]| only((1..lines.len()).filter(|&at| lines[at - 1..=at] == *pair));
        sole_place(&self.before).and(sole_place(&self.after))
    }
}

/// Which of the lines that replaced `old` is its line at `offset`.
fn edited(old: &[String], offset: usize, new: &[String]) -> Option<usize> {
    let line = &old[offset];
    let sole = |lines: &[String], is_it: &dyn Fn(&str) -> bool| only((0..lines.len()).filter(|&at| is_it(&lines[at])));
    let by = |is_it: &dyn Fn(&str) -> bool| sole(old, is_it).and(sole(new, is_it));
    let has_its_name = |other: &str| name_in(line).is_some() && name_in(other) == name_in(line);
    let is_like_it = |other: &str| {
        line.len().max(other.len()) <= MAX_COMPARED
            && TextDiff::from_chars(line.as_str(), other).ratio() >= LEAST_LIKENESS
    };
    let has_another_name = |at: &usize| name_in(line).zip(name_in(&new[*at])).is_some_and(|(was, is)| was != is);
    let took_its_place = || (old.len() == 1 && new.len() == 1).then_some(0);
    let is_small = old.len() + new.len() <= MAX_COMPARED;
    let by_likeness = || is_small.then(|| by(&is_like_it)).flatten();
    by(&has_its_name).or_else(|| took_its_place().or_else(by_likeness).filter(|at| !has_another_name(at)))
}

/// The line that opens the innermost block which is open after these.
fn block_head(lines: &[String]) -> Option<&String> {
    let mut depth = 0;
    lines.iter().rfind(|line| {
        depth += line.matches('}').count() as isize - line.matches('{').count() as isize;
        depth < 0
    })
}

/// The property or key that a line gives a value.
fn name_in(line: &str) -> Option<&str> {
    let name = line.split_once([':', '='])?.0.trim();
    (!name.contains([' ', '<'])).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn follow(before: &str, line: u32, after: &str) -> Option<u32> {
        let [before, after] = [before, after].map(|text| Vec::from_iter(text.split('|').map(str::to_owned)));
        Alignment::of(&before, &after).follow(line)
    }

    const RULE: &str = ".a {|color: red;|margin: 0;|}";

    #[test]
    fn a_line_is_followed_through_edits() {
        assert_eq!(follow(RULE, 2, ".b {|color: red;|}|.a {|  color: red;|margin: 0;|}"), Some(5));
        assert_eq!(follow(RULE, 2, ".a {|padding: 0;|color: var(--brand);|margin: 1px;|}"), Some(3));
        assert_eq!(follow("<p>|Buy now|</p>", 2, "|<p>|Order today|</p>"), Some(3));
        assert_eq!(follow("a|.a {|color: red;|}|b|c|d|e|f", 3, "a|b|c|d|e|f|.a {|color: red;|}"), Some(8));
    }

    #[test]
    fn a_line_that_is_gone_has_no_successor() {
        assert_eq!(follow(RULE, 2, ".a {|margin: 0;|}"), None);
        assert_eq!(follow(RULE, 2, ".a {|background-color: red;|margin: 0;|}"), None);
        assert_eq!(follow(RULE, 2, ".a {|margin: 0;|}|.b {|color: red;|}"), None);
        assert_eq!(follow("{|\"buy\": \"Buy\",|}", 2, "{|\"sell\": \"Sell\",|}"), None);
    }
}
