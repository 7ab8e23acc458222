use anyhow::Context;
use owo_colors::OwoColorize;

use super::options::Global;
use super::running;
use super::terminal::{is_interactive, note, open_browser, say};
use crate::core::peers::Role;
use crate::core::peers::pairing::PairingCode;
use crate::core::project::owner::Owner;
use crate::http::{PREFIX, endpoint};

/// Open the review board, paired
///
/// The link works once. When no other remarq process is running, this one serves the board until Ctrl-C.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq board
  remarq board --no-open")]
pub struct Args {
    /// Only print the link
    #[arg(long)]
    no_open: bool,
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        running::run_as(Role::Board, global.project()?, async |workspace| {
            let hosted = endpoint::try_host(workspace).await?;
            let port = hosted.or_else(|| Owner::last(&workspace.project).map(|owner| owner.port));
            let port = port.context("another remarq is just starting; try again")?;
            let url =
                format!("http://127.0.0.1:{port}{PREFIX}/board/#code={}", PairingCode::issue(&workspace.project)?.text);
            say!("{}", url.cyan().bold())?;
            note!("This link pairs one browser, within five minutes.");
            if is_interactive() && !self.no_open {
                open_browser(&url);
            }
            if hosted.is_some() {
                note!("Serving the board until Ctrl-C.");
                std::future::pending::<()>().await;
            }
            Ok(())
        })
    }
}
