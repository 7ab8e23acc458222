//! Keeps pages and agents on one store, when an editor's entry has variables that choose one.

use crate::core::project::Project;
use crate::core::store::team::Settings;
use crate::setup::plan::Plan;
use crate::setup::store_choice::StoreChoice;

/// The team's settings, if only an entry has them. That is where web-remarq keeps them.
pub fn adopt(project: &Project, plan: &mut Plan) -> Option<Settings> {
    if Settings::are_saved(project) {
        return None;
    }
    let (file, settings) = StoreChoice::all(project, plan).into_iter().find_map(|(file, choice)| match choice {
        Ok(StoreChoice::Team(settings)) => Some((file, *settings)),
        _ => None,
    })?;
    plan.notes
        .push(format!("The team's settings in {file} go into .remarq/config.json too, so that pages use that store."));
    if project.database().exists() {
        plan.notes.push("The local store is left as it is. `remarq cloud push` copies it to the team's.".into());
    }
    Some(settings)
}

/// `team` is what pages will use.
pub fn note_mismatches(project: &Project, team: Option<&Settings>, plan: &mut Plan) {
    for (file, choice) in StoreChoice::all(project, plan) {
        match choice.map(|choice| choice.mismatch(file, team)) {
            Ok(mismatch) => {
                plan.notes.extend(mismatch.map(|(problem, remedy)| format!("As it is, {problem}. {remedy}")))
            }
            Err(cause) => plan.problems.push(cause.to_string()),
        }
    }
}
