//! One place where the routes are offered, and who is asking there.

use std::net::IpAddr;
use std::sync::Arc;

use super::reloads::Reloads;
use crate::core::Workspace;
use crate::core::base::ProjectPath;
use crate::core::base::platform;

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
    /// The folder of the app whose pages it serves, when that is below the project's root.
    pub app: Option<ProjectPath>,
    /// The origin of the dev server that a preview stands in front of. The preview's own is the same for every app.
    pub upstream: Option<String>,
    /// Whether Apply is on for this run, whatever the config says.
    pub applies: bool,
    /// Whether pages of the allowed origins may ask too. They are never handed the token.
    pub admits_allowed_origins: bool,
}

impl Site {
    pub fn new(workspace: Arc<Workspace>, mount: Mount) -> Self {
        let admits_allowed_origins = matches!(mount, Mount::Endpoint { .. });
        Self { workspace, mount, reloads: None, app: None, upstream: None, applies: false, admits_allowed_origins }
    }

    /// For the pages of a dev server, which names files from the folder that this process was started in.
    pub fn of_dev_server(workspace: Arc<Workspace>, lan: Vec<IpAddr>) -> Self {
        let here = platform::real_path(".").ok();
        let app = here.and_then(|here| ProjectPath::within(workspace.project.root(), &here));
        Self { app, ..Self::new(workspace, Mount::Page { lan }) }
    }
}
