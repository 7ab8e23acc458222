//! The routes behind a build plugin, which pipes a dev server's requests here.

use std::io;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header;
use axum::middleware::map_request_with_state;
use serde::Serialize;
use subtle::ConstantTimeEq;
use url::Url;

use super::guard::header_text;
use super::listener::Listener;
use super::routes;
use super::site::{PREFIX, Peer, Site};
use crate::core::Workspace;
use crate::core::base::{now_ms, random_hex, text};

/// The secret, a space, and the address of the dev server's peer.
const PEER_HEADER: &str = "x-remarq-peer";
/// A backend may serve the page, and the dev server only its modules. Below this the routes stand again, under the
/// endpoint's rule for origins.
const OTHER_ORIGINS: &str = "/__remarq/other-origins";
const MAX_ORIGIN: usize = 200;

/// Where the plugin sends requests, and what proves that they come from it.
#[derive(Clone, Serialize)]
pub struct Address {
    port: u16,
    secret: String,
}

pub async fn start(workspace: &Arc<Workspace>) -> io::Result<Address> {
    let secret = random_hex::<24>().map_err(io::Error::other)?;
    let listener = Listener::bind(Ipv4Addr::LOCALHOST.into(), [0]).await?;
    // Whether other devices get this far is the dev server's choice. They still have to be paired.
    let lan = if_addrs::get_if_addrs().unwrap_or_default().iter().map(if_addrs::Interface::ip).collect();
    let site = Site::of_dev_server(Arc::clone(workspace), lan);
    let routes =
        |site| routes::router(site, None).layer(map_request_with_state(Arc::clone(workspace), note_stranded_page));
    let for_other_origins = Site { admits_allowed_origins: true, ..site.clone() };
    let router = Router::new().nest_service(OTHER_ORIGINS, routes(&for_other_origins)).fallback_service(routes(&site));
    let address = Address { port: listener.port, secret: secret.clone() };
    tokio::spawn(listener.serve(router.layer(map_request_with_state(secret, take_peer_from_plugin))));
    Ok(address)
}

/// Every connection here is from this machine, so only the plugin's word says who is asking.
async fn take_peer_from_plugin(State(secret): State<String>, mut request: Request) -> Request {
    let told = header_text(request.headers(), PEER_HEADER).and_then(|value| value.split_once(' '));
    let vouched = told.filter(|(offered, _)| offered.as_bytes().ct_eq(secret.as_bytes()).into());
    let address = vouched.and_then(|(_, address)| address.parse::<IpAddr>().ok());
    let is_loopback = address.is_some_and(|address| address.to_canonical().is_loopback());
    request.extensions_mut().insert(Peer { is_loopback });
    request
}

/// An overlay asks for `/health` only to learn why it cannot connect. `doctor` tells of that until some page does.
async fn note_stranded_page(State(workspace): State<Arc<Workspace>>, request: Request) -> Request {
    if request.uri().path().strip_prefix(PREFIX) == Some("/health") {
        let page = [header::ORIGIN, header::REFERER].iter().find_map(|name| header_text(request.headers(), name));
        if let Some(page) = page.and_then(|page| Url::parse(page).ok()) {
            let origin = text::clip(&page.origin().ascii_serialization(), MAX_ORIGIN).to_owned();
            workspace.presence.update(|process| process.stranded_page = Some((origin, now_ms())));
        }
    }
    request
}
