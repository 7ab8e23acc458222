//! Tells pages when a file that they loaded has changed.
//!
//! Only the folders of served files are watched, so a large `node_modules` or build folder costs nothing.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::Mutex;
use tokio::sync::{broadcast, mpsc};

use crate::core::base::{Error, ProjectPath, Result, files};

/// An editor's save is several events, and the file is whole only after the last.
const SETTLE: Duration = Duration::from_millis(40);

/// With it, a page that was cut off finds out which of its files changed meanwhile.
pub const AGE_HEADER: &str = "remarq-age";

/// URL paths.
type Paths = BTreeSet<String>;

pub struct Reloads {
    root: PathBuf,
    watcher: Mutex<RecommendedWatcher>,
    served: Arc<Mutex<HashSet<PathBuf>>>,
    /// What changed since a page was last served. A page that is still loading has no socket to hear of it.
    missed: Mutex<Paths>,
    changes: broadcast::Sender<Paths>,
}

impl Reloads {
    pub fn start(root: PathBuf) -> Result<Arc<Self>> {
        let served = Arc::new(Mutex::new(HashSet::new()));
        let (sender, receiver) = mpsc::unbounded_channel();
        let known = Arc::clone(&served);
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let paths = event.into_iter().filter(|event| !event.kind.is_access()).flat_map(|event| event.paths);
            for path in paths.filter(|path| known.lock().contains(path)) {
                sender.send(path).ok();
            }
        });
        let watcher = Mutex::new(watcher.map_err(Error::file("watch", &root))?);
        let reloads =
            Arc::new(Self { root, watcher, served, missed: Mutex::default(), changes: broadcast::Sender::new(16) });
        tokio::spawn(Arc::clone(&reloads).announce(receiver));
        Ok(reloads)
    }

    pub fn note_served(&self, file: &Path, is_page: bool) {
        if is_page {
            self.missed.lock().clear();
        }
        self.served.lock().insert(file.to_owned());
        // Each time, since a build may have replaced the folder.
        if let Err(cause) = self.watcher.lock().watch(files::parent(file), RecursiveMode::NonRecursive) {
            tracing::warn!("pages will not refresh when {} changes: {cause}", file.display());
        }
    }

    pub fn subscribe(&self) -> Subscription {
        Subscription { changes: self.changes.subscribe(), missed: self.missed.lock().clone() }
    }

    async fn announce(self: Arc<Self>, mut changed: mpsc::UnboundedReceiver<PathBuf>) {
        while let Some(first) = changed.recv().await {
            tokio::time::sleep(SETTLE).await;
            let files = [first].into_iter().chain(std::iter::from_fn(|| changed.try_recv().ok()));
            let within = files.filter_map(|file| ProjectPath::within(&self.root, &file));
            let paths: Paths = within.map(|path| format!("/{path}")).collect();
            self.missed.lock().extend(paths.clone());
            // No page may be open.
            self.changes.send(paths).ok();
        }
    }
}

/// How many milliseconds ago a file was written. One from the future counts as just written.
pub fn age_of(file: &Path) -> Option<u64> {
    let written = file.metadata().ok()?.modified().ok()?;
    written.elapsed().unwrap_or_default().as_millis().try_into().ok()
}

pub struct Subscription {
    changes: broadcast::Receiver<Paths>,
    missed: Paths,
}

impl Subscription {
    pub async fn next(&mut self) -> Option<Paths> {
        if self.missed.is_empty() { self.changes.recv().await.ok() } else { Some(std::mem::take(&mut self.missed)) }
    }
}
