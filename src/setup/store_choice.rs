//! Variables in an editor's entry reach only the agent. If they choose a store, pages would write to another.

use super::editors::{Editor, Entry, expand, planned_entry};
use super::plan::Plan;
use crate::core::base::Result;
use crate::core::project::Project;
use crate::core::store::team::{Setting, Settings};

/// What an entry says about the store.
pub enum StoreChoice {
    Team(Box<Settings>),
    /// The team's variables, which the editor completes from its own environment.
    Indirect,
    /// A local store, by this value of `REMARQ_DATA_FILE`, that is not the one which this process would open.
    OtherFile(String),
}

impl StoreChoice {
    pub fn of(entry: &Entry, file: &str, project: &Project) -> Result<Option<Self>> {
        let value = |name: &str| entry.env.as_ref().and_then(|env| env.get(name)?.as_str()).unwrap_or_default();
        let values = Setting::ALL.map(|setting| value(setting.variable()).to_owned());
        let is_partial = (1..values.len()).contains(&values.iter().filter(|value| value.is_empty()).count());
        if is_partial || values.iter().any(|value| value.starts_with('$')) {
            return Ok(Some(Self::Indirect));
        }
        if let Some(team) = Settings::parse(values, |setting| format!("{} in {file}", setting.variable()))? {
            return Ok(Some(Self::Team(team.into())));
        }
        let name = value("REMARQ_DATA_FILE");
        let is_other = !name.is_empty() && project.root().join(expand(name, project)) != project.data_file();
        Ok(is_other.then(|| Self::OtherFile(name.to_owned())))
    }

    /// With each file whose entry will make one, once the plan is carried out.
    pub fn all(project: &Project, plan: &Plan) -> Vec<(&'static str, Result<Self>)> {
        let choice = |editor: Editor| {
            let file = editor.profile().file;
            Some((file, Self::of(&planned_entry(editor, plan)?, file, project).transpose()?))
        };
        Editor::all().filter_map(choice).collect()
    }

    /// How it differs from the store that pages use, which is `team`'s if there is one, and what to do.
    pub fn mismatch(&self, file: &str, team: Option<&Settings>) -> Option<(String, &'static str)> {
        let (store, remedy) = match (self, team) {
            (Self::Team(own), Some(team)) if own.leads_where(team) => return None,
            (Self::Indirect | Self::OtherFile(_), Some(_)) => return None,
            (Self::Team(_), Some(_)) => (
                "another team's store".to_owned(),
                "Remove the team's variables from that entry, or run `remarq init --cloud` with the same ones.",
            ),
            (Self::Team(_), None) => (
                "the team's store".to_owned(),
                "Run `remarq init` to share those settings with pages, or remove the team's variables from that entry.",
            ),
            (Self::Indirect, None) => (
                "the store that its variables lead to".to_owned(),
                "Run `remarq init --cloud`, so that every process of the project has the team's settings.",
            ),
            (Self::OtherFile(name), None) => (
                format!("the store at {name}"),
                "Set the same REMARQ_DATA_FILE for your dev server and terminal, or remove it from that entry.",
            ),
        };
        Some((format!("the entry in {file} gives the agent {store}, where pages do not write"), remedy))
    }
}
