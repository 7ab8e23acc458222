//! Linux, macOS and their kin.

use std::ffi::OsStr;
use std::fs::{File, Metadata, Permissions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit, test_kill_process};
use tokio::signal::unix::{SignalKind, signal};

/// A lock binds only those who ask for it.
pub const LOCKED_FILES_ARE_READABLE: bool = true;
/// What names the home folder.
pub const HOME_VARIABLE: &str = "HOME";
/// What a program needs of the environment to run at all.
pub const VITAL_VARIABLES: [&str; 0] = [];

/// The absolute path, with every link followed.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    path.as_ref().canonicalize()
}

/// Puts a file in the place of another.
pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    std::fs::rename(from, to)
}

/// One word of a command for a person to type.
pub fn shell_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

pub fn is_running(pid: u32) -> bool {
    pid_of(pid).is_some_and(|pid| test_kill_process(pid) != Err(rustix::io::Errno::SRCH))
}

pub(super) fn pid_of(number: u32) -> Option<Pid> {
    Pid::from_raw(number.try_into().ok()?)
}

/// Makes the names in a folder durable.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    File::open(folder)?.sync_all()
}

pub fn may_write(folder: &Path) -> bool {
    rustix::fs::access(folder, rustix::fs::Access::WRITE_OK).is_ok()
}

/// Whether a file is closed to other users. `None` when that cannot be told.
pub fn is_private(path: &Path) -> Option<bool> {
    Some(path.metadata().ok()?.mode() & 0o077 == 0)
}

pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

pub fn permissions(metadata: &Metadata) -> u32 {
    metadata.mode() & 0o777
}

pub fn set_permissions(file: &File, permissions: u32) -> io::Result<()> {
    file.set_permissions(Permissions::from_mode(permissions))
}

pub fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// It changes when the file does, also if a program sets the file's time back.
pub fn change_stamp(it: &Metadata) -> u64 {
    let facts = [it.len() as i64, it.ino() as i64, it.mtime(), it.mtime_nsec(), it.ctime(), it.ctime_nsec()];
    xxhash_rust::xxh3::xxh3_64(facts.map(i64::to_le_bytes).as_flattened())
}

/// Raises the limit on open files as far towards `wanted` as the system lets a process.
pub fn allow_open_files(wanted: u64) {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    if current.is_some_and(|current| current < wanted) {
        setrlimit(Resource::Nofile, Rlimit { current: Some(maximum.unwrap_or(wanted).min(wanted)), maximum }).ok();
    }
}

/// Resolves on Ctrl-C, a request to terminate, or a closed terminal. Signals count from this call on.
pub fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hangup = signal(SignalKind::hangup())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            _ = hangup.recv() => {}
        }
    })
}

/// Tells a file from another that took its name. Unlike an open handle, it cannot disturb SQLite's locks, which the
/// process loses when it closes any descriptor of the database.
#[derive(Debug, PartialEq)]
pub struct FileIdentity {
    device: u64,
    inode: u64,
}

impl FileIdentity {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self { device: metadata.dev(), inode: metadata.ino() })
    }
}
