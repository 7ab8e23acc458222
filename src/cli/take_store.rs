use super::options::Global;
use super::terminal::note;
use crate::core::project::sharing;

/// Make this system the one that writes a store in a shared folder
///
/// A folder that a container, WSL or the network shares is written by one system, and the others only read it. That is
/// the one that has it on its own disk, until this is run on another. Stop remarq on the other systems first.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  remarq take-store")]
pub struct Args {}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        sharing::take(&global.project()?)?;
        note!("This system writes the store. Others that share the folder only read it.");
        Ok(())
    }
}
