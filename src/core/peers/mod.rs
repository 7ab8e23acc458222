//! The project's other processes, and the pages that they serve. There is no daemon: they meet in files.

pub mod pairing;
mod presence;
mod questions;
mod server_lock;
mod signal;

pub use presence::{Agents, Presence, Process, Role};
pub use questions::{Asked, Pages};
pub use server_lock::ServerLock;
pub use signal::{Signal, Wakeups};
