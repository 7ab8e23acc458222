//! File operations that stay safe beside a second process and across a crash.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use xxhash_rust::xxh3::Xxh3Default;

use super::error::{Error, Result};
use super::platform;

/// Turns "no such file" into `None`.
pub fn optional<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

pub fn read_optional(path: &Path) -> Result<Option<Vec<u8>>> {
    optional(fs::read(path)).map_err(Error::file("read", path))
}

/// Opens a file that serves as a lock or a signal, keeping what it holds.
pub fn open_shared(path: &Path) -> Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(Error::file("open", path))
}

/// Replaces a file whole and durably. Only its owner can read the result.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let write = || {
        put_in_place(staged(path, content)?, path)?;
        sync_parent(path)
    };
    write().map_err(Error::file("write", path))
}

/// Like [`replace`], for a file that is the user's: a link stays a link, and the permissions stay as they are.
pub fn replace_users_file(path: &Path, content: &[u8]) -> Result<()> {
    let write = || {
        // Made first if need be, so that a new file gets the permissions that any other would.
        let permissions = File::options().append(true).create(true).open(path)?.metadata()?.permissions();
        let real = platform::real_path(path)?;
        let staged = staged(&real, content)?;
        staged.as_file().set_permissions(permissions)?;
        put_in_place(staged, &real)?;
        sync_parent(&real)
    };
    write().map_err(Error::file("write", path))
}

/// Like [`replace`], but a file that is already there stays.
pub fn create_once(path: &Path, content: &[u8]) -> Result<()> {
    let write = || match staged(path, content)?.persist_noclobber(path) {
        Err(lost) if lost.error.kind() != io::ErrorKind::AlreadyExists => Err(lost.error),
        _ => sync_parent(path),
    };
    write().map_err(Error::file("write", path))
}

fn staged(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = NamedTempFile::new_in(parent(path))?;
    file.write_all(content)?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn put_in_place(staged: NamedTempFile, path: &Path) -> io::Result<()> {
    let (_, staged) = staged.keep()?;
    platform::rename(&staged, path).inspect_err(|_| _ = fs::remove_file(&staged))
}

/// Makes a new name in a folder durable.
pub fn sync_parent(path: &Path) -> io::Result<()> {
    platform::sync_folder(parent(path))
}

/// What a folder holds. One that cannot be read holds nothing.
pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}

pub fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// An unused name beside `path` for something kept aside, such as `cleared-20260101T120000Z.json`.
pub fn aside(path: &Path, label: &str, extension: &str) -> PathBuf {
    let time = jiff::Timestamp::now().strftime("%Y%m%dT%H%M%SZ");
    let mut candidate = path.with_file_name(format!("{label}-{time}.{extension}"));
    let mut attempt = 1;
    while candidate.exists() {
        attempt += 1;
        candidate.set_file_name(format!("{label}-{time}-{attempt}.{extension}"));
    }
    candidate
}

pub fn hash(mut content: impl Read) -> io::Result<String> {
    let mut hasher = Xxh3Default::new();
    io::copy(&mut content, &mut hasher)?;
    Ok(format!("{:032x}", hasher.digest128()))
}
