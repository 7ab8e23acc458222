mod copy;
mod gen_key;
pub mod join;
mod overlay;

use clap::Subcommand;

use super::options::Global;
use super::terminal::say;
use crate::core::store::team;

/// Share one queue with a team, through Supabase
///
/// Run the script from `sql` once for the database, and the statement from `gen-key` once for the project. Then each
/// developer runs `remarq init --cloud`.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq cloud sql > remarq.sql
  remarq cloud gen-key --name shop
  remarq cloud push")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the script that prepares the database
    ///
    /// Run it in Supabase's SQL editor. It is safe to repeat, also on a database that web-remarq provisioned.
    #[command(after_help = "Example:\n  remarq cloud sql > remarq.sql")]
    Sql,
    GenKey(gen_key::Args),
    /// Copy the local store's annotations and decks to the team's
    ///
    /// It deletes nothing. If it is cut short, run it again and it goes on.
    #[command(after_help = "Example:\n  remarq cloud push")]
    Push(copy::Args),
    /// Copy the team's annotations and decks to the local store
    ///
    /// It deletes nothing. If it is cut short, run it again and it goes on.
    #[command(after_help = "Example:\n  remarq cloud pull")]
    Pull(copy::Args),
    Overlay(overlay::Args),
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        match self.command {
            Command::Sql => Ok(say!("{}", team::script().trim_end())?),
            Command::GenKey(args) => args.run(),
            Command::Push(args) => args.run(global, copy::Direction::Push),
            Command::Pull(args) => args.run(global, copy::Direction::Pull),
            Command::Overlay(args) => args.run(global),
        }
    }
}
