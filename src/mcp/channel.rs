//! Wakes an idle Claude Code session. Nothing acknowledges a notification, so it claims nothing.

use std::sync::Arc;

use parking_lot::Mutex;
use rmcp::model::{CustomNotification, ServerNotification};
use rmcp::{Peer, RoleServer};
use serde_json::json;

use crate::core::Workspace;
use crate::core::annotation::{Annotation, AnnotationId, Event, Status};
use crate::core::base::{ErrorKind, Result};
use crate::core::queue::claims;
use crate::core::queue::waiting::{self, Sweeps};
use crate::core::store::{Change, Cursor};

pub const CAPABILITY: &str = "claude/channel";

/// As it names itself.
pub const CLIENT: &str = "claude-code";

pub async fn announce(workspace: Arc<Workspace>, peer: Peer<RoleServer>) {
    let mut wakeups = workspace.queue.wakeups();
    let mut cursor = None;
    let sweeps = Arc::new(Mutex::new(Sweeps::default()));
    loop {
        let sweeps = Arc::clone(&sweeps);
        let look = move |workspace: &Workspace| {
            sweeps.lock().if_due(&workspace.queue)?;
            newly_pending(workspace, cursor)
        };
        match workspace.run(look).await {
            Ok((ids, next)) => {
                for id in ids {
                    // No word from a page goes in here: the agent reads this as it reads its user.
                    let content = format!("remarq: annotation {id} is pending. Claim it, fix it, and report the fix.");
                    let params = json!({ "content": content, "meta": { "annotation_id": id } });
                    let notification = CustomNotification::new("notifications/claude/channel", Some(params));
                    if peer.send_notification(ServerNotification::CustomNotification(notification)).await.is_err() {
                        return;
                    }
                }
                if cursor.replace(next) != Some(next) {
                    continue;
                }
            }
            Err(error) if error.kind == ErrorKind::Behind => cursor = None,
            Err(error) => {
                tracing::debug!("nothing was announced: {error}");
                // Each try may be a request.
                tokio::time::sleep(workspace.queue.profile().poll_interval).await;
            }
        }
        wakeups.next().await;
    }
}

/// Starts with the oldest of what was waiting already.
fn newly_pending(workspace: &Workspace, after: Option<Cursor>) -> Result<(Vec<AnnotationId>, Cursor)> {
    let server = workspace.presence.own().map(|process| process.id);
    let Some(after) = after else {
        let head = workspace.queue.head()?;
        return Ok(claims::on_offer(&workspace.queue, server.as_deref(), 1)?.map_or((Vec::new(), head), |page| {
            (page.annotations.into_iter().map(|oldest| oldest.id).collect(), page.cursor)
        }));
    };
    let (changes, records) = waiting::changes_with_records(&workspace.queue, after)?;
    let next = changes.last().map_or(after, |last| last.cursor);
    let is_arrival = |change: &Change| {
        let offered = records.get(&change.id).filter(|now| workspace.claimants.is_offered(now, server.as_deref()));
        // A person's answer to a failure is no event.
        let is_news =
            |now: &Annotation| !change.events.is_empty() || now.lifecycle.last().is_some_and(Event::is_giving_up);
        change.status == Some(Status::Pending) && offered.is_some_and(is_news)
    };
    Ok((changes.into_iter().filter(is_arrival).map(|change| change.id).collect(), next))
}
