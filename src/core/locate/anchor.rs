use serde::{Deserialize, Serialize};

use crate::core::base::{Position, ProjectPath};
use crate::core::source::Indexed;

/// A place in a file as it was. It is followed by element, or by line for declarations and strings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    pub file: ProjectPath,
    /// The hash of the content in which `position` counts.
    pub copy: u64,
    pub position: Position,
    pub component: Option<String>,
}

impl Anchor {
    pub fn on_line<T>(file: &Indexed<T>, line: u32) -> Self {
        Self { file: file.path.clone(), copy: file.hash, position: Position { line, column: 0 }, component: None }
    }
}
