//! Windows.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

/// A lock keeps every other process from the file's content.
pub const LOCKED_FILES_ARE_READABLE: bool = false;

pub fn is_running(pid: u32) -> bool {
    let filter = format!("PID eq {pid}");
    let listing = Command::new("tasklist").args(["/FI", &filter, "/FO", "CSV", "/NH"]).stdin(Stdio::null()).output();
    listing.is_ok_and(|listing| String::from_utf8_lossy(&listing.stdout).contains(&format!(",\"{pid}\",")))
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

/// git gives names in UTF-8 here.
pub fn path_from_bytes(bytes: &[u8]) -> std::path::PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

pub fn permissions(metadata: &std::fs::Metadata) -> u32 {
    if metadata.permissions().readonly() { 0o444 } else { 0o644 }
}

pub fn set_permissions(file: &std::fs::File, permissions: u32) -> io::Result<()> {
    let mut wanted = file.metadata()?.permissions();
    wanted.set_readonly(permissions & 0o200 == 0);
    file.set_permissions(wanted)
}

pub fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::windows::fs::symlink_file(target, link)
}

/// It changes when the file does.
pub fn change_stamp(metadata: &std::fs::Metadata) -> u64 {
    use std::os::windows::fs::MetadataExt;
    let facts = [metadata.len(), metadata.creation_time(), metadata.last_write_time()];
    xxhash_rust::xxh3::xxh3_64(facts.map(u64::to_le_bytes).as_flattened())
}
