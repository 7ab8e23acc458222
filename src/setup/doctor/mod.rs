//! `remarq doctor`: checks that find out by trying, and change nothing. The report is safe to publish.

mod annotations;
mod editors;
mod files;
mod plugin;
mod running;
#[path = "../../core/store/team/health.rs"]
mod team;

use std::env;

use serde::Serialize;

use crate::core::Core;
use crate::core::project::Project;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Ok,
    Fail,
    /// Waits for a person, such as to restart an editor.
    Blocked,
    Skipped,
}

#[derive(Debug, Serialize)]
pub struct Check {
    pub id: String,
    pub status: Verdict,
    pub detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

impl Check {
    fn new(id: &str, status: Verdict, detail: impl Into<String>, hint: Option<String>) -> Self {
        Self { id: id.to_owned(), status, detail: detail.into(), hint }
    }

    pub fn ok(id: &str, detail: impl Into<String>) -> Self {
        Self::new(id, Verdict::Ok, detail, None)
    }

    pub fn skipped(id: &str, detail: impl Into<String>) -> Self {
        Self::new(id, Verdict::Skipped, detail, None)
    }

    pub fn fail(id: &str, detail: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(id, Verdict::Fail, detail, Some(hint.into()))
    }

    pub fn blocked(id: &str, detail: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(id, Verdict::Blocked, detail, Some(hint.into()))
    }
}

#[derive(Debug, Serialize)]
pub struct Report {
    pub ok: bool,
    pub checks: Vec<Check>,
}

pub fn examine(project: &Project) -> Report {
    let (config_check, config) = files::config(project);
    let mut checks =
        vec![files::project(project), config_check, files::permissions(project), files::git_ignore(project)];
    let core = Core::open(project.clone());
    match core.as_deref().map(Core::team) {
        Ok(None) => checks.extend([files::store(project)].into_iter().chain(files::rescued(project))),
        Ok(Some(store)) => checks.extend(team::all(store)),
        Err(error) => checks.push(team::refused_settings(error)),
    }
    checks.extend(editors::entries(project));
    checks.push(editors::handshake());
    checks.extend(plugin::all(project));
    if let Ok(core) = &core {
        checks.extend(running::all(core, config.as_ref()));
        checks.extend(annotations::all(core));
    }
    for check in &mut checks {
        check.detail = without_private_paths(&check.detail, project);
        check.hint = check.hint.as_deref().map(|hint| without_private_paths(hint, project));
    }
    Report { ok: checks.iter().all(|check| check.status != Verdict::Fail), checks }
}

fn without_private_paths(text: &str, project: &Project) -> String {
    let home = env::home_dir().into_iter().flat_map(|home| [home.canonicalize().unwrap_or(home.clone()), home]);
    let folders = [(project.root().to_owned(), ".")].into_iter().chain(home.map(|home| (home, "~")));
    folders.filter(|(folder, _)| folder.parent().is_some()).fold(text.to_owned(), |text, (folder, short)| {
        text.replace(&*folder.to_string_lossy(), short).replace(" ./.", " .")
    })
}

/// "1 page", "2 pages".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
