//! The project's source files, under the names that pages and callers give them.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::rendered::Matcher;
use crate::core::annotation::Captured;
use crate::core::base::{ProjectPath, platform, with_slashes};
use crate::core::project::Project;
use crate::core::source::strings::Texts;
use crate::core::source::styles::{StyleIndex, is_in_build};
use crate::core::source::{Files, Manifest, SourceFile, Tree, content_hash, is_supported};

const HUGO_CONFIGS: &str = "hugo.toml hugo.yaml hugo.json config.toml config.yaml config.yml config/_default";

pub struct Sources {
    pub project: Project,
    pub tree: Arc<Tree>,
    pub manifest: Manifest,
    pub styles: StyleIndex,
    pub texts: Texts,
    pub matcher: Matcher,
}

impl Sources {
    pub fn new(project: &Project) -> Self {
        let tree = Arc::new(Tree::new(project.root()));
        Self {
            project: project.clone(),
            manifest: Manifest::new(&tree),
            styles: StyleIndex::new(&tree),
            texts: Texts::new(&tree),
            matcher: Matcher::new(&tree),
            tree,
        }
    }

    /// The file with exactly this path, which is absolute or counts from the root.
    pub fn at(&self, path: &str) -> Option<Arc<SourceFile>> {
        self.manifest.file(&self.project.path_of(path)?)
    }

    /// Debug data names a file by its full path, by its path in a container, or from the root of its `app`.
    pub fn called(&self, name: &str, app: Option<&str>) -> Vec<Arc<SourceFile>> {
        let name = with_slashes(name);
        if name.contains("node_modules/") || self.is_anothers(&name) {
            return Vec::new();
        }
        let relative = self.project.relative(Path::new(&name));
        let plain = relative.trim_start_matches('/').trim_start_matches("../").trim_start_matches("./");
        let is_full_path = relative != name;
        let in_app = app.filter(|_| !is_full_path).and_then(|app| self.in_app(app, plain));
        if let Some(file) = in_app.or_else(|| self.at(plain)) {
            return vec![file];
        }
        let is_it =
            |path: &str| Path::new(path).ends_with(plain) || relative.starts_with('/') && ends_with(plain, path);
        self.manifest.recent_files().iter().filter(|file| is_it(&file.path)).cloned().collect()
    }

    /// A command may have been started anywhere inside the app.
    fn in_app(&self, app: &str, name: &str) -> Option<Arc<SourceFile>> {
        Path::new(app).ancestors().find_map(|folder| self.at(folder.join(name).to_str()?))
    }

    /// The file with this full path, if this machine has it and it is neither the project's nor a library's.
    pub fn outside(&self, name: &str) -> Option<PathBuf> {
        // A path that starts with two slashes names another machine.
        let is_local = Path::new(name).is_absolute() && !with_slashes(name).starts_with("//");
        let real = (is_local && !name.contains("node_modules")).then(|| platform::real_path(name))?.ok()?;
        (real.is_file() && !real.starts_with(self.project.root())).then_some(real)
    }

    /// Whether this is a file outside the project, and not the copy that another clone has of one inside it.
    pub fn is_anothers(&self, name: &str) -> bool {
        let Some(other) = self.outside(name) else { return false };
        let size = other.metadata().map(|other| other.len()).ok();
        let is_copied = |own: &ProjectPath| {
            let has_its_size = || self.tree.version(own).map(|version| version.size) == size;
            other.ends_with(own.as_str())
                && has_its_size()
                && self.tree.read(own).is_some_and(|own| is_in(&other, &own))
        };
        !self.tree.recent_files().iter().any(is_copied)
    }

    /// Whether a build made this page from other files of the project.
    pub fn is_built(&self, path: &str) -> bool {
        let is_input = |other: &str| is_supported(other) || other.ends_with(".md") || other.ends_with("package.json");
        let has_inputs = || self.tree.recent_files().iter().any(|other| is_input(other) && !is_in_build(other));
        path.ends_with(".html") && (is_in_build(path) && has_inputs() || self.is_hugos_output(path))
    }

    /// Most other tools serve `public` as it is written.
    fn is_hugos_output(&self, path: &str) -> bool {
        let Some((site, _)) = path.split_once("public/") else { return false };
        let has =
            |name: &str| self.project.path_of(&format!("{site}{name}")).is_some_and(|it| self.tree.path(&it).exists());
        has("content") && (has("layouts") || has("themes")) && HUGO_CONFIGS.split(' ').any(has)
    }

    /// The files that the page may have meant, if it named one.
    pub fn named_by(&self, captured: Captured<'_>) -> Option<Vec<Arc<SourceFile>>> {
        if let Some(stamp) = captured.stamp() {
            return Some(self.at(&stamp.file).into_iter().collect());
        }
        // An id comes from a stamp, whose path counts from the project's root.
        let app = captured.app().filter(|_| captured.element_id().is_none());
        match captured.source() {
            Some(detected) => Some(self.called(&detected.file, app)),
            None => Some(self.called(captured.detected_file()?, app)),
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
        let real = path.is_absolute().then(|| platform::real_path(&path).ok()).flatten().unwrap_or(path);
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

fn is_in(file: &Path, content: &[u8]) -> bool {
    fs::read(file).is_ok_and(|found| found == content)
}

/// A file at the project's root, such as `index.html`, would match any path that ends in its name.
fn ends_with(full: &str, path: &str) -> bool {
    path.contains('/') && Path::new(full).ends_with(path)
}
