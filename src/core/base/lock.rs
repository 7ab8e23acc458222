//! Locks of the operating system, which end with their process, so that a crash leaves nothing stuck.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::error::{Error, Result};
use super::files;
use super::platform::LOCKED_FILES_ARE_READABLE;

/// Added to a [`HeldFile`]'s name, it names the lock.
const LOCK_EXTENSION: &str = "held";

/// Waits for the lock, which lasts until the file is dropped.
pub fn exclusive(path: &Path) -> Result<File> {
    let file = files::open_shared(path)?;
    file.lock().map_err(Error::file("lock", path))?;
    Ok(file)
}

/// A file that others read, and that shows whether its writer still runs.
///
/// On Windows a locked file cannot be read, so the lock is a file of its own. remarq 0.1 locks the data itself and looks
/// for no other lock, so wherever it runs the data is locked as well.
pub struct HeldFile {
    data: File,
    path: PathBuf,
    _lock: File,
}

impl HeldFile {
    /// Makes a new one. It appears whole and held, so nobody takes it for a leftover.
    pub fn publish(path: &Path, content: &[u8]) -> io::Result<Self> {
        let lock = NamedTempFile::new_in(files::parent(path))?;
        lock.as_file().lock()?;
        let lock = lock.persist(lock_of(path))?;

        let mut data = NamedTempFile::new_in(files::parent(path))?;
        if LOCKED_FILES_ARE_READABLE {
            data.as_file().lock()?;
        }
        data.write_all(content)?;
        Ok(Self { data: data.persist(path)?, path: path.to_owned(), _lock: lock })
    }

    /// Takes over one that passes from process to process. `None` when another holds it.
    pub fn try_take(path: &Path) -> Result<Option<Self>> {
        match Self::take_by(path, File::try_lock)? {
            Ok(held) => Ok(Some(held)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(Error::file("lock", path)(cause)),
        }
    }

    /// Like [`Self::try_take`], but waits for the holder to end.
    pub fn take(path: &Path) -> Result<Self> {
        Self::take_by(path, File::lock)?.map_err(Error::file("lock", path))
    }

    fn take_by<E>(path: &Path, acquire: fn(&File) -> Result<(), E>) -> Result<Result<Self, E>> {
        let (lock, data) = (files::open_shared(&lock_of(path))?, files::open_shared(path)?);
        let acquired = acquire(&lock).and_then(|()| if LOCKED_FILES_ARE_READABLE { acquire(&data) } else { Ok(()) });
        Ok(acquired.map(|()| Self { data, path: path.to_owned(), _lock: lock }))
    }

    /// In place, since a lock belongs to this very file, and cut only afterwards, so that it is never empty.
    pub fn rewrite(&mut self, content: &[u8]) -> Result<()> {
        let mut write = || {
            self.data.rewind()?;
            self.data.write_all(content)?;
            self.data.set_len(content.len() as u64)
        };
        write().map_err(Error::file("write", &self.path))
    }

    /// What cannot be removed is no longer held, and goes with the next [`sweep`].
    pub fn remove(self) {
        fs::remove_file(&self.path).ok();
        fs::remove_file(lock_of(&self.path)).ok();
    }
}

/// Whether the writer of a [`HeldFile`] still runs.
pub fn is_held(path: &Path) -> bool {
    let is_locked = |path: &Path| File::open(path).is_ok_and(|file| file.try_lock_shared().is_err());
    LOCKED_FILES_ARE_READABLE && is_locked(path) || is_locked(&lock_of(path))
}

/// Removes what ended processes left of the held files with this extension.
pub fn sweep(folder: &Path, extension: &str) -> io::Result<()> {
    for path in files::entries(folder) {
        let data = if files::has_extension(&path, LOCK_EXTENSION) { path.with_extension("") } else { path.clone() };
        // Another user's file cannot be opened, and may well be held.
        if files::has_extension(&data, extension) && File::open(&path).is_ok() && !is_held(&data) {
            files::optional(fs::remove_file(path))?;
        }
    }
    Ok(())
}

fn lock_of(path: &Path) -> PathBuf {
    path.with_added_extension(LOCK_EXTENSION)
}
