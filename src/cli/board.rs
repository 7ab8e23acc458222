use anyhow::Context;
use owo_colors::OwoColorize;

use super::terminal::{is_interactive, note, open_browser, say};
use super::{Global, running};
use crate::core::pairing::PairingCode;
use crate::core::presence::Role;
use crate::core::server_lock;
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
        running::run_as(Role::Board, global.project()?, async |core| {
            let hosted = endpoint::try_host(core).await?;
            let port = hosted.or_else(|| server_lock::last_owner(&core.project).map(|owner| owner.port));
            let port = port.context("another remarq is just starting; try again")?;
            let url =
                format!("http://127.0.0.1:{port}{PREFIX}/board/#code={}", PairingCode::issue(&core.project)?.text);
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
