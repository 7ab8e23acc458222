//! Windows.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

/// A lock keeps every other process from the file's content.
pub const LOCKED_FILES_ARE_READABLE: bool = false;
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

pub fn is_running(pid: u32) -> bool {
    let filter = format!("PID eq {pid}");
    let listing = Command::new("tasklist").args(["/FI", &filter, "/FO", "CSV", "/NH"]).stdin(Stdio::null()).output();
    listing.is_ok_and(|listing| String::from_utf8_lossy(&listing.stdout).contains(&format!(",\"{pid}\",")))
}

/// Runs a command line in a process group of its own, so that all it starts can be stopped together.
pub fn shell(command: &str) -> tokio::process::Command {
    let mut shell = tokio::process::Command::new("cmd");
    // With /S, cmd takes off the outer quotes and leaves the rest as it was typed.
    shell.args(["/D", "/S", "/C"]).raw_arg(format!("\"{command}\"")).creation_flags(CREATE_NEW_PROCESS_GROUP);
    shell
}

/// Windows has no request to end that a console program hears, and finds a tree only while its root lives.
pub fn stop_group(leader: u32) {
    kill_group(leader);
}

pub fn kill_group(leader: u32) {
    // It may have ended already.
    Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).stdin(Stdio::null()).output().ok();
}

/// A folder cannot be synced here. NTFS journals its names.
pub fn sync_folder(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// Access lists decide, so the only way to know is to try.
pub fn may_write(folder: &Path) -> bool {
    tempfile::tempfile_in(folder).is_ok()
}

/// A file takes its folder's access list, which remarq does not read.
pub fn is_private(_path: &Path) -> Option<bool> {
    None
}

/// There is no such limit.
pub fn allow_open_files(_wanted: u64) {}

/// Resolves on Ctrl-C, Ctrl-Break, or a closed console. They count from this call on.
pub fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut pause, mut close) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = pause.recv() => {}
            _ = close.recv() => {}
        }
    })
}

/// Tells a file from another that took its name.
#[derive(Debug, PartialEq)]
pub struct FileIdentity(file_id::FileId);

impl FileIdentity {
    pub fn of(path: &Path) -> Option<Self> {
        file_id::get_file_id(path).ok().map(Self)
    }
}
