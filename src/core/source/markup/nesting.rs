//! Keeps deeply nested scripts from oxc. Its recursion could overflow the stack, which would end the process, and
//! TypeScript's ambiguities make it backtrack for a time that grows with the square of the depth.

use super::chain;
use crate::core::base::Result;
use crate::core::source::skip::{MAX_DEPTH, Skip};

/// Strings and comments are read as code, so there is a margin for what they leave open.
const MAX_APPARENT_DEPTH: usize = 2 * MAX_DEPTH;
/// The most stack that oxc and its visitor take for each token. Unoptimised frames are larger.
const STACK_PER_TOKEN: usize = if cfg!(debug_assertions) { 8 << 10 } else { 2 << 10 };
/// Bounds the stack that is really used, by what [`seems_too_deep`] does not see.
const MAX_CHAIN: usize = 16 << 10;
const BASE_STACK: usize = 256 << 10;

/// What seems to be open inside the innermost bracket.
#[derive(Default)]
struct Level {
    /// The depth of the bracket itself.
    base: usize,
    tags: usize,
    type_arguments: usize,
    /// Those that take all that follows as their operand, as in `a => b ? c : !d`.
    operators: usize,
}

impl Level {
    fn depth(&self) -> usize {
        self.base + self.tags + self.type_arguments + self.operators
    }
}

/// The depth is only an estimate, so `parse` gets a stack that suffices even if every token opens a level.
/// Stack that stays unused costs no memory.
pub fn with_room_for<T>(script: &str, parse: impl FnOnce() -> Result<T, Skip>) -> Result<T, Skip> {
    let bytes = script.as_bytes();
    let (mut openers, mut tokens, mut in_word) = (0, 0, false);
    for &byte in bytes {
        let is_word = byte.is_ascii_alphanumeric();
        openers += usize::from(matches!(byte, b'(' | b'[' | b'{' | b'<' | b'=' | b'?' | b'!' | b'@'));
        tokens += usize::from((byte != b' ') & !(in_word & is_word));
        in_word = is_word;
    }
    // Each level takes an opener, so a script with few of them needs no closer look.
    if openers > MAX_APPARENT_DEPTH && seems_too_deep(bytes)
        || tokens > MAX_CHAIN && chain::is_longer_than(bytes, MAX_CHAIN)
    {
        return Err(Skip::TooDeep);
    }
    let room = BASE_STACK + tokens * STACK_PER_TOKEN;
    stacker::maybe_grow(room, room, parse)
}

fn seems_too_deep(script: &[u8]) -> bool {
    let (mut level, mut outer) = (Level::default(), Vec::new());
    script.array_windows().any(|&[previous, byte]| {
        match (previous, byte) {
            (_, b'(' | b'[' | b'{') => {
                let inner = Level { base: level.depth() + 1, ..Level::default() };
                outer.push(std::mem::replace(&mut level, inner));
            }
            (_, b')' | b']' | b'}') => level = outer.pop().unwrap_or_default(),
            (_, b';') => level = Level { base: level.base, ..Level::default() },
            (_, b',' | b'\n') => level.operators = 0,
            (_, b'=' | b'?' | b'!' | b'@') => level.operators += 1,
            (_, b'<') if previous.is_ascii_alphanumeric() => level.type_arguments += 1,
            (b'<', b'/') | (b'/', b'>') => (level.tags, level.operators) = (level.tags.saturating_sub(1), 0),
            (b'<', _) if byte.is_ascii_alphabetic() && level.type_arguments == 0 => level.tags += 1,
            (b'=', b'>') => {}
            (_, b'>') => (level.type_arguments, level.operators) = (level.type_arguments.saturating_sub(1), 0),
            _ => {}
        }
        level.depth() > MAX_APPARENT_DEPTH
    })
}
