use std::path::PathBuf;

use anyhow::Context;

use super::options::{Global, Output};
use super::render::one_line;
use super::terminal::{say, say_json};
use crate::core::annotation::exchange_file::StoreFile;
use crate::core::queue::exchange::{self, Imported};

/// Merge an export or a store file, from remarq or web-remarq
///
/// New ids are added. A record replaces only one that it continues; any other that differs is skipped and reported.
/// Repeating it changes nothing. It exits with 1 if every record was skipped.
#[derive(clap::Args)]
#[command(after_help = "Example:
  remarq import backup.json")]
pub struct Args {
    /// The JSON file
    file: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        let failure = || format!("cannot import {}", self.file.display());
        let file = StoreFile::parse(std::fs::read(&self.file).with_context(failure)?).with_context(failure)?;
        if file.dropped_keys {
            tracing::warn!("some records have top-level keys that an annotation cannot hold; those keys are left out");
        }
        let imported = global.with_workspace(|workspace| Ok(exchange::import(&workspace.queue, file)?))?;
        if self.output.json {
            say_json(&imported)?;
        } else {
            print(&imported)?;
        }
        fail_if_all_skipped(&imported)
    }
}

pub fn fail_if_all_skipped(imported: &Imported) -> anyhow::Result<()> {
    anyhow::ensure!(!imported.is_all_skipped(), "every annotation was skipped, so none was taken over");
    Ok(())
}

pub fn print(Imported { added, updated, unchanged, skipped }: &Imported) -> std::io::Result<()> {
    say!("{added} added, {updated} updated, {unchanged} unchanged, {} skipped", skipped.len())?;
    skipped.iter().try_for_each(|it| say!("  skipped {}: {}", one_line(&it.record), one_line(&it.reason)))
}
