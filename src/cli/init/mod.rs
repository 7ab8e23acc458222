mod apps;
mod report;

use std::path::PathBuf;

use dialoguer::theme::ColorfulTheme;
use dialoguer::{Confirm, MultiSelect};

use super::cloud::join;
use super::failure::AlreadyReported;
use super::terminal::is_interactive;
use super::{Global, Output, choice};
use crate::core::Error;
use crate::core::cloud::Settings;
use crate::core::config::Config;
use crate::core::project::{self, Project};
use crate::setup::editors::{self, Editor};
use crate::setup::plan::Plan;

/// Set this project up: its config, your editors and your app's build plugin
///
/// Other servers, comments and line ends in an editor's file stay as they are. It is safe to repeat.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq init
  remarq init --yes --editor claude --editor cursor
  remarq init --app apps/web
  remarq init --cloud
  remarq init --remove")]
pub struct Args {
    /// Ask nothing, and take what was detected
    #[arg(short, long)]
    yes: bool,
    /// Register with this editor; repeat it for several [default: those in use]
    #[arg(long, value_name = "NAME", value_delimiter = ',', ignore_case = true, value_parser = choice::<Editor>())]
    editor: Vec<Editor>,
    /// Add the build plugin to the app in this folder [default: the one found]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    app: Option<PathBuf>,
    /// Show the changes, and make none
    #[arg(long)]
    dry_run: bool,
    /// Join a team's Supabase project; with --remove, leave it and change nothing else
    #[arg(long)]
    cloud: bool,
    /// Take init's edits out again; the annotations stay
    #[arg(long)]
    remove: bool,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        let project = global.project()?;
        if project::is_catch_all(project.root()) {
            return Err(
                Error::invalid("this is the home folder or /. Change to your project, or pass --project DIR.").into()
            );
        }
        let mut plan = Plan::new(&project);
        if self.cloud && self.remove {
            return self.leave_team(&project, &plan);
        }
        let team = self.cloud.then(|| join::working_settings(&project, self.asks(), &mut plan)).transpose()?;
        let next_step =
            if self.remove { self.plan_removal(&project, &mut plan)? } else { self.plan_setup(&project, &mut plan)? };
        let makes_config = !self.remove && !project.config_file().exists();
        let config_change = makes_config.then_some("create").or(self.cloud.then_some("update"));
        if !self.dry_run {
            team.map_or(Ok(()), |settings| settings.save(&project))?;
            if !self.remove {
                Config::load_or_create(&project)?;
            }
            plan.apply(self.remove)?;
        }
        self.report(&plan, config_change, &next_step)?;
        if plan.problems.is_empty() { Ok(()) } else { Err(AlreadyReported.into()) }
    }

    fn leave_team(&self, project: &Project, plan: &Plan) -> anyhow::Result<()> {
        let config_change = Settings::are_saved(project).then_some("update");
        if config_change.is_some() && !self.dry_run {
            Settings::forget(project)?;
        }
        self.report(plan, config_change, "Next: restart what runs remarq. The team's annotations stay in Supabase.")
    }

    fn asks(&self) -> bool {
        !self.yes && is_interactive()
    }

    /// Without a terminal only `--yes` agrees.
    fn agrees(&self, question: &str) -> dialoguer::Result<bool> {
        if self.asks() {
            Confirm::with_theme(&ColorfulTheme::default()).with_prompt(question).default(true).interact()
        } else {
            Ok(self.yes)
        }
    }

    /// Gives the next step.
    fn plan_setup(&self, project: &Project, plan: &mut Plan) -> anyhow::Result<String> {
        let editors = self.choose_editors(project)?;
        for editor in &editors {
            let question = format!("{} starts web-remarq. Replace it with remarq?", editor.profile().file);
            editor.register(project, editor.has_predecessor(project) && self.agrees(&question)?, plan)?;
        }
        plan.notes.extend(editors::note_on_sharing(&editors, project, plan)?);
        let open_page = if self.plan_plugins(project, plan)? {
            "start your dev server, open the app and click Annotate"
        } else {
            "run `remarq preview <url|folder>` and click Annotate"
        };
        let changed =
            editors.iter().map(|editor| editor.profile()).filter(|profile| plan.edits.contains_key(profile.file));
        Ok(match changed.map(|profile| profile.title).collect::<Vec<_>>().join(", ") {
            titles if titles.is_empty() => format!("Next: {open_page}."),
            titles => format!("Next: restart {titles}, then {open_page}."),
        })
    }

    fn plan_removal(&self, project: &Project, plan: &mut Plan) -> anyhow::Result<String> {
        let is_everything = self.editor.is_empty() && self.app.is_none();
        let apps = if is_everything || self.app.is_some() { self.named_apps(project)? } else { Vec::new() };
        apps.iter().try_for_each(|app| app.uninstall(plan))?;
        let is_meant = |file: &str| {
            let is_named = self.editor.iter().any(|editor| editor.profile().file == file);
            is_named || is_everything && !apps.iter().any(|app| app.owns(file))
        };
        plan.restore(is_meant)?;
        Editor::all()
            .filter(|editor| is_meant(editor.profile().file))
            .try_for_each(|editor| editor.unregister(plan))?;
        Ok("Your annotations are still in .remarq/.".to_owned())
    }

    fn choose_editors(&self, project: &Project) -> anyhow::Result<Vec<Editor>> {
        if !self.editor.is_empty() {
            return Ok(self.editor.clone());
        }
        let detected = Some(Editor::detect(project)).filter(|found| !found.is_empty()).unwrap_or(vec![Editor::Claude]);
        if !self.asks() {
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
}
