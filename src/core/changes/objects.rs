//! Contents of files, by the id that git gives the same bytes. What git holds byte for byte needs no copy.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use sha1::{Digest, Sha1};
use tempfile::NamedTempFile;

use super::repository;
use crate::core::base::{Error, ErrorKind, Result, files, text};

pub fn id_of(content: &[u8]) -> String {
    text::hex(&Sha1::new().chain_update(format!("blob {}\0", content.len())).chain_update(content).finalize())
}

pub struct Objects {
    pub folder: PathBuf,
}

impl Objects {
    /// Not flushed, since a first snapshot may keep thousands. Reading checks them.
    pub fn keep(&self, id: &str, content: &[u8]) -> Result<()> {
        let path = self.folder.join(id);
        if path.metadata().is_ok_and(|kept| kept.len() == content.len() as u64) {
            return Ok(());
        }
        let write = || -> std::io::Result<()> {
            let mut staged = NamedTempFile::new_in(&self.folder)?;
            staged.write_all(content)?;
            Ok(staged.persist(&path).map(drop)?)
        };
        write().map_err(Error::file("write", &path))
    }

    /// For what is about to be nowhere else.
    pub fn keep_durably(&self, content: &[u8]) -> Result<()> {
        files::replace(&self.folder.join(id_of(content)), content)
    }

    /// From here, or else from the repository at `root`.
    pub fn read(&self, id: &str, root: &Path) -> Result<Vec<u8>> {
        let is_whole = |content: &Vec<u8>| id_of(content) == id;
        let kept = fs::read(self.folder.join(id)).ok().filter(is_whole);
        let content = kept.or_else(|| repository::blob(root, id).ok().filter(is_whole));
        content.ok_or_else(|| Error::new(ErrorKind::File, "the earlier contents of a file are no longer there"))
    }

    pub fn remove_all_but(&self, needed: &HashSet<String>) {
        let is_needed = |path: &PathBuf| path.file_name().is_some_and(|id| needed.contains(&*id.to_string_lossy()));
        files::entries(&self.folder).filter(|path| !is_needed(path)).for_each(|path| _ = fs::remove_file(path));
    }
}
