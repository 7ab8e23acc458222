//! What remarq's own pages ask for, beyond protocol 2.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde_json::json;

use super::address::Address;
use crate::core::Workspace;
use crate::core::annotation::exchange_file::StoreFile;
use crate::core::annotation::extras::{ImageKind, MAX_IMAGE_BYTES};
use crate::core::annotation::page_action::{self, PageAction};
use crate::core::annotation::{Fingerprint, validate};
use crate::core::base::{Error, now_ms};
use crate::core::present::export::{self, ExportFormat};
use crate::core::project::Config;
use crate::core::queue::{conversation, exchange, fixes, page};
use crate::core::source::edit::Refusal;
use crate::http::failure::{Answer, Failure};
use crate::http::site::{Peer, Site};
use crate::http::{body, guard};

const MAX_IMPORT_BYTES: usize = 32 << 20;

pub async fn act(
    State(site): State<Site>,
    Extension(config): Extension<Arc<Config>>,
    Extension(peer): Extension<Peer>,
    address: Address,
    request: Request,
) -> Answer {
    let id = address.id()?;
    let may_undo = guard::require_own_page(&peer, request.headers());
    let may_apply = may_apply(&site, &config, &peer, request.headers());
    let action = body::json(request, body::MAX_JSON_BYTES).await?;
    if action["undo"] == true {
        may_undo?;
    }
    if action["projectId"].as_str().is_some_and(|meant_for| meant_for != config.project_id) {
        return Err(Failure::new(StatusCode::CONFLICT, "wrong_project", "this action was made for another project"));
    }
    let act = site.workspace.run(move |workspace| {
        let mut action = PageAction::parse(&id, action, workspace.git.user_name())?;
        if let PageAction::Create(new) | PageAction::Apply { draft: Some(new), .. } = &mut action {
            workspace.locator.complete(new, site.app.as_deref());
            site.upstream.iter().for_each(|origin| new.fingerprint.note_upstream(origin));
        }
        let applied = page::act(&workspace.queue, &id, action, may_apply)?;
        let view = applied.annotation.as_ref().map(|annotation| workspace.presenter.page_view(annotation));
        Ok(json!({ "rev": workspace.queue.head()?, "replayed": applied.replayed, "view": view }))
    });
    Ok(Json(act.await?))
}

pub async fn view(State(site): State<Site>, address: Address) -> Answer {
    let id = address.id()?;
    let read = site.workspace.run(move |workspace| {
        let annotation = workspace.queue.get(&id)?;
        Ok(json!({
            "view": workspace.presenter.page_view(&annotation),
            "source": workspace.locator.source(&annotation),
            "furtherSources": workspace.locator.further_sources(&annotation),
            "branch": workspace.locator.other_branch(&annotation),
            "places": workspace.presenter.links(&annotation),
            "root": workspace.project.root().to_string_lossy(),
        }))
    });
    Ok(Json(read.await?))
}

pub async fn change(
    State(site): State<Site>,
    Extension(peer): Extension<Peer>,
    address: Address,
    headers: HeaderMap,
) -> Answer {
    guard::require_own_page(&peer, &headers)?;
    let id = address.id()?;
    let read = site.workspace.run(move |workspace| {
        fixes::catch_up(&workspace.queue)?;
        Ok(match workspace.changes.diff(&workspace.queue.get(&id)?)? {
            Ok(diff) => json!({ "change": diff }),
            Err(absence) => json!({ "change": null, "why": absence.to_string() }),
        })
    });
    Ok(Json(read.await?))
}

pub async fn ticket(State(site): State<Site>, address: Address) -> Answer {
    let id = address.id()?;
    let read = site.workspace.run(move |workspace| Ok(workspace.presenter.chat_ticket(&workspace.queue.get(&id)?)));
    Ok(Json(json!({ "ticket": read.await? })))
}

pub async fn ticket_of_unsent(State(site): State<Site>, request: Request) -> Answer {
    let mut unsent = page_action::unsent(body::json(request, body::MAX_JSON_BYTES).await?)?;
    let read = site.workspace.run(move |workspace| {
        workspace.locator.complete(&mut unsent, site.app.as_deref());
        Ok(workspace.presenter.chat_ticket_of_unsent(&unsent))
    });
    Ok(Json(json!({ "ticket": read.await? })))
}

