//! A command and all that it starts, on Windows.

use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, io};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// A process and its descendants.
#[derive(Clone, Copy)]
pub struct Family {
    root: Option<u32>,
}

impl Family {
    /// Runs a command line in a group of its own, which Ctrl-C does not reach.
    pub fn start(command: &str) -> io::Result<(Self, Child)> {
        let mut shell = Command::new("cmd");
        // With /S, cmd takes off the outer quotes and leaves the rest as it was typed.
        shell.args(["/D", "/S", "/C"]).raw_arg(format!("\"{command}\"")).creation_flags(CREATE_NEW_PROCESS_GROUP);
        let shell = shell.stdin(Stdio::piped()).spawn()?;
        Ok((Self { root: Some(shell.id()) }, shell))
    }

    /// Windows finds a tree only while its root lives.
    pub fn left_by(_leader: u32) -> Self {
        Self { root: None }
    }

    /// Windows has no request to end that a console program hears, so there is no grace.
    pub fn end(self, _grace: Duration) {
        if let Some(root) = self.root {
            // It may have ended already.
            Command::new("taskkill").args(["/F", "/T", "/PID", &root.to_string()]).stdin(Stdio::null()).output().ok();
        }
    }
}

/// Waits for the shell of [`Family::start`].
pub fn exit_code(mut shell: Child) -> io::Result<i32> {
    Ok(shell.wait()?.code().unwrap_or(1))
}

/// Starts this very program again.
pub fn own_program() -> io::Result<PathBuf> {
    env::current_exe()
}
