//! What one page has not been told yet.

use std::collections::HashMap;

use serde_json::json;

use crate::core::Workspace;
use crate::core::annotation::claim::Claim;
use crate::core::annotation::{Annotation, AnnotationId, Status};
use crate::core::base::Result;
use crate::core::peers::{Agents, Asked};
use crate::core::queue::waiting;
use crate::core::store::{Cursor, Query};

const SNAPSHOT_PAGE: usize = 200;

#[derive(Default)]
pub struct Feed {
    wants_snapshot: bool,
    cursor: Option<Cursor>,
    agents: Option<Agents>,
    /// Claims that have not stalled yet. When one does, nothing changes in the store.
    claims: HashMap<AnnotationId, Claim>,
    pub asked: Asked,
    pub has_more: bool,
}

impl Feed {
    pub fn new(wants_snapshot: bool) -> Self {
        Self { wants_snapshot, ..Self::default() }
    }

    pub fn next(&mut self, workspace: &Workspace) -> Result<Vec<String>> {
        let mut messages = match self.cursor {
            None => self.start(workspace)?,
            Some(cursor) => self.changes(workspace, cursor)?.into_iter().collect(),
        };
        let agents = workspace.presence.agents();
        if self.agents.replace(agents) != Some(agents) {
            messages.push(
                json!({ "type": "agents", "connected": agents.connected, "waiting": agents.waiting }).to_string(),
            );
        }
        for (id, question) in workspace.pages.new_questions(&mut self.asked) {
            messages.push(json!({ "type": "ask", "id": id, "question": question }).to_string());
        }
        Ok(messages)
    }

    fn start(&mut self, workspace: &Workspace) -> Result<Vec<String>> {
        // A team's database may have no change log. That must show before everything is read, at every new try.
        workspace.queue.head()?;
        let page =
            workspace.queue.list(&Query::with_status(if self.wants_snapshot { &[] } else { &[Status::InProgress] }))?;
        self.cursor = Some(page.cursor);
        self.follow_claims(workspace, &page.annotations);
        if !self.wants_snapshot {
            return Ok(Vec::new());
        }
        let mut parts: Vec<&[Annotation]> = page.annotations.chunks(SNAPSHOT_PAGE).collect();
        parts.resize(parts.len().max(1), &[]);
        let message = |(part, number): (&&[Annotation], usize)| {
            json!({ "type": "snapshot", "views": workspace.presenter.page_views(part), "last": number == parts.len() })
                .to_string()
        };
        Ok(parts.iter().zip(1..).map(message).collect())
    }

    fn changes(&mut self, workspace: &Workspace, cursor: Cursor) -> Result<Option<String>> {
        let delta = waiting::delta(&workspace.queue, cursor)?;
        self.has_more = delta.is_some();
        self.cursor = delta.as_ref().map(|delta| delta.cursor).or(self.cursor);
        let (mut changed, deleted) = delta.map(|delta| (delta.changed, delta.deleted)).unwrap_or_default();
        self.claims.retain(|id, _| !deleted.contains(id));
        self.follow_claims(workspace, &changed);
        for (id, _) in self.claims.extract_if(|_, claim| workspace.claimants.has_stalled(claim)) {
            // If it was deleted this instant, the next change says so.
            changed.extend(workspace.queue.get(&id).ok());
        }
        let is_news = !changed.is_empty() || !deleted.is_empty();
        Ok(is_news.then(|| {
            json!({ "type": "changes", "views": workspace.presenter.page_views(&changed), "deleted": deleted })
                .to_string()
        }))
    }

    fn follow_claims(&mut self, workspace: &Workspace, annotations: &[Annotation]) {
        for annotation in annotations {
            match Claim::on(annotation).filter(|claim| !workspace.claimants.has_stalled(claim)) {
                Some(claim) => self.claims.insert(annotation.id.clone(), claim),
                None => self.claims.remove(&annotation.id),
            };
        }
    }
}
