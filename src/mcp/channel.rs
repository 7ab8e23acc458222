//! Wakes an idle Claude Code session. Nothing acknowledges a notification, so it claims nothing.

use std::sync::Arc;

use rmcp::model::{CustomNotification, ServerNotification};
use rmcp::{Peer, RoleServer};
use serde_json::json;

use crate::core::Workspace;
use crate::core::annotation::{AnnotationId, Status};
use crate::core::base::Result;
use crate::core::store::Cursor;

pub const CAPABILITY: &str = "claude/channel";

pub async fn announce(workspace: Arc<Workspace>, peer: Peer<RoleServer>) {
    let mut wakeups = workspace.queue.wakeups();
    let mut cursor = None;
    loop {
        match workspace.run(move |workspace| newly_pending(workspace, cursor)).await {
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
    let Some(after) = after else {
        let head = workspace.queue.head()?;
        return Ok(workspace.queue.pending(1)?.map_or((Vec::new(), head), |page| {
            (page.annotations.into_iter().map(|oldest| oldest.id).collect(), page.cursor)
        }));
    };
    let changes = workspace.queue.changes(after)?;
    let next = changes.last().map_or(after, |last| last.cursor);
    let arrivals = changes.into_iter().filter(|it| it.status == Some(Status::Pending) && !it.events.is_empty());
    Ok((arrivals.map(|change| change.id).collect(), next))
}
