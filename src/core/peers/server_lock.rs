//! `server.lock`: which process serves the endpoint.
//!
//! The lock is the operating system's, so a crash leaves nothing stuck. The content outlives its writer, which is how
//! a successor learns the port that open pages use.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::project::Project;
use super::{Error, Result, files, platform};

const SERVER_NAME: &str = "remarq";

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Owner {
    pub pid: u32,
    pub port: u16,
    #[serde(default, skip_deserializing)]
    started_at: String,
    /// web-remarq writes the same file without this key, and takes no operating-system lock.
    #[serde(default)]
    server: String,
}

/// The process that serves the endpoint, or the last one that did.
pub fn last_owner(project: &Project) -> Option<Owner> {
    serde_json::from_slice(&fs::read(project.server_lock()).ok()?).ok()
}

/// web-remarq keeps the store in memory and writes it whole, so one of the two servers would lose its work.
pub fn refuse_if_web_remarq_runs(project: &Project) -> Result<()> {
    match last_owner(project) {
        Some(owner) if owner.server != SERVER_NAME && platform::is_running(owner.pid) => Err(Error::Storage(format!(
            "a web-remarq server (pid {}) is using this store, so remarq leaves it alone. Stop that server; \
             if the process is something else, delete {}.",
            owner.pid,
            project.server_lock().display()
        ))),
        _ => Ok(()),
    }
}

pub struct ServerLock {
    file: File,
    path: PathBuf,
}

impl ServerLock {
    /// `None` when another process holds it.
    pub fn try_acquire(project: &Project) -> Result<Option<Self>> {
        refuse_if_web_remarq_runs(project)?;
        let path = project.server_lock();
        let file = files::open_shared(&path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { file, path })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(Error::file("lock", &path)(cause)),
        }
    }

    /// Blocks until the holder ends.
    pub fn acquire(project: &Project) -> Result<Self> {
        let path = project.server_lock();
        let file = files::lock(&path)?;
        refuse_if_web_remarq_runs(project)?;
        Ok(Self { file, path })
    }

    pub fn record(&mut self, port: u16) -> Result<()> {
        let started_at = format!("{:.3}", jiff::Timestamp::now());
        let owner = Owner { pid: std::process::id(), port, started_at, server: SERVER_NAME.to_owned() };
        // Written in place, since the lock belongs to this very file, and cut only afterwards, so it is never empty.
        let mut write = || {
            let line = serde_json::to_string(&owner)? + "\n";
            self.file.write_all(line.as_bytes())?;
            self.file.set_len(line.len() as u64)
        };
        write().map_err(Error::file("write", &self.path))
    }
}
