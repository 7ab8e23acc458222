//! The files whose lines the tickets quote, so that an edit to one rewrites the tickets that it outdates.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::core::annotation::AnnotationId;
use crate::core::store::Cursor;

/// An edit this shortly before a ticket was written may have come after its lines were read.
const WRITING_TIME: Duration = Duration::from_secs(2);

/// When a file was written, and its size. Nothing when it is gone.
type State = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct QuotedFiles {
    /// It knows the tickets up to here. Another process may have written them.
    pub known_up_to: Option<Cursor>,
    files: HashMap<PathBuf, Quoted>,
    outdated: HashSet<AnnotationId>,
}

struct Quoted {
    state: State,
    by: HashSet<AnnotationId>,
}

impl QuotedFiles {
    pub fn note(&mut self, id: &AnnotationId, ticket: &Path, files: Vec<PathBuf>) {
        let written = state_of(ticket).map(|(written, _)| written);
        for file in files {
            let quoted = self.files.entry(file).or_insert_with_key(|file| Quoted::at(file));
            let is_first = quoted.by.insert(id.clone());
            let times = quoted.state.zip(written);
            if is_first && times.is_some_and(|((edited, _), written)| edited + WRITING_TIME > written) {
                self.outdated.insert(id.clone());
            }
        }
    }

    pub fn forget(&mut self, ids: &HashSet<AnnotationId>) {
        if ids.is_empty() {
            return;
        }
        self.files.retain(|_, quoted| {
            quoted.by.retain(|id| !ids.contains(id));
            !quoted.by.is_empty()
        });
    }

    /// The tickets whose files changed since the last call. It costs one `stat` a file.
    pub fn take_outdated(&mut self) -> HashSet<AnnotationId> {
        for (file, quoted) in &mut self.files {
            let before = std::mem::replace(&mut quoted.state, state_of(file));
            if before != quoted.state {
                self.outdated.extend(quoted.by.iter().cloned());
            }
        }
        std::mem::take(&mut self.outdated)
    }

    /// For those that could not be written.
    pub fn put_back(&mut self, ids: HashSet<AnnotationId>) {
        self.outdated.extend(ids);
    }
}

impl Quoted {
    fn at(file: &Path) -> Self {
        Self { state: state_of(file), by: HashSet::new() }
    }
}

fn state_of(file: &Path) -> State {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
