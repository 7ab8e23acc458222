use std::path::PathBuf;

use dialoguer::Confirm;
use dialoguer::theme::ColorfulTheme;

use crate::cli::options::{Output, choice};
use crate::cli::terminal::is_interactive;
use crate::setup::editors::Editor;

/// Set this project up: its config, your editors and your app's build plugin
///
/// Other servers, comments and line ends in an editor's file stay as they are. It is safe to repeat.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq init
  remarq init --yes --editor claude --editor cursor
  remarq init --app apps/web
  remarq init --apply
  remarq init --cloud
  remarq init --remove")]
pub struct Args {
    /// Ask nothing, and take what was detected
    #[arg(short, long)]
    pub(super) yes: bool,
    /// Register with this editor; repeat it for several [default: those in use]
    #[arg(long, value_name = "NAME", value_delimiter = ',', ignore_case = true, value_parser = choice::<Editor>())]
    pub(super) editor: Vec<Editor>,
    /// Add the build plugin to the app in this folder [default: the one found]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub(super) app: Option<PathBuf>,
    /// Let the composer's Apply write tried words and styles into your files; --yes alone does not
    #[arg(long, conflicts_with_all = ["remove", "no_apply"])]
    pub(super) apply: bool,
    /// Switch Apply off
    #[arg(long, conflicts_with = "remove")]
    pub(super) no_apply: bool,
    /// Show the changes, and make none
    #[arg(long)]
    pub(super) dry_run: bool,
    /// Join a team's Supabase project; with --remove, leave it and change nothing else
    #[arg(long)]
    pub(super) cloud: bool,
    /// Take init's edits out again; the annotations stay
    #[arg(long)]
    pub(super) remove: bool,
    #[command(flatten)]
    pub(super) output: Output,
}

impl Args {
    pub(super) fn asks(&self) -> bool {
        !self.yes && is_interactive()
    }

    /// Without a terminal only `--yes` agrees.
    pub(super) fn agrees(&self, question: &str) -> dialoguer::Result<bool> {
        if self.asks() {
            Confirm::with_theme(&ColorfulTheme::default()).with_prompt(question).default(true).interact()
        } else {
            Ok(self.yes)
        }
    }
}
