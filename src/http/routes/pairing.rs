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

pub async fn hand_out(
    State(site): State<Site>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> Answer<impl IntoResponse> {
    if !guard::is_from_this_machine(&peer, &headers) {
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
