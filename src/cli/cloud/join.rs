//! `init --cloud`: gets team mode's settings, and tries them before anything is saved.

use anyhow::{Context, bail};
use dialoguer::Input;
use dialoguer::theme::ColorfulTheme;
use owo_colors::OwoColorize;

use crate::cli::terminal::note;
use crate::core::project::Project;
use crate::core::store::team::{Fault, Setting, Settings, TeamStore};
use crate::setup::plan::Plan;

/// From the environment if it has them, else from the person.
pub fn working_settings(project: &Project, may_ask: bool, plan: &mut Plan) -> anyhow::Result<Settings> {
    let settings = match Settings::from_environment()? {
        Some(settings) => settings,
        None if may_ask => ask()?,
        None => {
            let [url, anon_key, project_key] = Setting::ALL.map(Setting::variable);
            bail!("--cloud asks for its settings only at a terminal. Set {url}, {anon_key} and {project_key} instead.")
        }
    };
    if !TeamStore::new(settings.clone()).is_migrated().context("nothing was saved")? {
        plan.notes.push(format!("Only web-remarq's six tools work so far. For the rest, {}", Fault::Migration));
    } else if project.database().exists() {
        plan.notes.push("The local store is left as it is. `remarq cloud push` copies it to the team's.".into());
    }
    Ok(settings)
}

fn ask() -> anyhow::Result<Settings> {
    let url = Input::with_theme(&ColorfulTheme::default())
        .with_prompt("Supabase URL")
        .validate_with(|text: &String| Settings::check(Setting::Url, text).map_err(|problem| format!("It {problem}.")))
        .interact_text()?;
    let values =
        [url, ask_hidden("Publishable key", Setting::AnonKey)?, ask_hidden("Project key", Setting::ProjectKey)?];
    Settings::parse(values, |setting| setting.variable().to_owned())?.context("no settings were given")
}

fn ask_hidden(name: &str, setting: Setting) -> anyhow::Result<String> {
    loop {
        let text = rpassword::prompt_password(format!("{name} (hidden): "))?;
        match Settings::check(setting, &text) {
            Ok(()) => return Ok(text),
            Err(problem) => note!("{}", format_args!("It {problem}.").red()),
        }
    }
}
