//! What remarq's own pages ask for, beyond protocol 2.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde_json::json;

use super::Address;
use crate::core::Error;
use crate::core::config::Config;
use crate::core::operations::{ExportFormat, PageAction};
use crate::core::record::extras::{ImageKind, MAX_IMAGE_BYTES};
use crate::core::store_file::StoreFile;
use crate::http::failure::{Answer, Failure};
use crate::http::{Site, body};

const MAX_IMPORT_BYTES: usize = 32 << 20;

pub async fn act(
    State(site): State<Site>,
    Extension(config): Extension<Arc<Config>>,
    address: Address,
    request: Request,
) -> Answer {
    let id = address.id()?;
    let action = body::json(request, body::MAX_JSON_BYTES).await?;
    if action["projectId"].as_str().is_some_and(|meant_for| meant_for != config.project_id) {
        return Err(Failure::new(StatusCode::CONFLICT, "wrong_project", "this action was made for another project"));
    }
    let act = site.core.run(move |core| {
        let applied = core.act(&id, PageAction::parse(&id, action, core.user_name())?)?;
        let view = applied.annotation.as_ref().map(|annotation| core.page_view(annotation));
        Ok(json!({ "rev": core.head()?, "replayed": applied.replayed, "view": view }))
    });
    Ok(Json(act.await?))
}

pub async fn view(State(site): State<Site>, address: Address) -> Answer {
    let id = address.id()?;
    let read = site.core.run(move |core| {
        core.get(&id)
            .map(|annotation| json!({ "view": core.page_view(&annotation), "source": core.locate(&annotation) }))
    });
    Ok(Json(read.await?))
}

pub async fn attach(State(site): State<Site>, address: Address, content: Body) -> Answer {
    let id = address.id()?;
    let kind = address.query("kind", "reference, before or after")?.unwrap_or(ImageKind::Reference);
    let bytes = body::bytes(content, MAX_IMAGE_BYTES).await?;
    let attach = site.core.run(move |core| {
        core.attach(&id, &address.part("image"), kind, &bytes).map(|done| json!({ "view": core.page_view(&done) }))
    });
    Ok(Json(attach.await?))
}

pub async fn image(State(site): State<Site>, address: Address) -> Answer<impl IntoResponse> {
    let (id, wanted) = (address.id()?, address.part("image"));
    let read = site.core.run(move |core| {
        let image = core.get(&id)?.extras.images.into_iter().find(|image| image.id == wanted);
        image.map(|image| core.image(&id, &image).map(|bytes| (image.media_type, bytes))).transpose()
    });
    let missing = || Failure::new(StatusCode::NOT_FOUND, "not_found", "the annotation has no such image");
    let (media_type, bytes) = read.await?.ok_or_else(missing)?;
    Ok(([(header::CONTENT_TYPE, media_type)], bytes))
}

pub async fn export(State(site): State<Site>, address: Address) -> Answer<impl IntoResponse> {
    let format = address.query("format", "json, md or agent")?.unwrap_or(ExportFormat::Json);
    let route = address.query("route", "text")?;
    let media_type = if format == ExportFormat::Md { "text/markdown; charset=utf-8" } else { "application/json" };
    Ok(([(header::CONTENT_TYPE, media_type)], site.core.run(move |core| core.export(format, route)).await?))
}

pub async fn import(State(site): State<Site>, request: Request) -> Answer {
    body::require_json(&request)?;
    let bytes = body::bytes(request.into_body(), MAX_IMPORT_BYTES).await?;
    let unusable = |cause| Error::invalid(format!("the file cannot be imported: {cause}"));
    Ok(Json(json!(site.core.run(move |core| core.import(StoreFile::parse(bytes).map_err(unusable)?)).await?)))
}
