//! The process between a worker and its command. It ends the command when the worker says so, or dies.
//!
//! Its standard input carries an [`Order`] and then stays open. One more byte asks for a stop. The end of the input
//! means that the worker is gone.

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;

use super::runs::Hold;
use crate::cli::running;
use crate::core::base::platform::{self, Family};

pub const SUBCOMMAND: &str = "keep-job";
/// How long a command has to end by itself.
pub const GRACE: Duration = Duration::from_secs(2);
/// As a shell reports a command that was told to terminate.
const TERMINATED: i32 = 143;

#[derive(Serialize, Deserialize)]
pub struct Order {
    pub command: String,
    pub ticket: String,
    /// The file of the run.
    pub hold: PathBuf,
}

/// Exits with the command's code.
pub fn run() -> anyhow::Result<()> {
    let mut line = String::new();
    io::stdin().lock().read_line(&mut line)?;
    let order: Order = serde_json::from_str(&line)?;
    let _hold = Hold::join(&order.hold)?;
    std::process::exit(running::block_on(keep(order))?)
}

async fn keep(order: Order) -> anyhow::Result<i32> {
    let signalled = platform::stop_requested()?;
    let (family, mut shell) = Family::start(&order.command)?;
    if let Some(mut input) = shell.stdin.take() {
        // A command is free not to read its ticket.
        thread::spawn(move || input.write_all(order.ticket.as_bytes()).ok());
    }
    let exited = spawn_blocking(|| platform::exit_code(shell));
    let is_asked_to_stop = spawn_blocking(|| io::stdin().read_exact(&mut [0]).is_ok());
    let (code, grace) = tokio::select! {
        code = exited => (code??, GRACE),
        // A dead worker's claim is anyone's from this moment, so its command gets no grace.
        is_asked = is_asked_to_stop => (TERMINATED, if is_asked? { GRACE } else { Duration::ZERO }),
        () = signalled => (TERMINATED, GRACE),
    };
    // What a command that succeeded leaves running, such as a dev server, it means to.
    if code == 0 {
        family.release();
    } else {
        family.end(grace);
    }
    Ok(code)
}
