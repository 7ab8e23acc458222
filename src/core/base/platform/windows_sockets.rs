//! Which processes listen, on Windows.

use std::path::Path;

use super::listening::Listening;

/// Windows does not tell another process's working folder, so no socket is known to be a project's.
pub fn listening_in(_folder: &Path) -> Vec<Listening> {
    Vec::new()
}
