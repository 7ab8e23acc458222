//! Everything that is particular to an operating system. Each system's files offer the same names.

mod listening;
#[cfg(unix)]
mod unix;
#[cfg(unix)]
mod unix_family;
#[cfg(unix)]
mod unix_mounts;
#[cfg(unix)]
mod unix_sockets;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
mod windows_family;
#[cfg(windows)]
mod windows_mounts;
#[cfg(windows)]
mod windows_process;
#[cfg(windows)]
mod windows_sockets;

pub use listening::Listening;
#[cfg(unix)]
pub use {unix::*, unix_family::*, unix_mounts::*, unix_sockets::*};
#[cfg(windows)]
pub use {windows::*, windows_family::*, windows_mounts::*, windows_process::is_running, windows_sockets::*};
