//! Tells waiters, in this process and in others, that something may have changed.

use std::io::Write;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until};

use crate::core::base::{Error, ErrorKind, Result, files};

pub struct Signal {
    file: PathBuf,
    local: watch::Sender<()>,
    watcher: OnceLock<RecommendedWatcher>,
    started: Instant,
}

impl Signal {
    pub fn new(file: PathBuf) -> Self {
        Self { file, local: watch::Sender::new(()), watcher: OnceLock::new(), started: Instant::now() }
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
            Error::new(
                ErrorKind::System,
                format!("changes by other processes will take up to a second to be noticed: {cause}"),
            )
        })?;
        self.watcher.get_or_init(|| watcher);
        Ok(())
    }

    pub fn subscribe(&self) -> Wakeups {
        Wakeups { signals: self.local.subscribe(), started: self.started }
    }
}

/// Subscribe before reading, and no change can fall between the read and the wait.
pub struct Wakeups {
    signals: watch::Receiver<()>,
    started: Instant,
}

impl Wakeups {
    /// Resolves when it is worth looking again.
    pub async fn next(&mut self) {
        self.is_next_a_signal().await;
    }

    /// Like [`Self::next`], but gives further signals time to arrive.
    pub async fn next_burst(&mut self, gather: Duration) {
        if self.is_next_a_signal().await {
            sleep(gather).await;
        }
    }

    /// A signal can be lost, as when a writer dies right after its commit, so waiters also look each second. They all
    /// do so at one instant, since waking the process costs more than looking.
    async fn is_next_a_signal(&mut self) -> bool {
        let next_second = self.started + Duration::from_secs(self.started.elapsed().as_secs() + 1);
        tokio::select! {
            Ok(()) = self.signals.changed() => true,
            () = sleep_until(next_second) => false,
        }
    }
}
