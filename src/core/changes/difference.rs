//! The files that differ between two snapshots.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::lines::{self, Compared};
use super::name::Name;
use super::objects::Objects;
use super::snapshot::{Snapshot, State};
use crate::core::base::Result;

/// With more pairs of a deleted and an added file than this, only one with the very same content counts as renamed.
const MAX_RENAME_PAIRS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub name: Name,
    pub state: State,
}

/// It has at least one side.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FileChange {
    pub before: Option<Side>,
    pub after: Option<Side>,
    pub added: usize,
    pub removed: usize,
}

/// Where the contents of a change are read.
#[derive(Clone, Copy)]
pub struct Contents<'a> {
    pub objects: &'a Objects,
    pub root: &'a Path,
}

impl Contents<'_> {
    /// No file, and one that is too large, read as empty.
    pub fn of(self, side: Option<&Side>) -> Result<Vec<u8>> {
        side.filter(|side| !side.state.is_large)
            .map_or(Ok(Vec::new()), |side| self.objects.read(&side.state.id, self.root))
    }
}

impl FileChange {
    pub fn new(before: Option<Side>, after: Option<Side>) -> Self {
        Self { before, after, added: 0, removed: 0 }
    }

    pub fn reversed(&self) -> Self {
        Self::new(self.after.clone(), self.before.clone())
    }

    pub fn sides(&self) -> impl DoubleEndedIterator<Item = &Side> {
        self.before.iter().chain(&self.after)
    }

    pub fn names(&self) -> impl DoubleEndedIterator<Item = &Name> {
        self.sides().map(|side| &side.name)
    }

    /// The name that it has now, or had last.
    pub fn file(&self) -> String {
        self.names().next_back().map(ToString::to_string).unwrap_or_default()
    }

    pub fn is_large(&self) -> bool {
        self.sides().any(|side| side.state.is_large)
    }

    pub fn is_renamed(&self) -> bool {
        self.names().next() != self.names().next_back()
    }

    pub fn texts(&self, contents: Contents<'_>) -> Result<[Vec<u8>; 2]> {
        Ok([contents.of(self.before.as_ref())?, contents.of(self.after.as_ref())?])
    }

    /// Counts its lines, and copies both sides, since git may later drop what only its index held.
    pub fn complete(mut self, contents: Contents<'_>) -> Result<Self> {
        if self.is_large() {
            return Ok(self);
        }
        let [old, new] = self.texts(contents)?;
        for (side, content) in [(&self.before, &old), (&self.after, &new)] {
            side.iter().try_for_each(|side| contents.objects.keep(&side.state.id, content))?;
        }
        if !lines::is_binary(&old) && !lines::is_binary(&new) {
            (self.added, self.removed) = Compared::of(&old, &new).counts();
        }
        Ok(self)
    }
}

/// With `only`, just those files and folders. A rename counts if either name is among them.
pub fn between(
    before: &Snapshot,
    after: &Snapshot,
    only: Option<&[Name]>,
    contents: Contents<'_>,
) -> Result<Vec<FileChange>> {
    let side = |snapshot: &Snapshot, name: &Name| {
        snapshot.files.get(name).map(|entry| Side { name: name.clone(), state: entry.state.clone() })
    };
    let (mut changes, mut deleted) = (Vec::new(), Vec::new());
    for (name, old) in &before.files {
        match after.files.get(name) {
            Some(new) if new.state.is_like(&old.state) => {}
            Some(_) => changes.push(FileChange::new(side(before, name), side(after, name))),
            // One that is ignored by now would be among the files, if it were still there.
            None if after.unread.contains(name) => {}
            None => deleted.extend(side(before, name)),
        }
    }
    let new_names = after.files.keys().filter(|name| !before.files.contains_key(name) && !before.has_skipped(name));
    changes.extend(pair_up(deleted, new_names.filter_map(|name| side(after, name)).collect(), contents)?);

    let is_named = |name: &Name| only.is_none_or(|only| only.iter().any(|named| name.is_within(named)));
    changes.retain(|change| change.names().any(is_named));
    changes.sort_by_cached_key(FileChange::file);
    changes.into_iter().map(|change| change.complete(contents)).collect()
}

fn pair_up(deleted: Vec<Side>, mut added: Vec<Side>, contents: Contents<'_>) -> Result<Vec<FileChange>> {
    let may_compare = deleted.len() * added.len() <= MAX_RENAME_PAIRS;
    let mut changes = Vec::new();
    for old in deleted {
        let mut successor = added.iter().position(|new| new.state.is_like(&old.state));
        if successor.is_none() && may_compare {
            successor = most_alike(&old, &added, contents)?;
        }
        changes.push(FileChange::new(Some(old), successor.map(|at| added.swap_remove(at))));
    }
    changes.extend(added.into_iter().map(|new| FileChange::new(None, Some(new))));
    Ok(changes)
}

/// The one that keeps most of the old file's lines, if more than half of both texts are the same.
fn most_alike(old: &Side, added: &[Side], contents: Contents<'_>) -> Result<Option<usize>> {
    let old_text = contents.of(Some(old))?;
    let mut best = None;
    for (at, new) in added.iter().enumerate().filter(|(_, new)| new.state.git_mode() == old.state.git_mode()) {
        let new_text = contents.of(Some(new))?;
        let compared = Compared::of(&old_text, &new_text);
        let kept = compared.old.len() - compared.counts().1;
        if 2 * kept > compared.old.len().max(compared.new.len()) {
            best = best.max(Some((kept, at)));
        }
    }
    Ok(best.map(|(_, at)| at))
}
