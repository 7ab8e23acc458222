//! The source files of a project: inside it, not ignored, not hidden, and not reached through a link.

use std::fs::{self, Metadata};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use ignore::{DirEntry, WalkBuilder};

use super::is_supported;

/// Tells whether a file changed, without reading it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Version {
    pub modified: SystemTime,
    pub size: u64,
}

impl Version {
    fn of(metadata: &Metadata) -> Option<Self> {
        Some(Self { modified: metadata.modified().ok()?, size: metadata.len() }).filter(|_| metadata.is_file())
    }
}

pub struct Tree {
    root: PathBuf,
}

impl Tree {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned() }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.root.join(file)
    }

    pub fn files(&self) -> impl Iterator<Item = (String, Version)> {
        self.walk(|_| true).filter_map(|entry| {
            let file = entry.path().strip_prefix(&self.root).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
            let metadata = is_supported(&file).then(|| entry.metadata())?.ok()?;
            Some((file, Version::of(&metadata)?))
        })
    }

    /// One `stat`, so it does not tell whether the file is one of the project's.
    pub fn version(&self, file: &str) -> Option<Version> {
        let stays_inside = Path::new(file).components().all(|part| matches!(part, Component::Normal(_)));
        Version::of(&(stays_inside && is_supported(file)).then(|| fs::symlink_metadata(self.path(file)))?.ok()?)
    }

    /// Whether [`Self::files`] would list it. The same walk decides, entering only the folders on its way.
    pub fn contains(&self, file: &str) -> bool {
        let (wanted, on_the_way) = (self.path(file), self.path(file));
        self.version(file).is_some()
            && self.walk(move |path| on_the_way.starts_with(path)).any(|entry| entry.path() == wanted)
    }

    fn walk(&self, enters: impl Fn(&Path) -> bool + Send + Sync + 'static) -> impl Iterator<Item = DirEntry> {
        // Outside a repository a `.gitignore` still says what is not source; inside one, those above it do not count.
        let in_repository = self.root.ancestors().any(|folder| folder.join(".git").exists());
        WalkBuilder::new(&self.root)
            .require_git(in_repository)
            .filter_entry(move |entry| entry.file_name() != "node_modules" && enters(entry.path()))
            .build()
            .flatten()
    }
}
