//! Waiting for work, and following the change log.

use std::collections::BTreeSet;
use std::pin::pin;
use std::sync::Arc;

use crate::core::record::{Annotation, AnnotationId, Status};
use crate::core::store::{Cursor, Page, Query};
use crate::core::{Core, Result};

const CHANGES_AT_ONCE: usize = 200;

/// What became of the annotations that changed after a cursor.
#[derive(Debug, Default)]
pub struct Delta {
    pub changed: Vec<Annotation>,
    pub deleted: Vec<AnnotationId>,
    pub cursor: Cursor,
}

impl Core {
    /// The oldest pending annotations, as soon as there are any. `None` when `give_up` resolves first.
    pub async fn wait_for_pending(self: &Arc<Self>, limit: usize, give_up: impl Future) -> Result<Option<Page>> {
        let mut give_up = pin!(give_up);
        let mut wakeups = self.wakeups();
        let mut counted_as_waiting = None;
        loop {
            let query = Query { limit: Some(limit), ..Query::with_status(&[Status::Pending]) };
            let page = self.run(move |core| core.list(&query)).await?;
            if page.total > 0 {
                return Ok(Some(page));
            }
            counted_as_waiting.get_or_insert_with(|| self.presence.count(|process| &mut process.waiting));
            tokio::select! {
                () = wakeups.next() => {}
                _ = &mut give_up => return Ok(None),
            }
        }
    }

    /// The next stretch of changes, or `None` when the reader is up to date.
    pub fn delta(&self, after: Cursor) -> Result<Option<Delta>> {
        let changes = self.store.changes(after, CHANGES_AT_ONCE)?;
        let Some(last) = changes.last() else { return Ok(None) };
        let mut delta = Delta { cursor: last.cursor, ..Delta::default() };
        for id in changes.into_iter().map(|change| change.id).collect::<BTreeSet<_>>() {
            match self.store.get(&id)? {
                Some(annotation) => delta.changed.push(annotation),
                None => delta.deleted.push(id),
            }
        }
        Ok(Some(delta))
    }
}
