//! The routes behind a build plugin, which pipes a dev server's requests here.

use std::io;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::middleware::map_request_with_state;
use serde::Serialize;
use subtle::ConstantTimeEq;

use super::guard::header_text;
use super::listener::Listener;
use super::routes;
use super::site::{Peer, Site};
use crate::core::Workspace;
use crate::core::base::random_hex;

/// The secret, a space, and the address of the dev server's peer.
const PEER_HEADER: &str = "x-remarq-peer";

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
    let router = routes::router(&Site::of_dev_server(Arc::clone(workspace), lan), None);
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
