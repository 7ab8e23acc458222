//! Protocol 2, which web-remarq's widget speaks: whole records, guarded by `If-Match`.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Serialize;
use serde_json::json;

use super::address::Address;
use crate::core::annotation::exchange_file::Document;
use crate::core::annotation::{Rev, validate};
use crate::core::base::ErrorKind;
use crate::core::project::Config;
use crate::core::queue::records;
use crate::core::store::{Cursor, Query};
use crate::http::failure::{Answer, Failure};
use crate::http::site::{PROTOCOL, Site};
use crate::http::{body, guard};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Store<'a> {
    rev: Cursor,
    protocol: u8,
    project_id: &'a str,
    store: Document<'a>,
}

pub async fn store(State(site): State<Site>, Extension(config): Extension<Arc<Config>>) -> Answer<Response> {
    let read = site.workspace.run(move |workspace| {
        let page = workspace.queue.list(&Query::default())?;
        let store = Document::of(&page.annotations);
        Ok(Json(Store { rev: page.cursor, protocol: PROTOCOL, project_id: &config.project_id, store }).into_response())
    });
    Ok(read.await?)
}

pub async fn put(State(site): State<Site>, address: Address, request: Request) -> Answer {
    let id = address.id()?;
    body::require_json(&request)?;
    let expected = if_match(request.headers())?;
    let record = body::json(request, body::MAX_JSON_BYTES).await?;
    let mut annotation = validate::annotation(record, 1).map_err(Failure::invalid_annotation)?;
    if let (Some(app), None) = (&site.app, expected) {
        annotation.fingerprint.note_app(app);
    }
    if annotation.id != id {
        return Err(Failure::bad_request("id_mismatch", "the id in the body is not the id in the address"));
    }
    match site.workspace.run(move |workspace| records::put(&workspace.queue, annotation, expected)).await {
        Ok((annotation, rev)) => Ok(Json(json!({ "rev": rev, "annotation": annotation }))),
        Err(exists) if exists.kind == ErrorKind::Conflict && expected.is_none() => {
            Err(Failure::from(exists).called(StatusCode::PRECONDITION_REQUIRED, "precondition_required"))
        }
        Err(error) => Err(error.into()),
    }
}

pub async fn delete(State(site): State<Site>, address: Address, headers: HeaderMap) -> Answer {
    let (id, expected) = (address.id()?, if_match(&headers)?);
    let rev = site.workspace.run(move |workspace| records::delete(&workspace.queue, &id, expected)).await?;
    Ok(Json(json!({ "rev": rev })))
}

pub async fn clear(State(site): State<Site>) -> Answer {
    let rev = site.workspace.run(|workspace| records::clear(&workspace.queue, &workspace.project)).await?;
    Ok(Json(json!({ "rev": rev })))
}

fn if_match(headers: &HeaderMap) -> Answer<Option<Rev>> {
    let parse = |text: &str| {
        let bare = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
        let revision = bare.parse().ok().filter(|_| !bare.starts_with('+'));
        revision
            .ok_or_else(|| Failure::bad_request("invalid_if_match", "If-Match must be a revision, such as 3 or \"3\""))
    };
    guard::header_text(headers, header::IF_MATCH).map(parse).transpose()
}
