//! Keeps a recursive parser from overflowing the stack, which would end the process.

use super::Skip;

/// Counted without regard to strings and comments, so it is far above anything that real code reaches.
const MAX_APPARENT_DEPTH: usize = 4096;
/// The most stack that oxc and its visitor take for each token. Unoptimised frames are larger.
const STACK_PER_TOKEN: usize = if cfg!(debug_assertions) { 8 << 10 } else { 2 << 10 };
const BASE_STACK: usize = 256 << 10;

/// Runs `parse` on a stack that suffices even if every token opens a level. Stack that stays unused costs no memory.
pub fn with_room_for<T>(script: &str, parse: impl FnOnce() -> Result<T, Skip>) -> Result<T, Skip> {
    let (mut tokens, mut depth) = (0_usize, 0_usize);
    for pair in script.as_bytes().windows(2) {
        let (previous, byte) = (pair[0], pair[1]);
        let continues_word = previous.is_ascii_alphanumeric() && byte.is_ascii_alphanumeric();
        tokens += usize::from(!continues_word && !byte.is_ascii_whitespace());
        match (previous, byte) {
            (_, b'(' | b'[' | b'{') | (b'>' | b' ' | b'\t' | b'\n', b'<') => depth += 1,
            (_, b')' | b']' | b'}') | (b'/', b'>') => depth = depth.saturating_sub(1),
            (b'<', b'/') => depth = depth.saturating_sub(2),
            _ => {}
        }
        if depth > MAX_APPARENT_DEPTH {
            return Err(Skip::TooDeep);
        }
    }
    let room = BASE_STACK + tokens * STACK_PER_TOKEN;
    stacker::maybe_grow(room, room, parse)
}
