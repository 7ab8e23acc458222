//! The review board's connections, posts and decks.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::{Extension, Json};
use futures_util::future::join_all;
use serde_json::json;

use super::Address;
use crate::core::Core;
use crate::core::config::Config;
use crate::http::failure::Answer;
use crate::http::{Mount, Site, body};

pub async fn connections(State(site): State<Site>, Extension(config): Extension<Arc<Config>>) -> Answer {
    let (root, project_id) = (site.core.project.root(), &config.project_id);
    let describe = |core: Arc<Core>| async move {
        let platform = if core.team().is_some() { "supabase" } else { "local" };
        json!({
            "id": platform,
            "platform": platform,
            "origin": core.team().map(|team| team.settings().service.origin()),
            "accountId": project_id,
            "displayName": root.file_name().map(|name| name.to_string_lossy()),
            "state": if core.run(|core| core.head()).await.is_ok() { "connected" } else { "error" },
        })
    };
    let connections =
        join_all([Arc::clone(&site.core)].into_iter().chain(site.core.local_beside()).map(describe)).await;
    let origins: Vec<_> = config.allowed_origins.iter().map(ToString::to_string).collect();
    Ok(Json(json!({
        "connections": connections,
        "allowedOrigins": origins,
        "root": root.to_string_lossy(),
        "servesPages": matches!(site.mount, Mount::Page { .. }),
    })))
}

pub async fn posts(State(site): State<Site>, request: Request) -> Answer {
    let request = body::json(request, body::MAX_JSON_BYTES).await?;
    let read = site.core.run(move |core| {
        let posts = core.posts(request)?;
        Ok(json!({ "views": core.page_views(&posts.annotations), "total": posts.total, "next": posts.next }))
    });
    Ok(Json(read.await?))
}

pub async fn decks(State(site): State<Site>) -> Answer {
    Ok(Json(json!({ "decks": site.core.run(|core| core.decks()).await? })))
}

pub async fn save_deck(State(site): State<Site>, address: Address, request: Request) -> Answer {
    let request = body::json(request, body::MAX_JSON_BYTES).await?;
    Ok(Json(json!(site.core.run(move |core| core.save_deck(&address.part("id"), request)).await?)))
}

pub async fn delete_deck(State(site): State<Site>, address: Address) -> Answer {
    let expected = address.query("expectedRevision", "a whole number")?;
    site.core.run(move |core| core.delete_deck(&address.part("id"), expected)).await?;
    Ok(Json(json!({})))
}
