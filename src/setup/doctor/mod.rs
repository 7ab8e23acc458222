//! `remarq doctor`: checks that find out by trying, and change nothing. The report is safe to publish.

mod annotations;
mod editors;
mod files;
mod plugin;
mod running;

use std::env;

use serde::Serialize;

use crate::core::Workspace;
use crate::core::base::{Finding, Verdict, platform, with_slashes};
use crate::core::project::Project;
use crate::core::queue::health;
use crate::core::store::team;

#[derive(Debug, Serialize)]
pub struct Report {
    pub ok: bool,
    pub checks: Vec<Finding>,
}

pub fn examine(project: &Project) -> Report {
    let (config_check, config) = files::config(project);
    let mut checks =
        vec![files::project(project), config_check, files::permissions(project), files::git_ignore(project)];
    let workspace = Workspace::open(project.clone());
    match &workspace {
        Ok(workspace) => checks.extend(health::examine_store(&workspace.queue)),
        Err(error) => checks.push(team::refused_settings(error)),
    }
    checks.extend(editors::entries(project));
    checks.push(editors::handshake());
    checks.extend(plugin::all(project));
    if let Ok(workspace) = &workspace {
        checks.extend(running::all(workspace, config.as_ref()));
        checks.extend(annotations::all(workspace));
    }
    for check in &mut checks {
        check.detail = without_private_paths(&check.detail, project);
        check.hint = check.hint.as_deref().map(|hint| without_private_paths(hint, project));
    }
    Report { ok: checks.iter().all(|check| check.status != Verdict::Fail), checks }
}

fn without_private_paths(text: &str, project: &Project) -> String {
    let home = env::home_dir().into_iter().flat_map(|home| [platform::real_path(&home).unwrap_or(home.clone()), home]);
    let folders = [(project.root().to_owned(), ".")].into_iter().chain(home.map(|home| (home, "~")));
    folders.filter(|(folder, _)| folder.parent().is_some()).fold(text.to_owned(), |text, (folder, short)| {
        let folder = folder.to_string_lossy();
        text.replace(&*folder, short).replace(&with_slashes(&folder), short).replace(" ./.", " .")
    })
}
