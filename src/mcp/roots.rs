//! Asking the editor for its folder, when it started remarq somewhere else.
#![expect(deprecated, reason = "Cursor and VS Code name their workspace in no other way")]

use std::path::PathBuf;

use rmcp::model::{InputRequest, InputRequiredResult, InputResponses, ListRootsRequest, ListRootsResult};
use rmcp::service::RequestContext;
use rmcp::{Peer, RoleServer};

use crate::core::project;

const QUESTION: &str = "roots";

/// Before revision 2026-07-28, a server sends a request of its own.
pub async fn ask(peer: &Peer<RoleServer>) -> Option<PathBuf> {
    peer.peer_info()?.capabilities.roots.as_ref()?;
    project_among(&peer.list_roots().await.ok()?)
}

/// Since then it answers a call with the question, and the client repeats the call with its answer.
pub fn question(context: &RequestContext<RoleServer>) -> Option<InputRequiredResult> {
    context.meta.client_capabilities()?.roots?;
    let request = InputRequest::ListRoots(ListRootsRequest::default());
    Some(InputRequiredResult::from_input_requests([(QUESTION.to_owned(), request)].into()))
}

pub fn in_answer(responses: &InputResponses) -> Option<PathBuf> {
    project_among(&serde_json::from_value(responses.get(QUESTION)?.clone()).ok()?)
}

fn project_among(listed: &ListRootsResult) -> Option<PathBuf> {
    let mut folders = listed.roots.iter().filter_map(|root| url::Url::parse(&root.uri).ok()?.to_file_path().ok());
    folders.find(|folder| !project::is_catch_all(folder))
}
