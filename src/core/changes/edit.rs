//! An edit that remarq makes itself. Its change is known exactly, so it needs no snapshot and no repository.

use super::difference::{Contents, FileChange, Side};
use super::name::Name;
use super::snapshot::State;
use super::{objects, writing};
use crate::core::base::{Error, ErrorKind, ProjectPath, Result};

pub struct Edit<'a> {
    pub file: &'a ProjectPath,
    pub before: &'a [u8],
    pub after: &'a [u8],
}

impl Edit<'_> {
    /// Keeps both contents, for the diff and for an undo.
    pub(super) fn prepare(&self, contents: Contents<'_>) -> Result<FileChange> {
        let now = writing::current(&Name::new(self.file.as_bytes()), contents.root)?;
        let (before, _) = now.filter(|(_, content)| content == self.before).ok_or_else(|| overtaken(self.file))?;
        let after = Side { state: State { id: objects::id_of(self.after), ..before.state.clone() }, ..before.clone() };
        contents.objects.keep_durably(self.before)?;
        contents.objects.keep(&after.state.id, self.after)?;
        FileChange::new(Some(before), Some(after)).complete(contents)
    }
}

/// All of them, or none.
pub(super) fn write(changes: &[FileChange], contents: Contents<'_>) -> Result<()> {
    match writing::take(changes, contents) {
        Ok(changed) => changed.first().map_or(Ok(()), |file| Err(overtaken(file))),
        Err(error) => {
            writing::take(&changes.iter().map(FileChange::reversed).collect::<Vec<_>>(), contents).and(Err(error))
        }
    }
}

fn overtaken(file: &str) -> Error {
    Error::new(ErrorKind::Conflict, format!("{file} has changed since"))
}
