//! Windows.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

/// A lock keeps every other process from the file's content.
pub const LOCKED_FILES_ARE_READABLE: bool = false;
/// What names the home folder.
pub const HOME_VARIABLE: &str = "USERPROFILE";
/// What a program needs of the environment to run at all. Without this one it gets no sockets.
pub const VITAL_VARIABLES: [&str; 1] = ["SystemRoot"];

/// The milliseconds between tries on a file that another program has open.
const RETRIES: [u64; 7] = [10, 20, 40, 80, 160, 320, 640];
const ERROR_SHARING_VIOLATION: i32 = 32;

/// The absolute path, with every link followed, as people and other programs write it. The system's own answer starts
/// with `\\?\`, which cmd and Node refuse and no editor's path equals. Rust puts it back where a path is too long.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let real = path.as_ref().canonicalize()?;
    let Some(text) = real.to_str().and_then(|text| text.strip_prefix(r"\\?\")) else { return Ok(real) };
    Ok(match text.strip_prefix(r"UNC\") {
        Some(share) => format!(r"\\{share}").into(),
        None if Path::new(text).is_absolute() => text.into(),
        None => real,
    })
}

/// Puts a file in the place of another. Editors and virus scanners hold a file for a moment after it changes.
pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    let is_held = |cause: &io::Error| {
        cause.kind() == io::ErrorKind::PermissionDenied || cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
    };
    for pause in RETRIES {
        match std::fs::rename(&from, &to) {
            Err(cause) if is_held(&cause) => std::thread::sleep(Duration::from_millis(pause)),
            done => return done,
        }
    }
    std::fs::rename(from, to)
}

/// One word of a command for a person to type, in cmd or PowerShell.
pub fn shell_quoted(text: &str) -> String {
    format!("\"{text}\"")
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
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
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