pub async fn origins(State(site): State<Site>, request: Request) -> Answer {
    let fingerprint = fingerprint_in(request, &site).await?;
    let read = site.workspace.run(move |workspace| {
        let places = workspace.presenter.links_now(fingerprint.captured());
        Ok(json!({ "places": places, "root": workspace.project.root().to_string_lossy() }))
    });
    Ok(Json(read.await?))
}

/// What Apply would write. It holds code, so only a page on this machine gets it.
pub async fn plan(
    State(site): State<Site>,
    Extension(config): Extension<Arc<Config>>,
    Extension(peer): Extension<Peer>,
    request: Request,
) -> Answer {
    let permission = may_apply(&site, &config, &peer, request.headers());
    let fingerprint = fingerprint_in(request, &site).await?;
    let read = site.workspace.run(move |workspace| {
        let plan = match permission {
            Err(Refusal::Elsewhere) => Err(Refusal::Elsewhere),
            _ => workspace.locator.plan(fingerprint.captured(), now_ms()),
        };
        let root = workspace.project.root().to_string_lossy();
        Ok(match plan {
            Ok(plan) => json!({ "lines": plan.lines, "basis": plan.basis(), "isOn": permission.is_ok(), "root": root }),
            Err(refusal) => json!({ "why": refusal.to_string() }),
        })
    });
    Ok(Json(read.await?))
}

async fn fingerprint_in(request: Request, site: &Site) -> Answer<Fingerprint> {
    let mut fingerprint = validate::lone_fingerprint(body::json(request, body::MAX_JSON_BYTES).await?)?;
    site.app.iter().for_each(|app| fingerprint.note_app(app));
    Ok(fingerprint)
}

fn may_apply(site: &Site, config: &Config, peer: &Peer, headers: &HeaderMap) -> Result<(), Refusal> {
    guard::require_own_page(peer, headers).map_err(|_| Refusal::Elsewhere)?;
    if site.applies || config.apply == Some(true) { Ok(()) } else { Err(Refusal::Off) }
}

pub async fn attach(State(site): State<Site>, address: Address, content: Body) -> Answer {
    let id = address.id()?;
    let kind = address.query("kind", "reference, before or after")?.unwrap_or(ImageKind::Reference);
    let bytes = body::bytes(content, MAX_IMAGE_BYTES).await?;
    let attach = site.workspace.run(move |workspace| {
        conversation::attach(&workspace.queue, &id, &address.part("image"), kind, &bytes)
            .map(|done| json!({ "view": workspace.presenter.page_view(&done) }))
    });
    Ok(Json(attach.await?))
}

pub async fn image(State(site): State<Site>, address: Address) -> Answer<impl IntoResponse> {
    let (id, wanted) = (address.id()?, address.part("image"));
    let read = site.workspace.run(move |workspace| {
        let image = workspace.queue.get(&id)?.extras.images.into_iter().find(|image| image.id == wanted);
        image.map(|image| workspace.queue.image(&id, &image).map(|bytes| (image.media_type, bytes))).transpose()
    });
    let missing = || Failure::new(StatusCode::NOT_FOUND, "not_found", "the annotation has no such image");
    let (media_type, bytes) = read.await?.ok_or_else(missing)?;
    Ok(([(header::CONTENT_TYPE, media_type)], bytes))
}

pub async fn export(State(site): State<Site>, address: Address) -> Answer<impl IntoResponse> {
    let format = address.query("format", "json, md or agent")?.unwrap_or(ExportFormat::Json);
    let route = address.query("route", "text")?;
    let media_type = if format == ExportFormat::Md { "text/markdown; charset=utf-8" } else { "application/json" };
    let read =
        site.workspace.run(move |workspace| export::document(&workspace.queue, &workspace.presenter, format, route));
    Ok(([(header::CONTENT_TYPE, media_type)], read.await?))
}

pub async fn import(State(site): State<Site>, request: Request) -> Answer {
    body::require_json(&request)?;
    let bytes = body::bytes(request.into_body(), MAX_IMPORT_BYTES).await?;
    let unusable = |cause| Error::invalid(format!("the file cannot be imported: {cause}"));
    let import =
        move |workspace: &Workspace| exchange::import(&workspace.queue, StoreFile::parse(bytes).map_err(unusable)?);
    Ok(Json(json!(site.workspace.run(import).await?)))
}
