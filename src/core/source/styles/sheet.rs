//! A piece of style text in a file, and what it styles.

use super::syntax::{Node, Syntax};
use crate::core::base::Position;

pub struct Sheet {
    pub nodes: Vec<Node>,
    pub syntax: Syntax,
    pub owner: Owner,
    /// The names in a script that it builds on.
    pub mentions: Vec<String>,
    /// Of an `sx` prop: its keys.
    pub keys: Vec<String>,
}

impl Sheet {
    pub fn new(nodes: Vec<Node>, syntax: Syntax, owner: Owner) -> Self {
        Self { nodes, syntax, owner, mentions: Vec::new(), keys: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Owner {
    /// Its selectors say what it styles. `local` when a build keeps them to one component.
    Page { local: bool },
    /// Global styles of a CSS-in-JS library.
    Global,
    /// An attribute of the tag that begins here.
    Tag(Position, Attribute),
    /// A styled component, or a constant that holds styles. The name may be empty.
    Named(String),
    /// What a theme overrides in a part of a library's component, such as `MuiCard-root`.
    Theme(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attribute {
    Style,
    Sx,
    Css,
}

/// A value in Tailwind's configuration.
pub struct ThemeValue {
    /// Such as `colors`.
    pub section: String,
    /// The keys below that.
    pub path: Vec<String>,
    pub value: String,
    pub line: u32,
}
