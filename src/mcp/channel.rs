//! Wakes an idle Claude Code session. Nothing acknowledges a notification, so it claims nothing.

use std::sync::Arc;

use rmcp::model::{CustomNotification, ServerNotification};
use rmcp::{Peer, RoleServer};
use serde_json::json;

use crate::core::record::{AnnotationId, Status};
use crate::core::store::Cursor;
use crate::core::store::supabase::POLL_INTERVAL;
use crate::core::{Core, Result};

pub const CAPABILITY: &str = "claude/channel";

pub async fn announce(core: Arc<Core>, peer: Peer<RoleServer>) {
    let mut wakeups = core.wakeups();
    let mut cursor = None;
    loop {
        match core.run(move |core| newly_pending(core, cursor)).await {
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
                // On the team's store each try is a request.
                tokio::time::sleep(POLL_INTERVAL).await;
            }
        }
        wakeups.next().await;
    }
}

/// Starts with the oldest of what was waiting already.
fn newly_pending(core: &Core, after: Option<Cursor>) -> Result<(Vec<AnnotationId>, Cursor)> {
    let Some(after) = after else {
        let head = core.head()?;
        return Ok(core.pending(1)?.map_or((Vec::new(), head), |page| {
            (page.annotations.into_iter().map(|oldest| oldest.id).collect(), page.cursor)
        }));
    };
    let changes = core.changes(after)?;
    let next = changes.last().map_or(after, |last| last.cursor);
    let arrivals = changes.into_iter().filter(|it| it.status == Some(Status::Pending) && !it.events.is_empty());
    Ok((arrivals.map(|change| change.id).collect(), next))
}
