//! Waiting for work, and following the change log.

use std::collections::BTreeSet;
use std::pin::pin;
use std::sync::Arc;

use crate::core::record::{Annotation, AnnotationId, Status};
use crate::core::store::{Cursor, Page, Query, SupabaseStore};
use crate::core::{Core, Error, Result};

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
    ///
    /// An outage ends a wait only if it lasts until then, or if the store has never answered.
    pub async fn wait_for_work<T: Send + 'static>(
        self: &Arc<Self>,
        give_up: impl Future,
        look: impl Fn(&Self) -> Result<Option<T>> + Clone + Send + 'static,
    ) -> Result<Option<T>> {
        let mut give_up = pin!(give_up);
        let mut wakeups = self.wakeups();
        let mut counted_as_waiting = None;
        let mut looked_at = None;
        loop {
            let (look, is_first) = (look.clone(), counted_as_waiting.is_none());
            let attempt = self.run(move |core| match core.team().filter(|_| !is_first) {
                None => Ok((look(core)?, None)),
                // A look costs a request, so the shared poll decides whether one is due.
                Some(team) => {
                    let pulse = team.pulse()?;
                    let is_due = pulse.has_pending && looked_at != Some(pulse);
                    Ok((if is_due { look(core)? } else { None }, Some(pulse)))
                }
            });
            let outcome = match attempt.await {
                Ok((Some(work), _)) => return Ok(Some(work)),
                Ok((None, pulse)) => {
                    looked_at = pulse;
                    Ok(None)
                }
                Err(outage @ Error::Outage(_)) if self.team().is_some_and(SupabaseStore::has_answered) => Err(outage),
                Err(error) => return Err(error),
            };
            counted_as_waiting.get_or_insert_with(|| self.presence.count(|process| &mut process.waiting));
            tokio::select! {
                biased;
                _ = &mut give_up => return outcome,
                () = wakeups.next() => {}
            }
        }
    }

    /// The next stretch of changes, or `None` when the reader is up to date.
    pub fn delta(&self, after: Cursor) -> Result<Option<Delta>> {
        let changes = self.changes(after)?;
        let Some(last) = changes.last() else { return Ok(None) };
        let mut delta = Delta { cursor: last.cursor, ..Delta::default() };
        let ids = Vec::from_iter(changes.iter().map(|change| &change.id).collect::<BTreeSet<_>>());
        let mut present = match self.store.get_many(&ids) {
            Err(Error::Outage(_)) => return Ok(None),
            other => other?,
        };
        for id in ids {
            match present.remove(id) {
                Some(annotation) => delta.changed.push(annotation),
                None => delta.deleted.push(id.clone()),
            }
        }
        Ok(Some(delta))
    }
}
