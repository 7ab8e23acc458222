//! The source files of a project: inside it, not ignored, not hidden, and not reached through a link.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use ignore::{IncrementalIgnore, WalkBuilder};
use parking_lot::Mutex;

use super::markup::is_supported;
use crate::core::base::ProjectPath;

const DEPENDENCIES: &str = "node_modules";
/// Long enough for one list of annotations to read the ignore files once.
const RULES_LIFETIME: Duration = Duration::from_millis(50);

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
    rules: Mutex<Option<(IncrementalIgnore, Instant)>>,
}

impl Tree {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), rules: Mutex::new(None) }
    }

    pub fn path(&self, file: &ProjectPath) -> PathBuf {
        file.under(&self.root)
    }

    pub fn files(&self) -> impl Iterator<Item = (ProjectPath, Version)> {
        let walk = self.walker().filter_entry(|entry| entry.file_name() != DEPENDENCIES).build();
        walk.flatten().filter_map(|entry| {
            let file = ProjectPath::within(&self.root, entry.path())?;
            let metadata = is_supported(&file).then(|| entry.metadata())?.ok()?;
            Some((file, Version::of(&metadata)?))
        })
    }

    /// One `stat`, so it does not tell whether the file is one of the project's.
    pub fn version(&self, file: &ProjectPath) -> Option<Version> {
        let metadata = is_supported(file).then(|| fs::symlink_metadata(self.path(file)))?;
        Version::of(&metadata.ok()?)
    }

    /// Whether [`Self::files`] would list it.
    pub fn contains(&self, file: &ProjectPath) -> bool {
        let has_no_link =
            || self.root.canonicalize().ok().map(|root| file.under(&root)) == self.path(file).canonicalize().ok();
        self.version(file).is_some()
            && !file.split('/').any(|name| name == DEPENDENCIES)
            && has_no_link()
            && !self.ignores(file)
    }

    fn ignores(&self, file: &ProjectPath) -> bool {
        let mut rules = self.rules.lock();
        let recent = rules.take().filter(|(_, read)| read.elapsed() < RULES_LIFETIME);
        *rules = recent.or_else(|| Some((self.walker().build_matchers().pop()?, Instant::now())));
        rules.as_mut().is_none_or(|(rules, _)| rules.matched(file.as_str(), false).is_ignore())
    }

    fn walker(&self) -> WalkBuilder {
        let mut walker = WalkBuilder::new(&self.root);
        // Outside a repository a `.gitignore` still says what is not source; inside one, those above it do not count.
        walker.require_git(self.root.ancestors().any(|folder| folder.join(".git").exists()));
        walker
    }
}
