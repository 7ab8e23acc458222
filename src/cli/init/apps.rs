//! `init`'s dealings with the project's apps.

use std::env;

use dialoguer::MultiSelect;
use dialoguer::theme::ColorfulTheme;
use owo_colors::OwoColorize;

use super::args::Args;
use super::report::difference;
use crate::cli::terminal::{note, printable};
use crate::core::project::Project;
use crate::setup::plan::{Edit, Plan};
use crate::setup::stack::{self, App, Installed};

/// Whether some app has the plugin afterwards.
pub fn plan_plugins(args: &Args, project: &Project, plan: &mut Plan) -> anyhow::Result<bool> {
    let mut has_plugin = false;
    for app in choose_apps(args, project, plan)? {
        if accepts_edit(args, &app, plan)? {
            app.install(plan)?;
            has_plugin |= app.installed(plan)? == Installed::Yes;
        } else {
            plan.notes.push(format!("{app} has no plugin. `{} --yes` adds it.", app.init_command()));
        }
    }
    if has_plugin && stack::binary_for_shim().is_none() {
        plan.notes.push("remarq is not on PATH, where the dev server looks. Put it there, or set REMARQ_BIN.".into());
    }
    Ok(has_plugin)
}

/// Takes the plugin out, and says what that lays open.
pub fn plan_removal(app: &App, project: &Project, plan: &mut Plan) -> anyhow::Result<()> {
    let had_plugin = app.installed(plan)? != Installed::No;
    app.uninstall(plan)?;
    let is_gone = had_plugin && app.installed(plan)? == Installed::No;
    if is_gone && app.serves_every_file() && project.config_file().exists() {
        plan.notes.push(format!(
            "Without the plugin, the dev server of {app} can serve .remarq/, with the token and the comments. \
             Delete that folder, or add '**/.remarq/**' to Vite's `server.fs.deny`, beside its defaults."
        ));
    }
    Ok(())
}

/// The one that was named, with its Storybook, or else all.
pub fn named_apps(args: &Args, project: &Project) -> anyhow::Result<Vec<App>> {
    Ok(match &args.app {
        Some(folder) => {
            let named = stack::app_at(project, folder)?;
            let mut beside = stack::apps(project);
            beside.retain(|app| app.home() == named.folder && app.folder != named.folder);
            [vec![named], beside].concat()
        }
        None => stack::apps(project),
    })
}

fn choose_apps(args: &Args, project: &Project, plan: &mut Plan) -> anyhow::Result<Vec<App>> {
    let apps = named_apps(args, project)?;
    if apps.iter().all(|app| app.home() == apps[0].home()) {
        return Ok(apps);
    }
    let here = env::current_dir()?;
    if let Some(app) = apps.iter().rfind(|app| here.starts_with(project.root().join(app.home()))) {
        return Ok(apps.iter().filter(|other| other.home() == app.home()).cloned().collect());
    }
    let was_chosen = |app: &App| app.installed(plan).is_ok_and(|installed| installed != Installed::No);
    if args.asks() {
        let chosen = MultiSelect::with_theme(&ColorfulTheme::default())
            .with_prompt("Which apps should get the plugin? (space picks, enter goes on)")
            .items_checked(apps.iter().map(|app| (printable(&app.to_string()), was_chosen(app))))
            .report(false)
            .interact()?;
        return Ok(chosen.into_iter().map(|index| apps[index].clone()).collect());
    }
    let (chosen, others): (Vec<_>, Vec<_>) = apps.into_iter().partition(was_chosen);
    plan.notes.extend(others.iter().map(|app| format!("`{}` sets up {app}.", app.init_command())));
    Ok(chosen)
}

/// A build config is the user's code, so its change is shown before it is made.
fn accepts_edit(args: &Args, app: &App, plan: &Plan) -> anyhow::Result<bool> {
    let file = app.config_file();
    let edit = Edit { before: plan.read(&file)?, after: app.edited_config(plan)? };
    if args.dry_run || edit.after.is_none() || edit.after == edit.before {
        return Ok(true);
    }
    note!("{}\n{}", printable(&file).bold(), difference(&edit));
    Ok(args.agrees(&printable(&format!("Add the plugin to {app}?")))?)
}
