//! The command line: one file for each command, and the only code that prints or prompts.

mod board;
mod failure;
mod logging;
mod manifest;
mod plugin;
mod preview;
mod running;
mod serve;
mod serve_mcp;
mod terminal;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::builder::styling::{AnsiColor, Styles};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::core::Core;
use crate::core::project::Project;

const STYLES: Styles =
    Styles::styled().literal(AnsiColor::Cyan.on_default()).placeholder(AnsiColor::Cyan.on_default().dimmed());

/// Click an element of a running page and say what is wrong; a coding agent gets the exact source line
#[derive(Parser)]
#[command(name = "remarq", version, styles = STYLES, max_term_width = 100)]
#[command(after_help = "Examples:
  remarq preview http://localhost:5173   Annotate a running dev server
  remarq init                            Connect your editor's agent
  remarq review                          Go through the agent's fixes")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

#[derive(Args)]
#[command(next_help_heading = "Global options")]
struct Global {
    /// The project's folder [default: the nearest one upward with .remarq/ or .git]
    #[arg(long, global = true, value_name = "DIR")]
    project: Option<PathBuf>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// Log to standard error
    #[arg(short, long, global = true)]
    verbose: bool,
}

impl Global {
    fn project(&self) -> anyhow::Result<Project> {
        Ok(self.project.as_deref().map_or_else(|| Project::around(".".as_ref()), Project::at)?)
    }

    /// Runs a short command on the store, and leaves the tickets and the JSON file current.
    fn with_core<T>(&self, work: impl FnOnce(&Arc<Core>) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let core = Core::open(self.project()?)?;
        let result = work(&core);
        core.close();
        result
    }
}

#[derive(Subcommand)]
enum Command {
    Preview(preview::Args),
    Board(board::Args),
    ServeMcp(serve_mcp::Args),
    Serve(serve::Args),
    Manifest(manifest::Args),
    #[command(hide = true)]
    Plugin(plugin::Args),
}

impl Command {
    fn run(self, global: &Global) -> anyhow::Result<()> {
        match self {
            Self::Preview(args) => args.run(global),
            Self::Board(args) => args.run(global),
            Self::ServeMcp(args) => args.run(global),
            Self::Serve(args) => args.run(global),
            Self::Manifest(args) => args.run(global),
            Self::Plugin(args) => args.run(global),
        }
    }
}

/// The definition from which help, completions and man pages come.
pub fn definition() -> clap::Command {
    Cli::command()
}

pub fn main() -> ExitCode {
    let matches = definition().get_matches();
    let wants_json = matches.subcommand().is_some_and(|(_, args)| matches!(args.try_get_one("json"), Ok(Some(true))));
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    terminal::choose_color(cli.global.color);
    logging::start(cli.global.verbose);
    cli.command.run(&cli.global).map_or_else(|error| failure::report(&error, wants_json), |()| ExitCode::SUCCESS)
}

/// Parses one of the core's enums, and lists its names in help and completions.
fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantNames + std::str::FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}
