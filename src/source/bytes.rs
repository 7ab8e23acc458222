//! Passes over a whole file, written so that the compiler can vectorise them.

/// Each byte but the first, after the one before it.
pub fn pairs(text: &[u8]) -> impl Iterator<Item = (u8, u8)> {
    text.iter().copied().zip(text.get(1..).unwrap_or_default().iter().copied())
}

/// Fast only if `holds` has no branch. Counts that fit a byte let a vector hold the most of them.
pub fn count_pairs(text: &[u8], holds: impl Fn(u8, u8) -> bool) -> usize {
    const CHUNK: usize = 128;
    let count_from = |start: usize| {
        let chunk = &text[start..text.len().min(start + CHUNK + 1)];
        usize::from(pairs(chunk).map(|(previous, byte)| u8::from(holds(previous, byte))).sum::<u8>())
    };
    (0..text.len()).step_by(CHUNK).map(count_from).sum()
}
