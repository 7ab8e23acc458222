//! The switch for Apply, which lets a page have files edited.

use dialoguer::Confirm;
use dialoguer::theme::ColorfulTheme;

use super::args::Args;
use crate::cli::terminal::note;
use crate::core::project::{Config, Project};

/// What it is to be set to, if that is a change. The question is asked once for a project.
pub fn choose(args: &Args, project: &Project) -> anyhow::Result<Option<bool>> {
    let chosen = if project.config_file().exists() { Config::load(project)?.apply } else { None };
    let wanted = if args.apply || args.no_apply {
        Some(args.apply)
    } else if chosen.is_none() && args.asks() && !args.dry_run && !args.remove {
        note!("Apply writes words and styles that you try on a page into your files, with no agent.");
        note!("Any script on that page could ask for such an edit. Each one is listed, and can be undone.");
        Some(Confirm::with_theme(&ColorfulTheme::default()).with_prompt("Switch Apply on?").default(false).interact()?)
    } else {
        None
    };
    Ok(wanted.filter(|wanted| Some(*wanted) != chosen))
}
