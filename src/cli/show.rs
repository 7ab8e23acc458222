use super::options::{Global, Output};
use super::render::Detail;
use super::terminal::{say, say_json};
use crate::core::present::Extent;

/// Show one annotation: its source, origins, thread and history
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq show k3x9qa
  remarq show k3x9qa --json")]
pub struct Args {
    /// The id, or a part of it that matches one annotation
    id: String,
    /// List every origin, not only the likeliest
    #[arg(long)]
    all_origins: bool,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        global.with_workspace(|workspace| {
            let annotation = workspace.queue.find(&self.id)?;
            let full = workspace.presenter.full_with(&annotation, Extent::all_if(self.all_origins));
            let detail = Detail { project: &workspace.project, full: &full };
            Ok(if self.output.json { say_json(&full) } else { say!("{}", detail.to_string().trim_end()) }?)
        })
    }
}
