//! `server.lock`: which process serves the endpoint.
//!
//! The lock is the operating system's, so a crash leaves nothing stuck.

use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::PathBuf;

use crate::core::base::{Error, Result, files};
use crate::core::project::Project;
use crate::core::project::owner::{self, Owner};

pub struct ServerLock {
    file: File,
    path: PathBuf,
}

impl ServerLock {
    /// `None` when another process holds it.
    pub fn try_acquire(project: &Project) -> Result<Option<Self>> {
        owner::refuse_if_web_remarq_runs(project)?;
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
        owner::refuse_if_web_remarq_runs(project)?;
        Ok(Self { file, path })
    }

    pub fn record(&mut self, port: u16) -> Result<()> {
        let owner = Owner::this_process(port);
        // Written in place, since the lock belongs to this very file, and cut only afterwards, so it is never empty.
        let mut write = || {
            let line = serde_json::to_string(&owner)? + "\n";
            self.file.write_all(line.as_bytes())?;
            self.file.set_len(line.len() as u64)
        };
        write().map_err(Error::file("write", &self.path))
    }
}
