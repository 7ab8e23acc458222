//! `picks/`: where each annotation's element and origins were, with copies of the files as they were.
//!
//! Losing any of it costs certainty, never an annotation, so nothing here is synced to disk and no failure is an error.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::anchor::Anchor;
use crate::core::annotation::{Annotation, AnnotationId};
use crate::core::base::{ProjectPath, files};
use crate::core::project::Project;
use crate::core::source::{Tree, content_hash};

/// The extensions of one annotation's files.
const PICK: &str = "pick";
const SCENE: &str = "scene";
const ORIGINS: &str = "origins";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FoundBy {
    Stamp,
    DebugData,
    /// A library drew the element, and this is where the project uses that library's component.
    CallSite,
    /// The page around it was matched with the project's templates.
    Template,
    Search,
}

#[derive(Serialize, Deserialize)]
pub struct Pick {
    pub found_by: FoundBy,
    /// Nothing when no match was clear. That stands: later edits can remove a rival, or the element itself.
    pub element: Option<Anchor>,
    pub call_sites: Vec<Site>,
    /// The page showed it from a file that only has the name of one of the project's.
    #[serde(default)]
    pub is_foreign: bool,
}

impl Pick {
    pub const FOREIGN: Self =
        Self { found_by: FoundBy::Search, element: None, call_sites: Vec::new(), is_foreign: true };

    pub fn anchors(&self) -> impl Iterator<Item = &Anchor> {
        self.element.iter().chain(self.call_sites.iter().filter_map(|site| site.anchor.as_ref()))
    }
}

/// What else only the moment of the comment can tell.
#[derive(Default, Serialize, Deserialize)]
pub struct Scene {
    /// For a client whose record is kept as sent, and so has none.
    pub branch: Option<String>,
    /// One for each further element.
    pub further: Vec<Option<Pick>>,
}

#[derive(Serialize, Deserialize)]
pub struct Site {
    /// The component that is used there.
    pub component: Option<String>,
    pub file: ProjectPath,
    pub anchor: Option<Anchor>,
}

#[derive(Serialize, Deserialize)]
struct KeptOrigins<T> {
    of: u64,
    copies: HashSet<u64>,
    origins: T,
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
        read_for(annotation, &self.file(&annotation.id, PICK))
    }

    pub fn save(&self, annotation: &Annotation, pick: &Pick) {
        self.write_json(&self.file(&annotation.id, PICK), &(identity(annotation), pick));
    }

    pub fn load_scene(&self, annotation: &Annotation) -> Scene {
        read_for(annotation, &self.file(&annotation.id, SCENE)).unwrap_or_default()
    }

    pub fn save_scene(&self, annotation: &Annotation, scene: &Scene) {
        self.write_json(&self.file(&annotation.id, SCENE), &(identity(annotation), scene));
    }

    pub fn load_origins<T: DeserializeOwned>(&self, annotation: &Annotation) -> Option<T> {
        let kept: KeptOrigins<T> = read(&self.file(&annotation.id, ORIGINS))?;
        (kept.of == identity(annotation)).then_some(kept.origins)
    }

    /// `copies` are those that its anchors count in.
    pub fn save_origins(&self, annotation: &Annotation, copies: HashSet<u64>, origins: &impl Serialize) {
        self.write_json(
            &self.file(&annotation.id, ORIGINS),
            &KeptOrigins { of: identity(annotation), copies, origins },
        );
    }

    pub fn remove(&self, id: &AnnotationId) {
        for extension in [ORIGINS, SCENE, PICK] {
            self.removed_any.fetch_or(fs::remove_file(self.file(id, extension)).is_ok(), Relaxed);
        }
    }

    pub fn copy(&self, hash: u64) -> Option<Vec<u8>> {
        fs::read(self.copy_file(hash)).ok().filter(|content| content_hash(content) == hash)
    }

    /// Says whether the content that the anchor counts in is kept. It is not if the file has changed since.
    pub fn keep_copy(&self, anchor: &Anchor, tree: &Tree) -> bool {
        let path = self.copy_file(anchor.copy);
        let size = tree.version(&anchor.file).map(|version| version.size);
        if path.metadata().is_ok_and(|copy| Some(copy.len()) == size) {
            return true;
        }
        let content = tree.read(&anchor.file).filter(|now| content_hash(now) == anchor.copy);
        content.inspect(|content| self.write(&path, content)).is_some()
    }

    pub fn remove_unused_copies(&self) {
        if !self.removed_any.swap(false, Relaxed) {
            return;
        }
        let (copies, picks): (Vec<_>, Vec<_>) =
            files::entries(&self.folder).partition(|path| files::has_extension(path, "copy"));
        let own = picks.iter().filter_map(|path| read::<(u64, Pick)>(path)).map(|(_, pick)| pick);
        let scenes = picks.iter().filter_map(|path| read::<(u64, Scene)>(path));
        let all: Vec<_> = own.chain(scenes.flat_map(|(_, scene)| scene.further).flatten()).collect();
        let anchors = all.iter().flat_map(Pick::anchors);
        let for_origins =
            picks.iter().filter_map(|path| read::<KeptOrigins<IgnoredAny>>(path)).flat_map(|kept| kept.copies);
        let used: HashSet<_> =
            anchors.map(|anchor| anchor.copy).chain(for_origins).map(|copy| self.copy_file(copy)).collect();
        for unused in copies.iter().filter(|copy| !used.contains(*copy)) {
            fs::remove_file(unused).ok();
        }
    }

    fn file(&self, id: &AnnotationId, extension: &str) -> PathBuf {
        self.folder.join(format!("{id}.{extension}"))
    }

    fn copy_file(&self, hash: u64) -> PathBuf {
        self.folder.join(format!("{hash:016x}.copy"))
    }

    fn write_json(&self, path: &Path, value: &impl Serialize) {
        if let Ok(json) = serde_json::to_vec(value) {
            self.write(path, &json);
        }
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

fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

fn read_for<T: DeserializeOwned>(annotation: &Annotation, path: &Path) -> Option<T> {
    let (of, kept): (u64, T) = read(path)?;
    (of == identity(annotation)).then_some(kept)
}

/// An id can come back with another element, and a whole record can be replaced under it.
fn identity(annotation: &Annotation) -> u64 {
    let captured = annotation.captured().identity();
    content_hash(format!("{} {captured:?}", annotation.timestamp).as_bytes())
}
