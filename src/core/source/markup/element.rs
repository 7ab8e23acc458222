//! One tag in a source file, as the manifest keeps it.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use compact_str::CompactString;
use serde::{Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::core::base::{Position, Result};

pub const STAMP_ATTRIBUTE: &str = "data-remarq-source";
/// Stamps the use of a Vue component. Vue reserves the name, so it reaches neither props, nor `$attrs`, nor the DOM.
pub const USE_STAMP_ATTRIBUTE: &str = "ref_key";

#[derive(Clone, Debug)]
pub struct Element {
    pub id: ElementId,
    pub tag: CompactString,
    pub kind: Kind,
    /// The component whose code holds it.
    pub component: Option<Arc<str>>,
    pub start: Position,
    pub end: Position,
    /// What the source spells out about it, for finding it without a stamp.
    pub marks: Box<[Mark]>,
    /// A hash of the start tag, white space aside.
    pub opening: u32,
    /// The bytes of the start tag.
    pub opening_span: Range<u32>,
    /// A hash of what stands between its tags, white space and child elements aside.
    pub content: u32,
    /// The byte offset at which its stamp belongs, if it takes one.
    pub stamp_at: Option<u32>,
}

impl Element {
    /// Its start tag as written. `text` is that of its file.
    pub fn opening_tag<'a>(&self, text: &'a [u8]) -> Cow<'a, str> {
        let Range { start, end } = self.opening_span;
        String::from_utf8_lossy(text.get(start as usize..end as usize).unwrap_or_default())
    }

    /// Whether another of its file is written between its tags.
    pub fn encloses(&self, inner: &Self) -> bool {
        self.start < inner.start && inner.end <= self.end
    }

    /// Whether only their order tells their ids apart.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.opening == other.opening && self.marks == other.marks && self.component == other.component
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Dom,
    /// A place where a component is used.
    Usage,
    /// Neither, such as `<slot>` or a 3D renderer's `<mesh>`.
    Other,
}

/// The `data-ds` value. It depends on the file and on what the element says, never on its line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ElementId([u8; 8]);

impl ElementId {
    const ALPHABET: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

    pub(super) fn from_hash(mut hash: u64) -> Self {
        let base = Self::ALPHABET.len() as u64;
        Self(std::array::from_fn(|_| {
            let digit = Self::ALPHABET[(hash % base) as usize];
            hash /= base;
            digit
        }))
    }

    pub fn parse(text: &str) -> Option<Self> {
        text.as_bytes().try_into().ok().map(Self)
    }
}

impl fmt::Display for ElementId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&String::from_utf8_lossy(&self.0))
    }
}

impl Serialize for ElementId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A hashed literal. Four bytes each keep the manifest of a large project small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clue {
    TestId,
    Id,
    Label,
    Class,
    Word,
}

impl Mark {
    const CLUE_BITS: u32 = 3;

    pub fn new(clue: Clue, literal: &str) -> Self {
        Self((xxh3_64_with_seed(literal.as_bytes(), 0) as u32) << Self::CLUE_BITS | clue as u32)
    }

    pub fn is(self, clue: Clue) -> bool {
        self.0 & ((1 << Self::CLUE_BITS) - 1) == clue as u32
    }

    pub(super) fn mixed_into(self, hash: u64) -> u64 {
        xxh3_64_with_seed(&self.0.to_le_bytes(), hash)
    }

    /// The words of a text, without character references, which a page shows as something else.
    pub fn words(text: &str) -> impl Iterator<Item = Self> {
        let is_reference = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'#');
        let pieces = text.split('&').enumerate().map(move |(index, piece)| match piece.split_once(';') {
            Some((name, rest)) if index > 0 && is_reference(name) => rest,
            _ => piece,
        });
        let words = pieces.flat_map(|piece| piece.split(|c: char| !c.is_alphanumeric()));
        words.filter(|word| !word.is_empty()).map(|word| Self::new(Clue::Word, word))
    }
}
