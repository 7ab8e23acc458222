//! One place where the routes are offered, and who is asking there.

use std::net::IpAddr;
use std::sync::Arc;

use super::reloads::Reloads;
use crate::core::Workspace;

/// Where the routes are on a page's own origin.
pub const PREFIX: &str = "/__remarq";
pub const PROTOCOL: u8 = 2;

/// Where the routes are offered, which decides who may ask.
#[derive(Clone)]
pub enum Mount {
    /// A port of their own, for pages of the allowed origins.
    Endpoint { port: u16 },
    /// The page's own origin, for that page alone. `lan` holds this machine's addresses when other devices may ask.
    Page { lan: Vec<IpAddr> },
}

/// Who is asking, as the listener knows it and no header can change.
#[derive(Clone, Copy)]
pub struct Peer {
    pub is_loopback: bool,
}

#[derive(Clone)]
pub struct Site {
    pub workspace: Arc<Workspace>,
    pub mount: Mount,
    pub reloads: Option<Arc<Reloads>>,
}

impl Site {
    pub fn new(workspace: Arc<Workspace>, mount: Mount) -> Self {
        Self { workspace, mount, reloads: None }
    }
}
