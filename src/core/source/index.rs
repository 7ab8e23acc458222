//! One kind of knowledge about each file. Nothing is read until it is asked for, and a file is parsed again only when it
//! changed.

use std::collections::HashMap;
use std::fs;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use rayon::prelude::*;
pub use xxhash_rust::xxh3::xxh3_64 as content_hash;

use super::recent::Recent;
use super::skip::{MAX_BYTES, PARSER_STACK, Skip};
use super::tree::{Listing, Tree, Version};
use crate::core::base::ProjectPath;
use crate::core::base::text::refuse_wide;

/// What is kept of one file. The default is for a file that was skipped.
pub trait Parsed: Default + Send + Sync + 'static {
    fn is_kept_of(path: &ProjectPath) -> bool;

    fn parse(path: &ProjectPath, bytes: &[u8]) -> Result<Self, Skip>;

    fn report(path: &ProjectPath, skip: Skip) {
        tracing::debug!("skipped {path}: {skip}");
    }
}

pub struct Indexed<T> {
    pub path: ProjectPath,
    pub version: Version,
    /// Names its content.
    pub hash: u64,
    parsed: T,
}

impl<T> Deref for Indexed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.parsed
    }
}

/// Ordered by path.
pub type AllIndexed<T> = Arc<[Arc<Indexed<T>>]>;

/// Hears how many files are done, and how many there are.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

pub struct Index<T> {
    tree: Arc<Tree>,
    parsed: Mutex<HashMap<ProjectPath, Arc<Indexed<T>>>>,
    scanned: Recent<AllIndexed<T>>,
    lookups: AtomicU64,
    parses: AtomicU64,
}

impl<T: Parsed> Index<T> {
    pub fn new(tree: &Arc<Tree>) -> Self {
        let (parsed, scanned, lookups, parses) = Default::default();
        Self { tree: Arc::clone(tree), parsed, scanned, lookups, parses }
    }

    /// All its files as they are now.
    pub fn files(&self, progress: Progress<'_>) -> AllIndexed<T> {
        self.scanned.renew(|| self.scan(&self.tree.files(), progress))
    }

    /// Like [`Self::files`], but one scan serves a burst of calls.
    pub fn recent_files(&self) -> AllIndexed<T> {
        self.scanned.reuse_or(|| self.scan(&self.tree.recent_files(), &|_, _| {}))
    }

    /// One file as it is now.
    pub fn file(&self, path: &ProjectPath) -> Option<Arc<Indexed<T>>> {
        let version = T::is_kept_of(path).then(|| self.tree.version(path))??;
        self.cached(path, version).or_else(|| {
            let file = self.tree.contains(path).then(|| self.parse(path, version))?;
            self.parsed.lock().insert(path.clone(), Arc::clone(&file));
            Some(file)
        })
    }

    /// The content of one of its files.
    pub fn read(&self, path: &ProjectPath) -> Option<Vec<u8>> {
        T::is_kept_of(path).then(|| self.tree.read(path))?
    }

    /// The share of file lookups that were served without parsing.
    pub fn hit_rate(&self) -> f64 {
        let (parses, lookups) = (self.parses.load(Relaxed), self.lookups.load(Relaxed));
        lookups.saturating_sub(parses) as f64 / lookups.max(1) as f64
    }

    fn scan(&self, listing: &Listing, progress: Progress<'_>) -> AllIndexed<T> {
        let (mut files, mut changed) = (Vec::new(), Vec::new());
        for path in listing.iter().filter(|path| T::is_kept_of(path)) {
            let Some(version) = self.tree.version(path) else { continue };
            match self.cached(path, version) {
                Some(file) => files.push(file),
                None => changed.push((path, version)),
            }
        }
        if !changed.is_empty() {
            files.extend(self.parse_all(&changed, progress));
            files.sort_by(|a, b| a.path.cmp(&b.path));
        }
        let mut parsed = self.parsed.lock();
        if !changed.is_empty() || parsed.len() != files.len() {
            *parsed = files.iter().map(|file| (file.path.clone(), Arc::clone(file))).collect();
        }
        files.into()
    }

    fn cached(&self, path: &ProjectPath, version: Version) -> Option<Arc<Indexed<T>>> {
        self.lookups.fetch_add(1, Relaxed);
        self.parsed.lock().get(path).filter(|file| file.version == version).cloned()
    }

    fn parse_all(&self, changed: &[(&ProjectPath, Version)], progress: Progress<'_>) -> Vec<Arc<Indexed<T>>> {
        let done = AtomicU64::new(0);
        let parse = |&(path, version): &(&ProjectPath, Version)| {
            let file = self.parse(path, version);
            progress(done.fetch_add(1, Relaxed) + 1, changed.len() as u64);
            file
        };
        // A pool of its own, so that an idle server keeps no threads for it.
        match rayon::ThreadPoolBuilder::new().stack_size(PARSER_STACK).build() {
            Ok(pool) => pool.install(|| changed.par_iter().map(parse).collect()),
            Err(_) => changed.iter().map(parse).collect(),
        }
    }

    fn parse(&self, path: &ProjectPath, version: Version) -> Arc<Indexed<T>> {
        self.parses.fetch_add(1, Relaxed);
        let content = match version.size {
            size if size > MAX_BYTES as u64 => Err(Skip::TooLarge),
            _ => fs::read(self.tree.path(path)).map_err(|cause| Skip::Unreadable(cause.kind())),
        };
        let hash = content.as_deref().map_or(0, content_hash);
        let outcome =
            content.and_then(|bytes| refuse_wide(&bytes).map_err(Skip::from).and_then(|()| T::parse(path, &bytes)));
        let parsed = outcome.inspect_err(|skip| T::report(path, *skip)).unwrap_or_default();
        Arc::new(Indexed { path: path.clone(), version, hash, parsed })
    }
}
