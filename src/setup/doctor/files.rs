//! The project folder, the config and the store.

use super::{Check, count};
use crate::core::config::Config;
use crate::core::project::{self, Project};
use crate::core::store::{self, Health};
use crate::core::store_file::StoreFile;
use crate::core::{files, platform};

const NOT_SET_UP: &str = "there is no .remarq/config.json";

pub fn project(project: &Project) -> Check {
    let state = project.state_folder();
    if project::is_catch_all(project.root()) {
        Check::fail(
            "project",
            "this is the home folder or /",
            "Change to your project's folder, or pass --project DIR.",
        )
    } else if !platform::may_write(if state.exists() { &state } else { project.root() }) {
        let folder = if state.exists() { project::STATE_FOLDER } else { "." };
        Check::fail("project", "remarq may not write here", format!("Run `chmod -R u+w {folder}`."))
    } else {
        Check::ok("project", project.root().file_name().unwrap_or_default().to_string_lossy())
    }
}

pub fn config(project: &Project) -> (Check, Option<Config>) {
    if !project.config_file().exists() {
        return (Check::fail("config", NOT_SET_UP, "Run `remarq init`."), None);
    }
    match Config::load(project) {
        Ok(config) => match config.chosen_port() {
            Ok(_) => (Check::ok("config", "valid"), Some(config)),
            Err(error) => (Check::fail("config", error.to_string(), "Correct REMARQ_PORT, or unset it."), None),
        },
        Err(error) => {
            let hint = "Correct the file. Or delete it and run `remarq init`; pages must then be paired again.";
            (Check::fail("config", error.to_string(), hint), None)
        }
    }
}

pub fn permissions(project: &Project) -> Check {
    match platform::is_private(&project.config_file()) {
        None => Check::skipped("permissions", NOT_SET_UP),
        Some(true) => Check::ok("permissions", "only you can read the token"),
        Some(false) => {
            Check::fail("permissions", "other users can read the token", "Run `chmod 600 .remarq/config.json`.")
        }
    }
}

pub fn git_ignore(project: &Project) -> Check {
    const ID: &str = "gitignore";
    let config = project.relative(&project.config_file());
    match project.git(&["ls-files", "--", &config]) {
        _ if !project.config_file().exists() => Check::skipped(ID, NOT_SET_UP),
        None => Check::skipped(ID, "this is not a git repository"),
        Some(tracked) if !tracked.is_empty() => Check::fail(
            ID,
            "git tracks the token",
            "Run `git rm -r --cached .remarq`, then `remarq pair-token --rotate`.",
        ),
        Some(_) if project.git(&["check-ignore", &config]).is_none() => {
            Check::fail(ID, "git would commit the token", "Run `echo '*' > .remarq/.gitignore`.")
        }
        Some(_) => Check::ok(ID, "git ignores .remarq/"),
    }
}

/// Only when a running process has saved something.
pub fn rescued(project: &Project) -> Option<Check> {
    let mut beside_the_store = files::parent(project.data_file()).read_dir().ok()?.flatten();
    let copy = beside_the_store.find(|entry| entry.file_name().to_string_lossy().starts_with(project::RESCUED))?;
    let copy = project.relative(&copy.path());
    Some(Check::blocked(
        "rescued",
        format!("the database was deleted while in use, and {copy} has everything but its images and decks"),
        format!(
            "Restart your editor and dev server. Run `remarq import {copy}` to keep the annotations, then `rm {copy}`."
        ),
    ))
}

pub fn store(project: &Project) -> Check {
    const ID: &str = "store";
    if !project.database().exists() {
        let json = project.relative(project.data_file());
        return match files::read_optional(project.data_file()).and_then(|bytes| bytes.map(StoreFile::parse).transpose())
        {
            Ok(None) => Check::skipped(ID, "nothing is stored yet"),
            Ok(Some(file)) => Check::ok(
                ID,
                format!("the next start reads {} from {json}", count(file.annotations.len(), "annotation")),
            ),
            Err(error) => {
                Check::fail(ID, format!("{json} cannot be read: {error}"), "Correct the file, or move it away.")
            }
        };
    }
    let database = project.relative(&project.database());
    match store::inspect(project) {
        Health::Sound { annotations } => Check::ok(ID, format!("intact, with {}", count(annotations, "annotation"))),
        Health::Damaged => Check::fail(
            ID,
            format!("{database} is damaged"),
            format!(
                "Stop remarq and run `mv {database} {database}.damaged`. The next start rebuilds it from {}, which has \
                 everything but images and decks.",
                project.relative(project.data_file())
            ),
        ),
        Health::Unusable(error) => Check::fail(ID, error.to_string(), "Do that, then run `remarq doctor` again."),
    }
}
