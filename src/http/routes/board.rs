//! The review board's connections, posts and decks.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::{Extension, Json};
use futures_util::future::join_all;
use serde_json::json;

use super::address::Address;
use crate::core::Workspace;
use crate::core::project::Config;
use crate::core::queue::{decks, posts};
use crate::core::store::Profile;
use crate::http::body;
use crate::http::failure::Answer;
use crate::http::site::{Mount, Site};

pub async fn connections(State(site): State<Site>, Extension(config): Extension<Arc<Config>>) -> Answer {
    let (root, project_id) = (site.workspace.project.root(), &config.project_id);
    let describe = |workspace: Arc<Workspace>| async move {
        let Profile { platform, origin, .. } = workspace.queue.profile();
        json!({
            "id": platform,
            "platform": platform,
            "origin": origin,
            "accountId": project_id,
            "displayName": root.file_name().map(|name| name.to_string_lossy()),
            "state": if workspace.run(|workspace| workspace.queue.head()).await.is_ok() { "connected" } else { "error" },
        })
    };
    let connections =
        join_all([Arc::clone(&site.workspace)].into_iter().chain(site.workspace.unshared_beside()).map(describe)).await;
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
    let read = site.workspace.run(move |workspace| {
        let posts = posts::of_column(&workspace.queue, request)?;
        let views = workspace.presenter.page_views(&posts.annotations);
        let sources: Vec<_> = posts.annotations.iter().map(|annotation| workspace.locator.source(annotation)).collect();
        Ok(json!({ "views": views, "sources": sources, "total": posts.total, "next": posts.next }))
    });
    Ok(Json(read.await?))
}

pub async fn decks(State(site): State<Site>) -> Answer {
    Ok(Json(json!({ "decks": site.workspace.run(|workspace| decks::all(&workspace.queue)).await? })))
}

pub async fn save_deck(State(site): State<Site>, address: Address, request: Request) -> Answer {
    let request = body::json(request, body::MAX_JSON_BYTES).await?;
    let save = site.workspace.run(move |workspace| decks::save(&workspace.queue, &address.part("id"), request));
    Ok(Json(json!(save.await?)))
}

pub async fn delete_deck(State(site): State<Site>, address: Address) -> Answer {
    let expected = address.query("expectedRevision", "a whole number")?;
    site.workspace.run(move |workspace| decks::delete(&workspace.queue, &address.part("id"), expected)).await?;
    Ok(Json(json!({})))
}
