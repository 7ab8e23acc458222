//! The route table, in the order of the guards.

mod board;
mod page;
mod pairing;
mod protocol;

use std::collections::HashMap;

use axum::extract::{FromRequestParts, Path, Query, Request};
use axum::http::header::ACCESS_CONTROL_ALLOW_ORIGIN;
use axum::http::request::Parts;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::{delete, get, post, put};
use axum::{Json, Router};
use serde_json::json;
use tower::ServiceExt;

use super::failure::{Answer, Failure};
use super::{PROTOCOL, Site, assets, guard, live};
use crate::core::record::AnnotationId;

/// In team mode, `?connection=local` leads to the same routes on the local store.
pub fn all(site: &Site) -> Router {
    let Some(core) = site.core.local_beside() else { return on_one_store(site) };
    let (team, local) = (on_one_store(site), on_one_store(&Site { core, ..site.clone() }));
    Router::new().fallback(move |request: Request| {
        let mut pairs = url::form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes());
        let wants_local = pairs.any(|(name, value)| name == "connection" && value == "local");
        if wants_local { &local } else { &team }.clone().oneshot(request)
    })
}

fn on_one_store(site: &Site) -> Router {
    let not_found = || async { Failure::not_found() };
    let with_token = Router::new()
        .route("/store", get(protocol::store))
        .route("/annotations", delete(protocol::clear))
        .route("/annotations/{id}", put(protocol::put).delete(protocol::delete).get(page::view))
        .route("/annotations/{id}/actions", post(page::act))
        .route("/annotations/{id}/images/{image}", put(page::attach).get(page::image))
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

pub fn token_for_own_origin(site: &Site) -> Router {
    Router::new().route("/__web-remarq/config.json", get(pairing::hand_out)).with_state(site.clone())
}

/// The parts of the address: the route's own, and the query's.
pub struct Address {
    path: HashMap<String, String>,
    query: HashMap<String, String>,
}

impl<S: Send + Sync> FromRequestParts<S> for Address {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Answer<Self> {
        let bad_url = |cause: String| Failure::bad_request("bad_url", cause);
        let Path(path) = Path::from_request_parts(parts, state).await.map_err(|cause| bad_url(cause.body_text()))?;
        let Query(query) = Query::try_from_uri(&parts.uri).map_err(|cause| bad_url(cause.body_text()))?;
        Ok(Self { path, query })
    }
}

impl Address {
    fn part(&self, name: &str) -> String {
        self.path.get(name).cloned().unwrap_or_default()
    }

    fn id(&self) -> Answer<AnnotationId> {
        AnnotationId::parse(&self.part("id")).map_err(|error| Failure::bad_request("invalid_id", error.to_string()))
    }

    fn query<T: std::str::FromStr>(&self, name: &str, rule: &str) -> Answer<Option<T>> {
        let invalid = |_| Failure::bad_request("bad_url", format!("{name} must be {rule}"));
        self.query.get(name).map(|text| text.parse().map_err(invalid)).transpose()
    }
}
