use std::fmt;
use std::ops::Not;

use serde::Serialize;

use crate::core::base::{Position, with_slashes};

/// Where an element is written. One that is stale may name any path that a page made up.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Source {
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 0, in UTF-16 units.
    pub column: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub component: Option<String>,
    /// The position is as it was captured, and the file no longer confirms it.
    #[serde(skip_serializing_if = "Not::not")]
    pub stale: bool,
}

impl Source {
    pub fn at(file: &str, Position { line, column }: Position, component: Option<&str>) -> Self {
        Self { file: file.to_owned(), line, column, component: component.map(str::to_owned), stale: false }
    }

    /// Reads `file:line:column` from the right, since the file may contain colons.
    pub(super) fn parse(location: &str, component: Option<&str>) -> Option<Self> {
        let mut parts = location.rsplitn(3, ':');
        let column = parts.next()?.parse().ok()?;
        let line = parts.next()?.parse().ok().filter(|&line| line > 0)?;
        let file = with_slashes(parts.next().filter(|file| !file.is_empty())?);
        Some(Self::at(&file, Position { line, column }, component))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.file, self.line, self.column)
    }
}
