//! The two ways in which a page gets the token without a person pasting it.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde_json::json;

use crate::core::peers::pairing::PairingCode;
use crate::core::project::owner::Owner;
use crate::core::project::{Config, DEFAULT_PORT};
use crate::http::failure::{Answer, Failure};
use crate::http::site::{Peer, Site};
use crate::http::{body, guard};

/// A tunnel connects from this machine on behalf of someone who is not on it.
const FORWARDING_HEADERS: [&str; 3] = ["forwarded", "x-forwarded-for", "x-real-ip"];

pub async fn hand_out(
    State(site): State<Site>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> Answer<impl IntoResponse> {
    let is_from_here = peer.is_loopback
        && guard::host_of(&headers).is_some_and(|host| guard::is_local(&host))
        && !FORWARDING_HEADERS.iter().any(|name| headers.contains_key(*name));
    if !is_from_here {
        let message = "only a browser on this machine is given the token; pair this page instead";
        return Err(Failure::new(StatusCode::FORBIDDEN, "not_local", message));
    }
    if !guard::is_same_origin(&headers) {
        return Err(Failure::new(StatusCode::FORBIDDEN, "forbidden_origin", "only the page's own origin may ask here"));
    }
    let config = Config::load(&site.workspace.project)?;
    let port = Owner::last(&site.workspace.project).map_or(DEFAULT_PORT, |owner| owner.port);
    let grant = json!({ "projectId": config.project_id, "token": config.token.reveal(), "port": port });
    Ok(([(header::CACHE_CONTROL, "no-store"), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")], Json(grant)))
}

pub async fn redeem(State(site): State<Site>, Extension(config): Extension<Arc<Config>>, request: Request) -> Answer {
    let request = body::json(request, 1 << 10).await?;
    if !PairingCode::redeem(&site.workspace.project, request["code"].as_str().unwrap_or_default()) {
        let message = "this pairing code is wrong, used or too old; get a new one from the terminal";
        return Err(Failure::new(StatusCode::FORBIDDEN, "invalid_code", message));
    }
    Ok(Json(json!({ "projectId": config.project_id, "token": config.token.reveal() })))
}
