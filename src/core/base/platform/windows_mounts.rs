//! Which folders come from another system, on Windows.

use std::path::{Component, Path, Prefix};

/// The kind of mount, if this existing folder is on one that another system can write to as well.
///
/// A real path names the share behind a mapped drive, and WSL's own disk is a share too.
pub fn shared_mount(folder: &Path) -> Option<String> {
    let Some(Component::Prefix(start)) = folder.components().next() else { return None };
    matches!(start.kind(), Prefix::UNC(..) | Prefix::VerbatimUNC(..)).then(|| "a network share".to_owned())
}
