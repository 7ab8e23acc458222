//! The command line: one file for each command, and the only code that prints or prompts.

mod board;
mod change;
mod cloud;
mod completions;
mod doctor;
mod export;
mod failure;
mod import;
mod init;
mod list;
mod logging;
mod manifest;
mod options;
mod pair_token;
mod plugin;
mod preview;
mod prompt;
mod render;
mod review;
mod running;
mod serve;
mod serve_mcp;
mod show;
mod spool;
mod step;
mod stuck;
mod take_store;
mod tasks;
mod terminal;
mod watch;

use std::process::ExitCode;

use clap::builder::styling::{AnsiColor, Styles};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::core::annotation::lifecycle::Action;
use options::Global;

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

#[derive(Subcommand)]
enum Command {
    Preview(preview::Args),
    Init(init::Args),
    Doctor(doctor::Args),
    List(list::Args),
    Show(show::Args),
    Tasks(tasks::Args),
    Watch(watch::Args),
    Board(board::Args),
    Review(review::Args),
    /// Confirm that a fix is right; only at a terminal
    #[command(after_help = "Example:\n  remarq verify k3x9qa")]
    Verify(review::VerdictArgs),
    /// Send a fix back with a reason; only at a terminal
    #[command(after_help = "Example:\n  remarq reject k3x9qa --reason \"Still too tight\"")]
    Reject(review::VerdictArgs),
    Diff(change::DiffArgs),
    Undo(change::UndoArgs),
    Reply(step::ReplyArgs),
    /// Claim a pending annotation before working on it
    #[command(after_help = "Example:\n  remarq acknowledge k3x9qa --actor agent --operation-id 7f3c91")]
    Acknowledge(step::Args),
    /// Report that an annotation is fixed, for a person to verify
    #[command(after_help = "Example:\n  remarq claim-fix k3x9qa --summary \"Padding is now 16px\"")]
    ClaimFix(step::FixArgs),
    /// Give a claim back to the queue
    #[command(after_help = "Examples:\n  remarq release k3x9qa\n  remarq release --stalled")]
    Release(stuck::ReleaseArgs),
    Retry(stuck::RetryArgs),
    /// Close an annotation without a fix
    #[command(after_help = "Example:\n  remarq dismiss k3x9qa --reason \"As designed\"")]
    Dismiss(step::Args),
    /// Send a draft to the queue
    #[command(after_help = "Example:\n  remarq submit k3x9qa")]
    Submit(step::Args),
    /// Put a verified or dismissed annotation back in the queue
    #[command(after_help = "Example:\n  remarq reopen k3x9qa --reason \"It is back on phones\"")]
    Reopen(step::Args),
    Export(export::Args),
    Import(import::Args),
    Cloud(cloud::Args),
    ServeMcp(serve_mcp::Args),
    Serve(serve::Args),
    PairToken(pair_token::Args),
    TakeStore(take_store::Args),
    Prompt(prompt::Args),
    Completions(completions::Args),
    Manifest(manifest::Args),
    #[command(hide = true)]
    Plugin(plugin::Args),
    /// What a worker runs its command under
    #[command(hide = true, name = watch::keeper::SUBCOMMAND)]
    Keeper,
}

impl Command {
    fn run(self, global: &Global) -> anyhow::Result<()> {
        match self {
            Self::Preview(args) => args.run(global),
            Self::Init(args) => init::run(&args, global),
            Self::Doctor(args) => args.run(global),
            Self::List(args) => args.run(global),
            Self::Show(args) => args.run(global),
            Self::Tasks(args) => args.run(global),
            Self::Watch(args) => args.run(global),
            Self::Board(args) => args.run(global),
            Self::Review(args) => args.run(global),
            Self::Verify(args) => args.run(global, Action::Verify),
            Self::Reject(args) => args.run(global, Action::Reject),
            Self::Diff(args) => args.run(global),
            Self::Undo(args) => args.run(global),
            Self::Reply(args) => args.run(global),
            Self::ClaimFix(args) => args.run(global),
            Self::Acknowledge(args) => args.run(global, Action::Acknowledge),
            Self::Release(args) => args.run(global),
            Self::Retry(args) => args.run(global),
            Self::Dismiss(args) => args.run(global, Action::Dismiss),
            Self::Submit(args) => args.run(global, Action::Submit),
            Self::Reopen(args) => args.run(global, Action::Reopen),
            Self::Export(args) => args.run(global),
            Self::Import(args) => args.run(global),
            Self::Cloud(args) => args.run(global),
            Self::ServeMcp(args) => args.run(global),
            Self::Serve(args) => args.run(global),
            Self::PairToken(args) => args.run(global),
            Self::TakeStore(args) => args.run(global),
            Self::Prompt(args) => args.run(),
            Self::Completions(args) => args.run(definition()),
            Self::Manifest(args) => args.run(global),
            Self::Plugin(args) => args.run(global),
            Self::Keeper => watch::keeper::run(),
        }
    }
}

/// The definition from which help, completions and man pages come.
pub fn definition() -> clap::Command {
    Cli::command()
}

pub fn main() -> ExitCode {
    let matches = definition().get_matches();
    let mut commands = std::iter::successors(matches.subcommand(), |(_, args)| args.subcommand());
    let wants_json = commands.any(|(_, args)| matches!(args.try_get_one("json"), Ok(Some(true))));
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    terminal::choose_color(cli.global.color);
    logging::start(cli.global.verbose);
    let result = cli.command.run(&cli.global);
    let code = result.map_or_else(|error| failure::report(&error, wants_json), |()| ExitCode::SUCCESS);
    spool::finish();
    code
}
