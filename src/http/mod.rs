//! What pages talk to: protocol 2, the live socket, the overlay's files, and the preview.

mod assets;
mod body;
pub mod endpoint;
mod failure;
mod guard;
pub mod listener;
mod live;
pub mod plugin;
pub mod preview;
mod routes;
pub mod staging;

use std::net::IpAddr;
use std::sync::Arc;

use axum::{Router, middleware};

use crate::core::Core;

/// Where the routes are on a page's own origin.
pub const PREFIX: &str = "/__remarq";
const PROTOCOL: u8 = 2;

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
    pub core: Arc<Core>,
    pub mount: Mount,
    pub reloads: Option<Arc<preview::Reloads>>,
}

impl Site {
    pub fn new(core: Arc<Core>, mount: Mount) -> Self {
        Self { core, mount, reloads: None }
    }

    /// Remarq's own paths, in front of `rest`. Everything passes the Host guard.
    pub fn router(&self, rest: Option<Router>) -> Router {
        let own = routes::all(self);
        let router = match self.mount {
            Mount::Endpoint { .. } => own.clone(),
            Mount::Page { .. } => routes::token_for_own_origin(self),
        };
        let router = router.nest_service(PREFIX, own);
        let router = if let Some(rest) = rest { router.fallback_service(rest) } else { router };
        router.layer(middleware::from_fn_with_state(self.clone(), guard::host))
    }
}
