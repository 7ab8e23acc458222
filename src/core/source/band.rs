//! Scores the alignments of two sequences, leaving out those that stray too far from the diagonal to be the best.

use std::ops::RangeInclusive;

/// How many more items of one side than of the other an alignment may have passed.
#[derive(Clone, Copy)]
pub struct Band {
    before_ahead: usize,
    after_ahead: usize,
}

impl Band {
    /// It holds every best alignment, read from either end. `likeness` is never above `most`.
    ///
    /// Pairing the starts and the ends gives a score that can be reached. Each step beyond the band costs one pair, so
    /// after a small edit few such steps are left.
    pub fn around_the_best<T>(before: &[T], after: &[T], likeness: impl Fn(&T, &T) -> u32, most: u32) -> Self {
        let pairs = before.len().min(after.len());
        let from_start = before.iter().zip(after).map(|(old, new)| i64::from(likeness(old, new)));
        let ends = before[before.len() - pairs..].iter().zip(&after[after.len() - pairs..]);
        let from_end = ends.map(|(old, new)| i64::from(likeness(old, new)));
        let mut score: i64 = from_end.clone().sum();
        let mut reached = score;
        for (gained, lost) in from_start.zip(from_end) {
            score += gained - lost;
            reached = reached.max(score);
        }
        let slack = pairs - (reached / i64::from(most)) as usize;
        Self { before_ahead: before.len() - pairs + slack, after_ahead: after.len() - pairs + slack }
    }

    /// For each count of leading `after` items, the best score of matching `before` with them in order. Outside the
    /// band it may be too low.
    pub fn scores<T>(self, before: &[T], after: &[T], likeness: impl Fn(&T, &T) -> u32) -> Vec<u32> {
        let mut row = vec![0; after.len() + 1];
        for (passed, old) in (1..).zip(before) {
            let counts = self.counts_beside(passed, after.len());
            let mut diagonal = row[counts.start() - 1];
            for count in counts {
                let matched = diagonal + likeness(old, &after[count - 1]);
                diagonal = row[count];
                row[count] = matched.max(diagonal).max(row[count - 1]);
            }
        }
        row
    }

    fn counts_beside(self, passed: usize, most: usize) -> RangeInclusive<usize> {
        passed.saturating_sub(self.before_ahead).max(1)..=most.min(passed + self.after_ahead)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_band_loses_no_best_alignment() {
        let likeness = |old: &u8, new: &u8| if old == new { 9 } else { u32::from(old % 2 == new % 2) };
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..2000 {
            let before: Vec<u8> = (0..random.usize(1..30)).map(|_| random.u8(..4)).collect();
            let mut after = before.clone();
            for _ in 0..random.usize(..4) {
                let at = random.usize(..=after.len());
                let removed = at..after.len().min(at + random.usize(..3));
                after.splice(removed, (0..random.usize(..3)).map(|_| random.u8(..4)).collect::<Vec<_>>());
            }
            let split = random.usize(..=before.len());
            let best_crossings = |band: Band| {
                let reversed = |items: &[u8]| Vec::from_iter(items.iter().rev().copied());
                let above = band.scores(&before[..split], &after, likeness);
                let below = band.scores(&reversed(&before[split..]), &reversed(&after), likeness);
                let through: Vec<_> = above.iter().zip(below.iter().rev()).map(|(one, other)| one + other).collect();
                let best = through.iter().max().copied();
                (best, (0..through.len()).filter(|&at| Some(through[at]) == best).collect::<Vec<_>>())
            };
            let everything = Band { before_ahead: before.len(), after_ahead: after.len() };
            let band = Band::around_the_best(&before, &after, likeness, 9);
            assert_eq!(best_crossings(band), best_crossings(everything), "{before:?} {after:?} at {split}");
        }
    }
}
