//! All that one template can draw, as steps with forks and jumps.

use compact_str::CompactString;

use super::act::{Name, Output};
use super::tag::Tag;
use crate::core::source::dialect::Engine;

/// Of a text, this many letters are compared.
const MAX_LETTERS: usize = 32;

#[derive(Default)]
pub struct Shape {
    /// They run from the first, and the last is a [`Node::Return`].
    pub nodes: Vec<Node>,
    /// Its blocks and macros, each with its node.
    pub definitions: Vec<(Name, usize)>,
    /// Whether it names the layout that it is drawn in. Its first node then wraps all others.
    pub has_layout: bool,
    /// `None` for plain HTML.
    pub engine: Option<Engine>,
}

/// A body follows its node and ends in a [`Node::Return`]. `end` is the node after that.
pub enum Node {
    Open(Box<Tag>),
    Close(CompactString),
    Text(Phrase),
    Value(Box<Output>),
    /// Goes on with the next node, or with that one.
    Fork(usize),
    Jump(usize),
    Include(Name),
    /// `name` is `None` for a helper.
    Wrap {
        name: Option<Name>,
        end: usize,
    },
    Block {
        name: Name,
        end: usize,
    },
    Define {
        end: usize,
    },
    Slot,
    Super(Name),
    Return,
}

pub struct Phrase {
    /// Its first [`letters`].
    pub start: CompactString,
    /// How many it has.
    pub length: usize,
    /// Whether it has tags on both sides.
    pub is_whole: bool,
}

impl Phrase {
    pub fn of(text: &str) -> Option<Self> {
        let all = letters(text);
        let start = all.chars().take(MAX_LETTERS).collect();
        (!all.is_empty()).then(|| Self { start, length: all.chars().count(), is_whole: false })
    }
}

/// A text without what a renderer or a browser may change.
pub fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A path as an include may spell it: `../shared/_card.html.erb` gives `shared/card`.
pub fn template_name(path: &str) -> String {
    let path = path.rsplit("::").next().unwrap_or(path);
    let mut parts: Vec<_> = path.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect();
    if let Some(last) = parts.last_mut() {
        *last = last.trim_start_matches('_').split('.').next().unwrap_or_default();
    }
    parts.join("/").to_lowercase()
}
