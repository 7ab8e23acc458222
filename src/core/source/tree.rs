//! The files of a project: inside it, not ignored, not hidden, and not reached through a link.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use ignore::{IncrementalIgnore, WalkBuilder};
use parking_lot::Mutex;

use super::recent::Recent;
use super::skip::MAX_BYTES;
use crate::core::base::ProjectPath;
use crate::core::base::platform;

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

/// Ordered by path.
pub type Listing = Arc<[ProjectPath]>;

pub struct Tree {
    root: PathBuf,
    rules: Mutex<Option<(IncrementalIgnore, Instant)>>,
    listing: Recent<Listing>,
}

impl Tree {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), rules: Mutex::new(None), listing: Recent::default() }
    }

    pub fn path(&self, file: &ProjectPath) -> PathBuf {
        file.under(&self.root)
    }

    pub fn files(&self) -> Listing {
        self.listing.renew(|| self.walk())
    }

    /// Like [`Self::files`], but one walk serves a burst of calls.
    pub fn recent_files(&self) -> Listing {
        self.listing.reuse_or(|| self.walk())
    }

    /// One `stat`, so it does not tell whether the file is one of the project's.
    pub fn version(&self, file: &ProjectPath) -> Option<Version> {
        Version::of(&fs::symlink_metadata(self.path(file)).ok()?)
    }

    /// The content of one of its files, unless that is too large to be source.
    pub fn read(&self, file: &ProjectPath) -> Option<Vec<u8>> {
        let is_readable = self.version(file)?.size <= MAX_BYTES as u64 && self.contains(file);
        is_readable.then(|| fs::read(self.path(file)))?.ok()
    }

    /// Whether [`Self::files`] would list it.
    pub fn contains(&self, file: &ProjectPath) -> bool {
        let has_no_link = || {
            platform::real_path(&self.root).ok().map(|root| file.under(&root))
                == platform::real_path(self.path(file)).ok()
        };
        self.version(file).is_some()
            && !file.split('/').any(|name| name == DEPENDENCIES)
            && has_no_link()
            && !self.ignores(file)
    }

    fn walk(&self) -> Listing {
        let walk = self.walker().filter_entry(|entry| entry.file_name() != DEPENDENCIES).build();
        let files = walk.flatten().filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()));
        let mut paths: Vec<_> = files.filter_map(|entry| ProjectPath::within(&self.root, entry.path())).collect();
        paths.sort_unstable();
        paths.into()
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
