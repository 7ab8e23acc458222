//! Waiting for work, and following the change log.

use std::collections::{BTreeSet, HashMap};
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Queue, claims, stuck};
use crate::core::annotation::lifecycle::Caller;
use crate::core::annotation::{Annotation, AnnotationId};
use crate::core::base::{ErrorKind, Result, blocking, random_hex};
use crate::core::peers::{Presence, Role};
use crate::core::store::{Change, Cursor, DEFAULT_LIMIT, Page, Pulse};

/// How soon a wait notices a claim that fell silent, or whose holder came and went unseen.
const SWEEP_INTERVAL: Duration = Duration::from_secs(60);

/// What became of the annotations that changed after a cursor.
#[derive(Debug, Default)]
pub struct Delta {
    pub changed: Vec<Annotation>,
    pub deleted: Vec<AnnotationId>,
    pub cursor: Cursor,
}

/// Where a look costs a request, the store's pulse decides whether another is due.
#[derive(Clone, Copy, Default)]
enum LastLook {
    #[default]
    Never,
    /// It may have claimed something all the same.
    Failed,
    FoundNothing(Option<Pulse>),
}

impl LastLook {
    fn if_due<T>(&mut self, queue: &Queue, look: impl Fn(&Queue) -> Result<Option<T>>) -> Result<Option<T>> {
        let pulse = if matches!(self, Self::Never) { None } else { queue.store.pulse()? };
        if let (Self::FoundNothing(seen), Some(pulse)) = (*self, pulse)
            && (!pulse.has_pending || seen == Some(pulse))
        {
            return Ok(None);
        }
        let found = look(queue);
        *self = if found.is_ok() { Self::FoundNothing(pulse) } else { Self::Failed };
        found
    }
}

/// When to look for abandoned claims. That reads all work in progress, so it is not done at every change.
#[derive(Default)]
pub struct Sweeps {
    last: Option<Instant>,
    processes: Vec<String>,
}

impl Sweeps {
    /// Says whether any went back to the queue.
    pub fn if_due(&mut self, queue: &Queue) -> Result<bool> {
        let processes = queue.claimants.running();
        let has_lost_one = self.processes.iter().any(|known| !processes.contains(known));
        let is_due = has_lost_one || self.last.is_none_or(|last| last.elapsed() >= SWEEP_INTERVAL);
        let has_returned = is_due && stuck::return_abandoned(queue)?;
        *self = Self { last: if is_due { Some(Instant::now()) } else { self.last }, processes };
        Ok(has_returned)
    }
}

/// The oldest pending annotations that are on offer to this process, as soon as there are any.
pub async fn for_pending(queue: &Arc<Queue>, presence: &Presence, give_up: impl Future) -> Result<Option<Page>> {
    let server = presence.own().filter(|process| process.role == Role::ServeMcp).map(|process| process.id);
    wait(queue, presence, give_up, move |queue| claims::on_offer(queue, server.as_deref(), DEFAULT_LIMIT)).await
}

/// Claims the next annotation that the caller `wants`, as soon as there is one.
pub async fn for_claim(
    queue: &Arc<Queue>,
    presence: &Presence,
    give_up: impl Future,
    mut caller: Caller,
    wants: impl Fn(&Annotation) -> bool + Clone + Send + 'static,
) -> Result<Option<Annotation>> {
    if caller.operation_id.is_none() && queue.profile.is_shared {
        // After an outage, this is how the wait finds a claim whose answer was lost.
        caller.operation_id = Some(random_hex::<12>()?);
    }
    wait(queue, presence, give_up, move |queue| claims::take_next(queue, &caller, &wants)).await
}

/// Looks for work now and after each change, abandoned work included, and counts as a waiting agent in between. `None` when `give_up` resolves
/// first; a look that has begun is finished, so what it claims is never dropped.
///
/// An outage ends a wait only if it lasts until then, or if the store has never answered.
async fn wait<T: Send + 'static>(
    queue: &Arc<Queue>,
    presence: &Presence,
    give_up: impl Future,
    look: impl Fn(&Queue) -> Result<Option<T>> + Clone + Send + 'static,
) -> Result<Option<T>> {
    let mut give_up = pin!(give_up);
    let mut wakeups = queue.wakeups();
    let mut counted_as_waiting = None;
    let (mut last_look, mut sweeps) = (LastLook::default(), Sweeps::default());
    loop {
        let (watched, look) = (Arc::clone(queue), look.clone());
        let found;
        (found, last_look, sweeps) = blocking::run(move || {
            let found = last_look.if_due(&watched, &look).and_then(|found| match found {
                None if sweeps.if_due(&watched)? => look(&watched),
                found => Ok(found),
            });
            Ok((found, last_look, sweeps))
        })
        .await?;
        let goes_on = match &found {
            Ok(work) => work.is_none(),
            Err(error) => error.kind == ErrorKind::Outage && queue.store.has_answered(),
        };
        if !goes_on {
            return found;
        }
        counted_as_waiting.get_or_insert_with(|| presence.count(|process| &mut process.waiting));
        tokio::select! {
            biased;
            _ = &mut give_up => return found,
            () = wakeups.next() => {}
        }
    }
}

/// The next stretch of changes, or `None` when the reader is up to date.
pub fn delta(queue: &Queue, after: Cursor) -> Result<Option<Delta>> {
    let (changes, mut records) = changes_with_records(queue, after)?;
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

/// The next stretch of changes, and those of their annotations that still exist. During an outage there are none yet:
/// whoever follows the log gets them afterwards.
pub fn changes_with_records(queue: &Queue, after: Cursor) -> Result<(Vec<Change>, HashMap<AnnotationId, Annotation>)> {
    let read = || -> Result<_> {
        let changes = queue.changes(after)?;
        let ids = Vec::from_iter(changes.iter().map(|change| &change.id).collect::<BTreeSet<_>>());
        let records = if ids.is_empty() { HashMap::new() } else { queue.store.get_many(&ids)? };
        Ok((changes, records))
    };
    read().or_else(|error| if error.kind == ErrorKind::Outage { Ok(Default::default()) } else { Err(error) })
}
