//! What one page has not been told yet.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::json;

use super::snapshot::{Progress, Snapshot};
use crate::core::Workspace;
use crate::core::annotation::claim::Claim;
use crate::core::annotation::{Annotation, AnnotationId, Status};
use crate::core::base::Result;
use crate::core::peers::{Agents, Asked};
use crate::core::present::PageView;
use crate::core::queue::showing::Showing;
use crate::core::queue::waiting;
use crate::core::store::{Cursor, Query};

/// Which annotations a page wants to start from.
#[derive(Clone, Copy, Default)]
pub enum Start {
    #[default]
    Nothing,
    All,
    /// The open ones, and at most so many finished ones.
    Shown(usize),
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "snapshot")]
struct SnapshotMessage<'a> {
    views: Vec<PageView<'a>>,
    #[serde(flatten)]
    progress: &'a Progress,
}

#[derive(Default)]
pub struct Feed {
    start: Start,
    snapshot: Option<Snapshot>,
    cursor: Option<Cursor>,
    agents: Option<Agents>,
    /// Claims that have not stalled yet. When one does, nothing changes in the store.
    claims: HashMap<AnnotationId, Claim>,
    pub asked: Asked,
    pub has_more: bool,
}

impl Feed {
    pub fn new(start: Start) -> Self {
        Self { start, ..Self::default() }
    }

    pub fn next(&mut self, workspace: &Workspace) -> Result<Vec<String>> {
        let message = match self.cursor {
            None => self.begin(workspace).and_then(|()| self.snapshot_part(workspace))?,
            Some(_) if self.snapshot.is_some() => self.snapshot_part(workspace)?,
            Some(cursor) => self.changes(workspace, cursor)?,
        };
        let mut messages = Vec::from_iter(message);
        if self.snapshot.is_some() {
            return Ok(messages);
        }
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

    fn begin(&mut self, workspace: &Workspace) -> Result<()> {
        // A team's database may have no change log. That must show before everything is read, at every new try.
        self.cursor = Some(workspace.queue.head()?);
        match self.start {
            Start::Shown(finished) => self.snapshot = Some(Snapshot::Shown(Box::new(Showing::new(finished)))),
            Start::All => {
                let page = workspace.queue.list(&Query::default())?;
                (self.cursor, self.snapshot) = (Some(page.cursor), Some(Snapshot::Whole(page.annotations.into_iter())));
            }
            Start::Nothing => {
                let page = workspace.queue.list(&Query::with_status(&[Status::InProgress]))?;
                self.follow_claims(workspace, &page.annotations);
            }
        }
        Ok(())
    }

    fn snapshot_part(&mut self, workspace: &Workspace) -> Result<Option<String>> {
        let Some(snapshot) = &mut self.snapshot else { return Ok(None) };
        let (annotations, progress) = snapshot.next(workspace)?;
        self.follow_claims(workspace, &annotations);
        self.snapshot.take_if(|_| progress.last);
        self.has_more = !progress.last;
        let views = workspace.presenter.page_views(&annotations);
        Ok(serde_json::to_string(&SnapshotMessage { views, progress: &progress }).ok())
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
