//! A socket that waits for connections, and the process behind it.

use std::net::SocketAddr;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Listening {
    pub pid: u32,
    /// The name of its program, which the system may have cut short.
    pub program: String,
    /// Its working folder.
    pub folder: PathBuf,
    pub address: SocketAddr,
}
