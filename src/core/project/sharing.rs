//! Which system may write the store, in a folder that several can reach.
//!
//! Processes share SQLite's log through memory and locks, and neither crosses from a container's virtual machine to its
//! host, or over a network. So one system writes: the one that has the folder on its own disk, unless a file beside
//! the store names another. That file is how the first learns of it, since it sees only an ordinary disk.

use std::fs;

use super::layout::Project;
use crate::core::base::{Error, ErrorKind, Finding, Result, files, system};

const ID: &str = "shared-folder";

/// Why this system may only read the store, if so.
pub fn refusal(project: &Project) -> Option<Error> {
    let store = project.relative(&project.database());
    let (problem, hint) = match (named_writer(project), mount(project)) {
        // The name alone is not enough, since a container can have its host's.
        (Some(writer), Some(_)) if writer == system::name() => return None,
        (None, None) => return None,
        (Some(writer), _) => (
            format!("{store} is written by {writer} through a shared folder, and writing it here too would damage it"),
            "Run remarq there. To move the work to this system, stop remarq there and run `remarq take-store` here.",
        ),
        (None, Some(mount)) => (
            format!("{store} is in a shared folder ({mount}), where writing from two systems would damage it"),
            "Run the agent and remarq's preview on the system that has the folder; the dev server can stay here. If \
             the agent runs here too, stop remarq there and run `remarq take-store` here.",
        ),
    };
    Some(Error::new(ErrorKind::Unwritable, problem).with_hint(hint))
}

/// Makes this the system that writes, and tells the others.
pub fn take(project: &Project) -> Result<()> {
    let file = project.writer_file();
    if mount(project).is_none() {
        return files::optional(fs::remove_file(&file)).map(drop).map_err(Error::file("remove", &file));
    }
    project.make_folders()?;
    files::replace_users_file(&file, format!("{}\n", system::name()).as_bytes())
}

/// Only where the folder is known to be shared. The report may be published, so it names no system.
pub fn finding(project: &Project) -> Option<Finding> {
    let Some(refusal) = refusal(project) else {
        return mount(project).map(|mount| Finding::ok(ID, format!("only this system writes the store ({mount})")));
    };
    let problem = match named_writer(project) {
        Some(_) => "another system writes the store, so this one only reads it",
        None => refusal.message(),
    };
    Some(Finding::fail(ID, problem, refusal.hint().unwrap_or_default()))
}

fn mount(project: &Project) -> Option<String> {
    system::shared_mount(files::parent(project.data_file()))
}

fn named_writer(project: &Project) -> Option<String> {
    let file = project.writer_file();
    match fs::read(&file) {
        Ok(name) if !name.trim_ascii().is_empty() => Some(String::from_utf8_lossy(name.trim_ascii()).into_owned()),
        _ => file.exists().then(|| "another system".to_owned()),
    }
}
