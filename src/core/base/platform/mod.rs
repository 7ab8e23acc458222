//! Everything that is particular to an operating system. Each system's files offer the same names.

#[cfg(unix)]
mod unix;
#[cfg(unix)]
mod unix_family;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
mod windows_family;

#[cfg(unix)]
pub use {unix::*, unix_family::*};
#[cfg(windows)]
pub use {windows::*, windows_family::*};
