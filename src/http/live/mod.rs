//! The WebSocket that keeps a page current.

mod feed;
mod snapshot;

use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use feed::{Feed, Start};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::failure::{Answer, Failure};
use super::site::{PROTOCOL, Site};
use crate::core::Workspace;
use crate::core::base::{Error, Result};
use crate::core::project::Config;

const GREETING_TIMEOUT: Duration = Duration::from_secs(5);
/// A page that reads nothing for this long is dropped, and catches up when it connects again.
const SEND_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_MESSAGE_BYTES: usize = 128 << 10;

#[derive(Deserialize)]
struct Greeting {
    token: String,
    snapshot: Option<bool>,
    /// How many verified or dismissed annotations it wants at most.
    finished: Option<usize>,
    /// The project that the page was paired with.
    project: Option<String>,
}

#[derive(Deserialize)]
struct PageAnswer {
    id: String,
    answer: Value,
}

enum End {
    Gone,
    Unauthorized,
    OtherProject,
    Failed(Error),
}

impl From<Error> for End {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub async fn upgrade(
    State(site): State<Site>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Answer<Response> {
    let upgrade = upgrade.map_err(|cause| Failure::bad_request("not_a_socket", cause.body_text()))?;
    let upgrade =
        upgrade.read_buffer_size(4 << 10).max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    Ok(upgrade.on_upgrade(async move |mut socket| {
        let (code, reason) = match converse(&site, &mut socket).await {
            Err(End::Unauthorized) => (4401, "the token is missing, wrong or was replaced".to_owned()),
            Err(End::OtherProject) => (4409, "another project answers here".to_owned()),
            Err(End::Failed(error)) => (4500, error.to_string()),
            Ok(()) | Err(End::Gone) => return,
        };
        // A close frame has room for 123 bytes of reason.
        let reason = reason[..reason.floor_char_boundary(123)].into();
        send(&mut socket, Message::Close(Some(CloseFrame { code, reason }))).await.ok();
    }))
}

async fn converse(site: &Site, socket: &mut WebSocket) -> Result<(), End> {
    let workspace = &site.workspace;
    let Ok(Some(Ok(Message::Text(first)))) = timeout(GREETING_TIMEOUT, socket.recv()).await else {
        return Err(End::Unauthorized);
    };
    let greeting: Greeting = serde_json::from_str(&first).map_err(|_| End::Unauthorized)?;
    let project_id = authorize(workspace, &greeting)?.project_id;
    let user = workspace.run(|workspace| Ok(workspace.git.user_name().map(str::to_owned))).await?;
    let mut hello = json!({
        "type": "hello", "protocol": PROTOCOL, "projectId": project_id, "user": user,
        "appFolder": site.app, "upstream": site.upstream,
    });
    if workspace.queue.profile().is_shared {
        hello["isShared"] = true.into();
    }
    if site.reloads.is_some() {
        hello["watchesFiles"] = true.into();
    }
    send(socket, hello.to_string().into()).await?;

    workspace.presence.update(|process| process.stranded_page = None);
    let _counted = workspace.presence.count(|process| &mut process.pages);
    let mut wakeups = workspace.queue.wakeups();
    let mut reloads = site.reloads.as_ref().map(|reloads| reloads.subscribe());
    let mut feed = Feed::new(match greeting.snapshot {
        Some(false) => Start::Nothing,
        _ => greeting.finished.map_or(Start::All, Start::Shown),
    });
    loop {
        authorize(workspace, &greeting)?;
        let messages;
        (messages, feed) = workspace.run(move |workspace| Ok((feed.next(workspace)?, feed))).await?;
        for message in messages {
            send(socket, message.into()).await?;
        }
        if feed.has_more {
            continue;
        }
        tokio::select! {
            () = wakeups.next() => {}
            Some(paths) = async { reloads.as_mut()?.next().await } => {
                send(socket, json!({ "type": "reload", "paths": paths }).to_string().into()).await?;
            }
            received = socket.recv() => {
                let Some(Ok(message)) = received else { return Ok(()) };
                if let Ok(PageAnswer { id, answer }) = serde_json::from_slice(&message.into_data()) {
                    workspace.pages.answer(&feed.asked, &id, &answer);
                }
            }
        }
    }
}

/// Asked before every send, so a replaced token gets nothing more.
fn authorize(workspace: &Workspace, greeting: &Greeting) -> Result<Config, End> {
    let config = Config::load(&workspace.project)?;
    if config.token.matches(&greeting.token) {
        return Ok(config);
    }
    let is_stranger = greeting.project.as_ref().is_some_and(|project| *project != config.project_id);
    Err(if is_stranger { End::OtherProject } else { End::Unauthorized })
}

async fn send(socket: &mut WebSocket, message: Message) -> Result<(), End> {
    timeout(SEND_TIMEOUT, socket.send(message)).await.map_err(|_| End::Gone)?.map_err(|_| End::Gone)
}
