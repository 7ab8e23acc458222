//! Brings working files from one state to another, each durably and at once.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::difference::{Contents, FileChange, Side};
use super::name::Name;
use super::snapshot::{LINK_MODE, State};
use crate::core::base::{Error, Result, files, platform};

/// Always the same, so that finishing what was cut short removes what that left.
const STAGED: &str = ".remarq-undo";

pub fn current(name: &Name, root: &Path) -> Result<Option<(Side, Vec<u8>)>> {
    let path = name.under(root);
    let read = State::read(&path).map_err(Error::file("read", &path))?;
    Ok(read.map(|(state, content)| (Side { name: name.clone(), state }, content)))
}

pub fn are_alike(first: &Option<Side>, second: &Option<Side>) -> bool {
    match (first, second) {
        (Some(first), Some(second)) => first.state.is_like(&second.state),
        _ => first.is_none() && second.is_none(),
    }
}

/// Takes the steps that are not taken yet. If files have changed since they were planned, it takes none and names those.
pub fn take(steps: &[FileChange], contents: Contents<'_>) -> Result<Vec<String>> {
    let (mut due, mut overtaken) = (Vec::new(), Vec::new());
    for (step, name) in steps.iter().filter_map(|step| Some((step, step.names().next()?))) {
        let now = current(name, contents.root)?.map(|(side, _)| side);
        if are_alike(&now, &step.before) {
            due.push((step, name.under(contents.root)));
        } else if !are_alike(&now, &step.after) {
            overtaken.push(step.file());
        }
    }
    if !overtaken.is_empty() {
        return Ok(overtaken);
    }
    for (step, path) in due {
        let done = match &step.after {
            Some(side) => put(&path, &contents.of(Some(side))?, side.state.mode),
            None => remove(&path, contents.root),
        };
        done.map_err(Error::file("write", &path))?;
    }
    Ok(Vec::new())
}

fn put(path: &Path, content: &[u8], mode: u32) -> io::Result<()> {
    fs::create_dir_all(files::parent(path))?;
    let staged = path.with_file_name(STAGED);
    files::optional(fs::remove_file(&staged))?;
    if mode == LINK_MODE {
        platform::make_link(&platform::path_from_bytes(content), &staged)?;
    } else {
        let mut file = File::create_new(&staged)?;
        platform::set_permissions(&file, mode)?;
        file.write_all(content)?;
        file.sync_all()?;
    }
    if path.symlink_metadata().is_ok_and(|there| there.is_dir()) {
        // The plan found only empty folders in it.
        remove_empty(path)?;
    }
    platform::rename(staged, path)?;
    files::sync_parent(path)
}

fn remove_empty(folder: &Path) -> io::Result<()> {
    files::entries(folder).try_for_each(|inner| remove_empty(&inner))?;
    fs::remove_dir(folder)
}

/// Folders that this empties go too, as with git.
fn remove(path: &Path, root: &Path) -> io::Result<()> {
    fs::remove_file(path)?;
    let mut folders = path.ancestors().skip(1);
    let staying = folders.find(|folder| *folder == root || fs::remove_dir(folder).is_err());
    staying.map_or(Ok(()), platform::sync_folder)
}
