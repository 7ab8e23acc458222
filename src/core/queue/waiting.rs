//! Waiting for work, and following the change log.

use std::collections::{BTreeSet, HashMap};
use std::pin::pin;
use std::sync::Arc;

use crate::core::record::{Annotation, AnnotationId, Status};
use crate::core::store::supabase::Pulse;
use crate::core::store::{Change, Cursor, Page, Query, SupabaseStore};
use crate::core::{Core, Error, Result};

/// What became of the annotations that changed after a cursor.
#[derive(Debug, Default)]
pub struct Delta {
    pub changed: Vec<Annotation>,
    pub deleted: Vec<AnnotationId>,
    pub cursor: Cursor,
}

/// On the team's store a look costs a request, so the shared poll decides whether another is due.
#[derive(Clone, Copy, Default)]
enum LastLook {
    #[default]
    Never,
    /// It may have claimed something all the same.
    Failed,
    FoundNothing(Option<Pulse>),
}

impl LastLook {
    fn if_due<T>(&mut self, core: &Core, look: impl Fn(&Core) -> Result<Option<T>>) -> Result<Option<T>> {
        let pulse = core.team().filter(|_| !matches!(self, Self::Never)).map(SupabaseStore::pulse).transpose()?;
        if let (Self::FoundNothing(seen), Some(pulse)) = (*self, pulse)
            && (!pulse.has_pending || seen == Some(pulse))
        {
            return Ok(None);
        }
        let found = look(core);
        *self = if found.is_ok() { Self::FoundNothing(pulse) } else { Self::Failed };
        found
    }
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
        let mut last_look = LastLook::default();
        loop {
            let look = look.clone();
            let (found, after) = self.run(move |core| Ok((last_look.if_due(core, look), last_look))).await?;
            last_look = after;
            let outcome = match found {
                Ok(None) => Ok(None),
                Err(Error::Outage(_)) if self.team().is_some_and(SupabaseStore::has_answered) => found,
                ended => return ended,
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
        let (changes, mut records) = self.changes_with_records(after)?;
        let Some(last) = changes.last() else { return Ok(None) };
        let mut delta = Delta { cursor: last.cursor, ..Delta::default() };
        for id in changes.into_iter().map(|change| change.id).collect::<BTreeSet<_>>() {
            match records.remove(&id) {
                Some(annotation) => delta.changed.push(annotation),
                None => delta.deleted.push(id),
            }
        }
        Ok(Some(delta))
    }

    /// The next stretch of changes, and those of their annotations that still exist. During an outage there are none
    /// yet: whoever follows the log gets them afterwards.
    pub fn changes_with_records(&self, after: Cursor) -> Result<(Vec<Change>, HashMap<AnnotationId, Annotation>)> {
        let read = || {
            let changes = self.changes(after)?;
            let ids = Vec::from_iter(changes.iter().map(|change| &change.id).collect::<BTreeSet<_>>());
            let records = if ids.is_empty() { HashMap::new() } else { self.store.get_many(&ids)? };
            Ok((changes, records))
        };
        read().or_else(|error| if let Error::Outage(_) = error { Ok(Default::default()) } else { Err(error) })
    }
}
