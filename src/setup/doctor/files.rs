//! The project folder and the config.

use crate::core::base::{Finding, platform};
use crate::core::project::{self, Config, Git, Project};

const NOT_SET_UP: &str = "there is no .remarq/config.json";

pub fn project(project: &Project) -> Finding {
    let state = project.state_folder();
    if project::is_catch_all(project.root()) {
        Finding::fail(
            "project",
            "this is the home folder or /",
            "Change to your project's folder, or pass --project DIR.",
        )
    } else if !platform::may_write(if state.exists() { &state } else { project.root() }) {
        let folder = if state.exists() { project::STATE_FOLDER } else { "." };
        Finding::fail("project", "remarq may not write here", format!("Run `chmod -R u+w {folder}`."))
    } else {
        Finding::ok("project", project.root().file_name().unwrap_or_default().to_string_lossy())
    }
}

pub fn config(project: &Project) -> (Finding, Option<Config>) {
    if !project.config_file().exists() {
        return (Finding::fail("config", NOT_SET_UP, "Run `remarq init`."), None);
    }
    match Config::load(project) {
        Ok(config) => match config.chosen_port() {
            Ok(_) => (Finding::ok("config", "valid"), Some(config)),
            Err(error) => (Finding::fail("config", error.to_string(), "Correct REMARQ_PORT, or unset it."), None),
        },
        Err(error) => {
            let hint = "Correct the file. Or delete it and run `remarq init`; pages must then be paired again.";
            (Finding::fail("config", error.to_string(), hint), None)
        }
    }
}

pub fn permissions(project: &Project) -> Finding {
    match platform::is_private(&project.config_file()) {
        None if project.config_file().exists() => Finding::skipped("permissions", "they cannot be read"),
        None => Finding::skipped("permissions", NOT_SET_UP),
        Some(true) => Finding::ok("permissions", "only you can read the token"),
        Some(false) => {
            Finding::fail("permissions", "other users can read the token", "Run `chmod 600 .remarq/config.json`.")
        }
    }
}

pub fn git_ignore(project: &Project) -> Finding {
    const ID: &str = "gitignore";
    let (git, config) = (Git::at(project.root()), project.relative(&project.config_file()));
    match git.output(&["ls-files", "--", &config]) {
        _ if !project.config_file().exists() => Finding::skipped(ID, NOT_SET_UP),
        None => Finding::skipped(ID, "this is not a git repository"),
        Some(tracked) if !tracked.is_empty() => Finding::fail(
            ID,
            "git tracks the token",
            "Run `git rm -r --cached .remarq`, then `remarq pair-token --rotate`.",
        ),
        Some(_) if git.output(&["check-ignore", &config]).is_none() => {
            Finding::fail(ID, "git would commit the token", "Run `echo '*' > .remarq/.gitignore`.")
        }
        Some(_) => Finding::ok(ID, "git ignores .remarq/"),
    }
}
