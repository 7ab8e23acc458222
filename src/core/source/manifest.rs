//! Every element of a project. Nothing is read until it is asked for, and a file is parsed again only when it changed.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rayon::prelude::*;
pub use xxhash_rust::xxh3::xxh3_64 as content_hash;

use super::markup::{Element, parse};
use super::skip::{MAX_BYTES, PARSER_STACK, Skip};
use super::tree::{Tree, Version};
use crate::core::base::ProjectPath;

const MAX_REUSE: Duration = Duration::from_millis(500);

pub struct SourceFile {
    pub path: ProjectPath,
    pub version: Version,
    /// Names its content.
    pub hash: u64,
    /// In the order of their start tags. Empty when the file was skipped.
    pub elements: Vec<Element>,
}

pub type Files = Arc<[Arc<SourceFile>]>;

/// Hears how many files are done, and how many there are.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

pub struct Manifest {
    tree: Tree,
    parsed: Mutex<HashMap<ProjectPath, Arc<SourceFile>>>,
    /// The last scan, and until when it counts as recent. Callers that arrive during a scan wait for it.
    scanned: Mutex<Option<(Files, Instant)>>,
    lookups: AtomicU64,
    parses: AtomicU64,
}

impl Manifest {
    pub fn new(root: &Path) -> Self {
        let (parsed, scanned, lookups, parses) = Default::default();
        Self { tree: Tree::new(root), parsed, scanned, lookups, parses }
    }

    /// All source files as they are now, ordered by path.
    pub fn files(&self, progress: Progress<'_>) -> Files {
        let mut scanned = self.scanned.lock();
        let started = Instant::now();
        let (mut files, mut changed) = (Vec::new(), Vec::new());
        for (path, version) in self.tree.files() {
            match self.cached(&path, version) {
                Some(file) => files.push(file),
                None => changed.push((path, version)),
            }
        }
        if !changed.is_empty() {
            files.extend(self.parse_all(&changed, progress));
        }
        files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        *self.parsed.lock() = files.iter().map(|file| (file.path.clone(), Arc::clone(file))).collect();
        let files = Files::from(files);
        *scanned = Some((Arc::clone(&files), Instant::now() + (started.elapsed() * 10).min(MAX_REUSE)));
        files
    }

    /// Like [`Self::files`], but a burst of calls spends only a small part of its time on walking the project.
    pub fn recent_files(&self) -> Files {
        let recent = self.scanned.lock().clone().filter(|(_, until)| Instant::now() < *until);
        recent.map_or_else(|| self.files(&|_, _| {}), |(files, _)| files)
    }

    /// One file as it is now.
    pub fn file(&self, path: &ProjectPath) -> Option<Arc<SourceFile>> {
        let version = self.tree.version(path)?;
        self.cached(path, version).or_else(|| {
            let file = self.tree.contains(path).then(|| self.parse(path, version))?;
            self.parsed.lock().insert(path.clone(), Arc::clone(&file));
            Some(file)
        })
    }

    /// The content of a source file.
    pub fn read(&self, path: &ProjectPath) -> Option<Vec<u8>> {
        let is_readable = self.tree.version(path)?.size <= MAX_BYTES as u64 && self.tree.contains(path);
        is_readable.then(|| fs::read(self.tree.path(path)))?.ok()
    }

    /// The share of file lookups that were served without parsing.
    pub fn hit_rate(&self) -> f64 {
        let (parses, lookups) = (self.parses.load(Relaxed), self.lookups.load(Relaxed));
        lookups.saturating_sub(parses) as f64 / lookups.max(1) as f64
    }

    fn cached(&self, path: &ProjectPath, version: Version) -> Option<Arc<SourceFile>> {
        self.lookups.fetch_add(1, Relaxed);
        self.parsed.lock().get(path).filter(|file| file.version == version).cloned()
    }

    fn parse_all(&self, changed: &[(ProjectPath, Version)], progress: Progress<'_>) -> Vec<Arc<SourceFile>> {
        let done = AtomicU64::new(0);
        let parse = |(path, version): &(ProjectPath, Version)| {
            let file = self.parse(path, *version);
            progress(done.fetch_add(1, Relaxed) + 1, changed.len() as u64);
            file
        };
        // A pool of its own, so that an idle server keeps no threads for it.
        match rayon::ThreadPoolBuilder::new().stack_size(PARSER_STACK).build() {
            Ok(pool) => pool.install(|| changed.par_iter().map(parse).collect()),
            Err(_) => changed.iter().map(parse).collect(),
        }
    }

    fn parse(&self, path: &ProjectPath, version: Version) -> Arc<SourceFile> {
        self.parses.fetch_add(1, Relaxed);
        let content = match version.size {
            size if size > MAX_BYTES as u64 => Err(Skip::TooLarge),
            _ => fs::read(self.tree.path(path)).map_err(|cause| Skip::Unreadable(cause.kind())),
        };
        let hash = content.as_deref().map_or(0, content_hash);
        let outcome = content.and_then(|bytes| parse(path, &bytes));
        let elements = outcome.inspect_err(|skip| skip.report(path)).unwrap_or_default();
        Arc::new(SourceFile { path: path.clone(), version, hash, elements })
    }
}
