//! Turns an error into a message and an exit code.

use std::io;
use std::process::ExitCode;

use owo_colors::OwoColorize;

use super::terminal::{note, printable};
use crate::core::base::{Error, ErrorKind};

/// The command has said what is wrong, and only the exit code is left.
#[derive(Debug, thiserror::Error)]
#[error("the command failed")]
pub struct AlreadyReported;

pub fn report(error: &anyhow::Error, as_json: bool) -> ExitCode {
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    if error.is::<AlreadyReported>() {
        return ExitCode::FAILURE;
    }
    // An error that was given a context is about a file or the system, not about how remarq was called.
    let own = error.chain().next().and_then(|outermost| outermost.downcast_ref::<Error>());
    let message = format!("{error:#}");
    if as_json {
        let report = own.map_or_else(|| Error::new(ErrorKind::System, message).report(), Error::report);
        note!("{}", printable(&report.to_string()));
    } else {
        note!("{} {}", "error:".red().bold(), printable(&message));
    }
    ExitCode::from(match own.map(|error| error.kind) {
        Some(ErrorKind::Invalid) => 2,
        Some(kind) if kind.is_refusal() || kind == ErrorKind::Conflict => 3,
        _ => 1,
    })
}
