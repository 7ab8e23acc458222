//! The project's source files, under the names that pages and callers give them.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::core::annotation::Captured;
use crate::core::base::with_slashes;
use crate::core::project::Project;
use crate::core::source::strings::Texts;
use crate::core::source::styles::StyleIndex;
use crate::core::source::{Files, Manifest, SourceFile, Tree, content_hash};

pub struct Sources {
    pub project: Project,
    pub tree: Arc<Tree>,
    pub manifest: Manifest,
    pub styles: StyleIndex,
    pub texts: Texts,
}

impl Sources {
    pub fn new(project: &Project) -> Self {
        let tree = Arc::new(Tree::new(project.root()));
        Self {
            project: project.clone(),
            manifest: Manifest::new(&tree),
            styles: StyleIndex::new(&tree),
            texts: Texts::new(&tree),
            tree,
        }
    }

    /// The file with exactly this path, which is absolute or counts from the root.
    pub fn at(&self, path: &str) -> Option<Arc<SourceFile>> {
        self.manifest.file(&self.project.path_of(path)?)
    }

    /// Debug data names a file by its full path, by its path in a container, or from an app's own root.
    pub fn called(&self, name: &str) -> Vec<Arc<SourceFile>> {
        let name = with_slashes(name);
        if name.contains("node_modules/") {
            return Vec::new();
        }
        let relative = self.project.relative(Path::new(&name));
        let name = relative.trim_start_matches('/').trim_start_matches("../").trim_start_matches("./");
        if let Some(file) = self.at(name) {
            return vec![file];
        }
        let is_it = |path: &str| Path::new(path).ends_with(name) || relative.starts_with('/') && ends_with(name, path);
        self.manifest.recent_files().iter().filter(|file| is_it(&file.path)).cloned().collect()
    }

    /// The files that the page may have meant, if it named one.
    pub fn named_by(&self, captured: Captured<'_>) -> Option<Vec<Arc<SourceFile>>> {
        if let Some(stamp) = captured.stamp() {
            return Some(self.at(&stamp.file).into_iter().collect());
        }
        match captured.source() {
            Some(detected) => Some(self.called(&detected.file)),
            None => Some(self.called(captured.detected_file()?)),
        }
    }

    /// The text in which a file's elements count, unless it has changed since.
    pub fn text_of(&self, file: &SourceFile) -> Option<Vec<u8>> {
        self.manifest.read(&file.path).filter(|text| content_hash(text) == file.hash)
    }

    /// A path as a caller spells it, as the manifest would spell it.
    pub fn respell(&self, given: &str) -> String {
        let path = PathBuf::from(with_slashes(given));
        // The root is a real path, and an editor may reach the project through a link.
        let real = path.is_absolute().then(|| path.canonicalize().ok()).flatten().unwrap_or(path);
        let plain: PathBuf = real.components().filter(|part| *part != Component::CurDir).collect();
        self.project.relative(&plain)
    }

    pub fn all(&self) -> Files {
        self.manifest.files(&|_, _| {})
    }

    /// The file with this path, or else those whose path holds it.
    pub fn matching(&self, given: &str) -> Files {
        let path = self.respell(given);
        match self.at(&path) {
            Some(file) => [file].into(),
            None => self.all().iter().filter(|file| file.path.contains(&path)).cloned().collect(),
        }
    }
}

/// A file at the project's root, such as `index.html`, would match any path that ends in its name.
fn ends_with(full: &str, path: &str) -> bool {
    path.contains('/') && Path::new(full).ends_with(path)
}
