//! Waiting for work, and following the change log.

use std::collections::BTreeSet;
use std::pin::pin;
use std::sync::Arc;

use crate::core::record::{Annotation, AnnotationId, Status};
use crate::core::store::{Cursor, Page, Query};
use crate::core::{Core, Result};

/// What became of the annotations that changed after a cursor.
#[derive(Debug, Default)]
pub struct Delta {
    pub changed: Vec<Annotation>,
    pub deleted: Vec<AnnotationId>,
    pub cursor: Cursor,
}

impl Core {
    /// The oldest pending annotations, if there are any.
    pub fn pending(&self, limit: usize) -> Result<Option<Page>> {
        let page = self.list(&Query { limit: Some(limit), ..Query::with_status(&[Status::Pending]) })?;
        Ok((page.total > 0).then_some(page))
    }

    /// Looks for work now and after each change, and counts as a waiting agent in between. `None` when `give_up`
    /// resolves first; a look that has begun is finished, so what it claims is never dropped.
    pub async fn wait_for_work<T: Send + 'static>(
        self: &Arc<Self>,
        give_up: impl Future,
        look: impl Fn(&Self) -> Result<Option<T>> + Clone + Send + 'static,
    ) -> Result<Option<T>> {
        let mut give_up = pin!(give_up);
        let mut wakeups = self.wakeups();
        let mut counted_as_waiting = None;
        loop {
            if let Some(work) = self.run(look.clone()).await? {
                return Ok(Some(work));
            }
            counted_as_waiting.get_or_insert_with(|| self.presence.count(|process| &mut process.waiting));
            tokio::select! {
                biased;
                _ = &mut give_up => return Ok(None),
                () = wakeups.next() => {}
            }
        }
    }

    /// The next stretch of changes, or `None` when the reader is up to date.
    pub fn delta(&self, after: Cursor) -> Result<Option<Delta>> {
        let changes = self.changes(after)?;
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
