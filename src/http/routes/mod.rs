//! The route table, in the order of the guards.

mod address;
mod board;
mod page;
mod pairing;
mod protocol;

use axum::extract::Request;
use axum::http::header::ACCESS_CONTROL_ALLOW_ORIGIN;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::{delete, get, post, put};
use axum::{Json, Router};
use serde_json::json;
use tower::ServiceExt;

use super::failure::Failure;
use super::site::{Mount, PREFIX, PROTOCOL, Site};
use super::{assets, guard, live};

/// remarq's own paths, in front of `rest`. Everything passes the Host guard.
pub fn router(site: &Site, rest: Option<Router>) -> Router {
    let own = on_each_store(site);
    let router = match site.mount {
        Mount::Endpoint { .. } => own.clone(),
        Mount::Page { .. } => token_for_own_origin(site),
    };
    let router = router.nest_service(PREFIX, own);
    let router = if let Some(rest) = rest { router.fallback_service(rest) } else { router };
    router.layer(from_fn_with_state(site.clone(), guard::host))
}

/// Beside a shared store, `?connection=local` leads to the same routes on this machine's own.
fn on_each_store(site: &Site) -> Router {
    let Some(workspace) = site.workspace.unshared_beside() else { return on_one_store(site) };
    let (shared, local) = (on_one_store(site), on_one_store(&Site { workspace, ..site.clone() }));
    Router::new().fallback(move |request: Request| {
        let mut pairs = url::form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes());
        let wants_local = pairs.any(|(name, value)| name == "connection" && value == "local");
        if wants_local { &local } else { &shared }.clone().oneshot(request)
    })
}

fn on_one_store(site: &Site) -> Router {
    let not_found = || async { Failure::not_found() };
    let with_token = Router::new()
        .route("/store", get(protocol::store))
        .route("/annotations", delete(protocol::clear))
        .route("/annotations/{id}", put(protocol::put).delete(protocol::delete).get(page::view))
        .route("/annotations/{id}/actions", post(page::act))
        .route("/annotations/{id}/change", get(page::change))
        .route("/annotations/{id}/images/{image}", put(page::attach).get(page::image))
        .route("/annotations/{id}/ticket", get(page::ticket))
        .route("/ticket", post(page::ticket_of_unsent))
        .route("/origins", post(page::origins))
        .route("/plan", post(page::plan))
        .route("/export", get(page::export))
        .route("/import", post(page::import))
        .route("/connections", get(board::connections))
        .route("/posts", post(board::posts))
        .route("/decks", get(board::decks))
        .route("/decks/{id}", put(board::save_deck).delete(board::delete_deck))
        .method_not_allowed_fallback(not_found)
        .fallback(not_found)
        .layer(from_fn(guard::token));
    let with_origin = with_token
        .route("/live", get(live::upgrade))
        .route("/pair", post(pairing::redeem))
        .layer(from_fn_with_state(site.clone(), guard::origin))
        .with_state(site.clone());

    let health = || async { ([(ACCESS_CONTROL_ALLOW_ORIGIN, "*")], Json(json!({ "ok": true, "protocol": PROTOCOL }))) };
    let open = |handler: axum::routing::MethodRouter| handler.fallback_service(with_origin.clone());
    let mut router = Router::new().route("/health", open(get(health))).route("/overlay.js", open(get(assets::serve)));
    for folder in assets::FOLDERS {
        for path in [format!("/{folder}"), format!("/{folder}/"), format!("/{folder}/{{*file}}")] {
            router = router.route(&path, open(get(assets::serve)));
        }
    }
    router.fallback_service(with_origin)
}

fn token_for_own_origin(site: &Site) -> Router {
    Router::new().route("/__web-remarq/config.json", get(pairing::hand_out)).with_state(site.clone())
}
