use std::io::{IsTerminal, Read};

use anyhow::Context;

use super::options::Global;
use super::terminal::{note, say};
use crate::core::base::text::BOM;
use crate::core::project::{Config, Token};

/// Print or replace the token that pairs a page
///
/// A new token counts in running servers at once, and pages that were paired by hand must be paired again. The
/// annotations stay as they are.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq pair-token
  remarq pair-token --rotate")]
pub struct Args {
    /// Make a new token, and print it
    #[arg(long, conflicts_with = "set")]
    rotate: bool,
    /// Read a token of your own, without echo or from a pipe
    #[arg(long)]
    set: bool,
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        let project = global.project()?;
        if self.set || self.rotate {
            Config::set_token(&project, &if self.set { read_token()? } else { Token::generate()? })?;
            note!("The token was replaced. Pages that were paired by hand must be paired again.");
        }
        if !self.set {
            say!("{}", Config::load_or_create(&project)?.token.reveal())?;
        }
        Ok(())
    }
}

fn read_token() -> anyhow::Result<Token> {
    let text = if std::io::stdin().is_terminal() {
        rpassword::prompt_password("New token: ")
    } else {
        std::io::read_to_string(std::io::stdin().take(4 << 10))
    };
    Ok(Token::parse(text.context("cannot read the token")?.trim_start_matches(BOM).trim())?)
}
