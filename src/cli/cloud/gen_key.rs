use clap::builder::NonEmptyStringValueParser;
use owo_colors::OwoColorize;
use serde_json::json;

use crate::cli::options::Output;
use crate::cli::terminal::{note, printable, say, say_json};
use crate::core::store::team::ProjectKey;

/// Make a project key, and the statement that registers it
///
/// The key is shown once and stored nowhere. The statement holds only its hash.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  remarq cloud gen-key --name shop")]
pub struct Args {
    /// The project's name in the database
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    name: String,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let key = ProjectKey::generate()?;
        let statement = key.registration(&self.name);
        if self.output.json {
            return Ok(say_json(&json!({ "key": key.reveal(), "hash": key.hash(), "sql": statement }))?);
        }
        note!("The project key. Keep it as you would a password; it cannot be shown again.");
        say!("{}", key.reveal().bold())?;
        note!("\nRun this in Supabase's SQL editor, then `remarq init --cloud`.");
        Ok(say!("{}", printable(&statement))?)
    }
}
