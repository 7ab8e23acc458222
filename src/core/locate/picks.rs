//! `picks/`: where each annotation's element was, with copies of the files as they were.
//!
//! Losing any of it costs certainty, never an annotation, so nothing here is synced to disk and no failure is an error.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use crate::core::annotation::{Annotation, AnnotationId};
use crate::core::base::{Position, ProjectPath, files};
use crate::core::project::Project;
use crate::core::source::{SourceFile, content_hash};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FoundBy {
    Stamp,
    DebugData,
    /// A library drew the element, and this is where the project uses that library's component.
    CallSite,
    Search,
}

#[derive(Serialize, Deserialize)]
pub struct Pick {
    pub found_by: FoundBy,
    /// Nothing when no match was clear. That stands: later edits can remove a rival, or the element itself.
    pub element: Option<Anchor>,
    pub call_sites: Vec<Site>,
}

/// A place in a file as it was.
#[derive(Serialize, Deserialize)]
pub struct Anchor {
    pub file: ProjectPath,
    /// The hash of the content in which `position` counts.
    pub copy: u64,
    pub position: Position,
    pub component: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Site {
    /// The component that is used there.
    pub component: Option<String>,
    pub file: ProjectPath,
    pub anchor: Option<Anchor>,
}

pub struct Picks {
    project: Project,
    folder: PathBuf,
    removed_any: AtomicBool,
}

impl Picks {
    pub fn new(project: &Project) -> Self {
        let folder = project.state_folder().join("picks");
        Self { project: project.clone(), folder, removed_any: AtomicBool::new(false) }
    }

    pub fn load(&self, annotation: &Annotation) -> Option<Pick> {
        read(&self.pick_file(&annotation.id)).filter(|(of, _)| *of == identity(annotation)).map(|(_, pick)| pick)
    }

    pub fn save(&self, annotation: &Annotation, pick: &Pick) {
        if let Ok(json) = serde_json::to_vec(&(identity(annotation), pick)) {
            self.write(&self.pick_file(&annotation.id), &json);
        }
    }

    pub fn remove(&self, id: &AnnotationId) {
        self.removed_any.fetch_or(fs::remove_file(self.pick_file(id)).is_ok(), Relaxed);
    }

    pub fn copy(&self, hash: u64) -> Option<Vec<u8>> {
        fs::read(self.copy_file(hash)).ok().filter(|content| content_hash(content) == hash)
    }

    pub fn keep_copy(&self, file: &SourceFile, content: impl FnOnce() -> Option<Vec<u8>>) {
        let path = self.copy_file(file.hash);
        let is_whole = path.metadata().is_ok_and(|copy| copy.len() == file.version.size);
        if let Some(content) = (!is_whole).then(content).flatten().filter(|now| content_hash(now) == file.hash) {
            self.write(&path, &content);
        }
    }

    pub fn remove_unused_copies(&self) {
        if !self.removed_any.swap(false, Relaxed) {
            return;
        }
        let (copies, picks): (Vec<_>, Vec<_>) =
            files::entries(&self.folder).partition(|path| files::has_extension(path, "copy"));
        let anchors = picks
            .iter()
            .filter_map(|path| read(path))
            .flat_map(|(_, pick)| pick.call_sites.into_iter().filter_map(|site| site.anchor).chain(pick.element));
        let used: HashSet<_> = anchors.map(|anchor| self.copy_file(anchor.copy)).collect();
        for unused in copies.iter().filter(|copy| !used.contains(*copy)) {
            fs::remove_file(unused).ok();
        }
    }

    fn pick_file(&self, id: &AnnotationId) -> PathBuf {
        self.folder.join(format!("{id}.pick"))
    }

    fn copy_file(&self, hash: u64) -> PathBuf {
        self.folder.join(format!("{hash:016x}.copy"))
    }

    /// Not atomic: half a pick does not parse, and half a copy does not match its hash.
    fn write(&self, path: &Path, content: &[u8]) {
        let make_folder_first = |_| {
            self.project.make_folders().map_err(io::Error::other)?;
            fs::create_dir_all(&self.folder)?;
            fs::write(path, content)
        };
        if let Err(cause) = fs::write(path, content).or_else(make_folder_first) {
            tracing::debug!("cannot write {}: {cause}", path.display());
        }
    }
}

fn read(path: &Path) -> Option<(u64, Pick)> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// An id can come back with another element, and a whole record can be replaced under it.
fn identity(annotation: &Annotation) -> u64 {
    let captured = annotation.captured().identity();
    content_hash(format!("{} {captured:?}", annotation.timestamp).as_bytes())
}
