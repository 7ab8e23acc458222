//! Tells waiters, in this process and in others, that something may have changed.

use std::io::Write;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::watch;

use super::{Error, Result, files};

/// A signal can be lost, as when a writer dies right after its commit, so waiters also look this often.
const RECHECK: Duration = Duration::from_secs(1);

pub struct Signal {
    file: PathBuf,
    local: watch::Sender<()>,
    watcher: OnceLock<RecommendedWatcher>,
}

impl Signal {
    pub fn new(file: PathBuf) -> Self {
        Self { file, local: watch::Sender::new(()), watcher: OnceLock::new() }
    }

    pub fn send(&self) {
        self.local.send_replace(());
        let touch = || files::open_shared(&self.file)?.write_all(b"\n").map_err(Error::file("write", &self.file));
        if let Err(error) = touch() {
            tracing::debug!("other processes were not woken: {error}");
        }
    }

    /// Starts hearing other processes' signals.
    pub fn listen(&self) -> Result<()> {
        files::open_shared(&self.file)?;
        let local = self.local.clone();
        let start = || {
            let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if event.is_ok_and(|event| event.kind.is_modify()) {
                    local.send_replace(());
                }
            })?;
            watcher.watch(&self.file, RecursiveMode::NonRecursive).map(|()| watcher)
        };
        let watcher = start().map_err(|cause| {
            Error::Storage(format!("changes by other processes will take up to a second to be noticed: {cause}"))
        })?;
        self.watcher.get_or_init(|| watcher);
        Ok(())
    }

    pub fn subscribe(&self) -> Wakeups {
        Wakeups(self.local.subscribe())
    }
}

/// Subscribe before reading, and no change can fall between the read and the wait.
pub struct Wakeups(watch::Receiver<()>);

impl Wakeups {
    /// Resolves when it is worth looking again.
    pub async fn next(&mut self) {
        tokio::select! {
            Ok(()) = self.0.changed() => {}
            () = tokio::time::sleep(RECHECK) => {}
        }
    }
}
