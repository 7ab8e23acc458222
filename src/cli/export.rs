use super::list;
use super::options::{Global, choice};
use super::terminal::{printable, say};
use crate::core::present::export::{self, ExportFormat};

/// Print all annotations, to keep or to pass on
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq export > backup.json
  remarq export --format md")]
pub struct Args {
    /// json is the store, with threads and images; md is for reading; agent has the open ones in full
    #[arg(long, default_value = "json", ignore_case = true, value_parser = choice::<ExportFormat>())]
    format: ExportFormat,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        global.with_workspace(|workspace| {
            list::note_rescue(&workspace.project);
            let document = export::document(&workspace.queue, &workspace.presenter, self.format, None)?;
            Ok(say!("{}", printable(document.trim_end()))?)
        })
    }
}
