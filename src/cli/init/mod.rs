mod apply;
mod apps;
mod args;
mod one_store;
mod report;

pub use args::Args;
use dialoguer::MultiSelect;
use dialoguer::theme::ColorfulTheme;

use super::cloud::join;
use super::failure::AlreadyReported;
use super::options::Global;
use crate::core::base::Error;
use crate::core::project::{self, Config, Project};
use crate::core::store::team::Settings;
use crate::setup::editors::{self, Editor};
use crate::setup::plan::Plan;
use crate::setup::stack::Start;

pub fn run(args: &Args, global: &Global) -> anyhow::Result<()> {
    let project = global.own_project()?;
    if project::is_catch_all(project.root()) {
        return Err(Error::invalid("this is the home folder or /")
            .with_hint("Change to your project, or pass --project DIR.")
            .into());
    }
    let mut plan = Plan::new(&project);
    if args.cloud && args.remove {
        return leave_team(args, &project, &mut plan);
    }
    let mut team = args.cloud.then(|| join::working_settings(&project, args.asks(), &mut plan)).transpose()?;
    let next_step =
        if args.remove { plan_removal(args, &project, &mut plan)? } else { plan_setup(args, &project, &mut plan)? };
    if !args.remove {
        team = team.or_else(|| one_store::adopt(&project, &mut plan));
        let of_pages = team.clone().or_else(|| Settings::of(&project).ok()?);
        one_store::note_mismatches(&project, of_pages.as_ref(), &mut plan);
    }
    let applies = apply::choose(args, &project)?;
    let makes_config = !args.remove && !project.config_file().exists();
    let config_change = makes_config.then_some("create").or((team.is_some() || applies.is_some()).then_some("update"));
    if !args.dry_run {
        team.map_or(Ok(()), |settings| settings.save(&project))?;
        if !args.remove {
            Config::load_or_create(&project)?;
        }
        applies.map_or(Ok(()), |is_on| Config::change(&project, |fields| fields["apply"] = is_on.into()))?;
        plan.apply(args.remove)?;
    }
    report::print(args, &plan, config_change, &next_step)?;
    if plan.problems.is_empty() { Ok(()) } else { Err(AlreadyReported.into()) }
}

fn leave_team(args: &Args, project: &Project, plan: &mut Plan) -> anyhow::Result<()> {
    one_store::note_mismatches(project, None, plan);
    let config_change = Settings::are_saved(project).then_some("update");
    if config_change.is_some() && !args.dry_run {
        Settings::forget(project)?;
    }
    report::print(args, plan, config_change, "Next: restart what runs remarq. The team's annotations stay in Supabase.")
}

/// Gives the next step.
fn plan_setup(args: &Args, project: &Project, plan: &mut Plan) -> anyhow::Result<String> {
    let editors = choose_editors(args, project)?;
    for &editor in &editors {
        let question = format!("{} starts web-remarq. Replace it with remarq?", editor.profile().file);
        editors::register(editor, project, editors::has_predecessor(editor, project) && args.agrees(&question)?, plan)?;
    }
    plan.notes.extend(editors::note_on_sharing(&editors, project, plan)?);
    let open_page = if apps::plan_plugins(args, project, plan)? {
        "start your dev server, open the app and click Annotate".to_owned()
    } else {
        match Start::find(project, &std::env::current_dir()?) {
            Some(start) => format!("{start} and click Annotate"),
            None => "start your dev server, run `remarq preview` and click Annotate".to_owned(),
        }
    };
    let changed = editors.iter().map(|editor| editor.profile()).filter(|profile| plan.edits.contains_key(profile.file));
    let duty = editors::duty_lines(&editors);
    Ok(match changed.map(|profile| profile.title).collect::<Vec<_>>().join(", ") {
        titles if titles.is_empty() => format!("Next: {open_page}.{duty}"),
        titles => format!("Next: restart {titles}, then {open_page}.{duty}"),
    })
}

fn plan_removal(args: &Args, project: &Project, plan: &mut Plan) -> anyhow::Result<String> {
    let is_everything = args.editor.is_empty() && args.app.is_none();
    let apps = if is_everything || args.app.is_some() { apps::named_apps(args, project)? } else { Vec::new() };
    apps.iter().try_for_each(|app| apps::plan_removal(app, project, plan))?;
    let is_meant = |file: &str| {
        let is_named = args.editor.iter().any(|editor| editor.profile().file == file);
        is_named || is_everything && !apps.iter().any(|app| app.owns(file))
    };
    plan.restore(is_meant)?;
    Editor::all()
        .filter(|editor| is_meant(editor.profile().file))
        .try_for_each(|editor| editors::unregister(editor, plan))?;
    Ok("Your annotations are still in .remarq/.".to_owned())
}

fn choose_editors(args: &Args, project: &Project) -> anyhow::Result<Vec<Editor>> {
    if !args.editor.is_empty() {
        return Ok(args.editor.clone());
    }
    let detected = Some(Editor::detect(project)).filter(|found| !found.is_empty()).unwrap_or(vec![Editor::Claude]);
    if !args.asks() {
        return Ok(detected);
    }
    let all: Vec<_> = Editor::all().collect();
    let chosen = MultiSelect::with_theme(&ColorfulTheme::default())
        .with_prompt("Which editors should start remarq? (space picks, enter goes on)")
        .items_checked(all.iter().map(|editor| (editor.profile().title, detected.contains(editor))))
        .report(false)
        .interact()?;
    Ok(chosen.into_iter().map(|index| all[index]).collect())
}
