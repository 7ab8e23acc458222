//! Every operation, once. Each write reads, applies a rule, and swaps; a lost race starts over.
//!
//! [`Queue`] reads and commits. The modules hold the operations, by topic.

mod apply;
pub mod claimants;
pub mod claims;
pub mod conversation;
pub mod copy;
pub mod decks;
pub mod exchange;
pub mod fixes;
pub mod health;
mod holding;
pub mod inspect;
pub mod page;
pub mod posts;
pub mod records;
pub mod showing;
pub mod stuck;
pub mod transition;
pub mod waiting;

use std::sync::Arc;

use self::claimants::Claimants;
use crate::core::annotation::extras::Image;
use crate::core::annotation::{Annotation, AnnotationId, not_found};
use crate::core::base::{Error, ErrorKind, Result};
use crate::core::changes::Changes;
use crate::core::locate::Locator;
use crate::core::peers::{Signal, Wakeups};
use crate::core::store::{Change, Cursor, Page, Profile, Query, Store, Swap, by_file};

const CHANGES_AT_ONCE: usize = 200;
/// Each lost race is someone else's progress, so only a pathological writer can use these up.
const MAX_ATTEMPTS: usize = 100;

pub struct Queue {
    store: Arc<dyn Store>,
    profile: Profile,
    signal: Arc<Signal>,
    /// These two observe each commit.
    locator: Arc<Locator>,
    changes: Arc<Changes>,
    claimants: Arc<Claimants>,
}

impl Queue {
    pub fn new(
        store: Arc<dyn Store>,
        signal: Arc<Signal>,
        locator: Arc<Locator>,
        changes: Arc<Changes>,
        claimants: Arc<Claimants>,
    ) -> Self {
        Self { profile: store.profile(), store, signal, locator, changes, claimants }
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    pub fn wakeups(&self) -> Wakeups {
        self.signal.subscribe()
    }

    pub fn get(&self, id: &AnnotationId) -> Result<Annotation> {
        self.store.get(id)?.ok_or_else(|| not_found(id.as_str()))
    }

    /// The annotation with this id, or else the only one whose id contains it.
    pub fn find(&self, part: &str) -> Result<Annotation> {
        const SHOWN: usize = 10;
        if let Ok(id) = AnnotationId::parse(part)
            && let Some(exact) = self.store.get(&id)?
        {
            return Ok(exact);
        }
        let mut page = self.list(&Query { id_part: Some(part.to_owned()), limit: Some(SHOWN), ..Query::default() })?;
        if page.total > 1 {
            let ids: Vec<&str> = page.annotations.iter().map(|annotation| annotation.id.as_str()).collect();
            let more = if page.total > SHOWN { ", …" } else { "" };
            let problem = format!("{part:?} matches {} annotations: {}{more}", page.total, ids.join(", "));
            return Err(Error::invalid(problem).with_hint("Give more of the id."));
        }
        page.annotations.pop().filter(|_| !part.is_empty()).ok_or_else(|| not_found(part))
    }

    pub fn list(&self, query: &Query) -> Result<Page> {
        let file = query.file.as_ref().map(|given| self.locator.file_named(given).unwrap_or_else(|| given.clone()));
        let query = Query { file, ..query.clone() };
        by_file::query(&*self.store, &query, |annotation, part| self.locator.is_found_in(annotation, part))
    }

    pub fn image(&self, of: &AnnotationId, image: &Image) -> Result<Vec<u8>> {
        self.store.image(of, &image.id)?.ok_or_else(|| not_found(of.as_str()))
    }

    pub fn changes(&self, after: Cursor) -> Result<Vec<Change>> {
        self.store.changes(after, CHANGES_AT_ONCE)
    }

    /// The store's revision.
    pub fn head(&self) -> Result<Cursor> {
        self.store.head()
    }

    /// `None` when another writer was first.
    fn commit(&self, swaps: &[Swap<'_>]) -> Result<Option<Cursor>> {
        let Some(cursor) = self.store.swap(swaps)? else { return Ok(None) };
        // Several at once are an import, whose pages saw other files.
        if let [Swap::Create(annotation)] = swaps {
            self.locator.note_created(annotation);
        }
        for swap in swaps {
            if let Swap::Delete(annotation) = swap {
                self.locator.note_deleted(&annotation.id);
                self.changes.forget(&annotation.id);
            }
        }
        self.signal.send();
        Ok(Some(cursor))
    }

    fn update(&self, current: &Annotation, next: Annotation) -> Result<Option<Annotation>> {
        let won = self.commit(&[Swap::Update { before: current, after: &next }])?;
        Ok(won.map(|_| next).inspect(|next| self.changes.note(current, next)))
    }
}

/// Repeats an attempt for as long as it loses its race.
pub(super) fn until_won<T>(mut attempt: impl FnMut() -> Result<Option<T>>) -> Result<T> {
    for _ in 0..MAX_ATTEMPTS {
        if let Some(result) = attempt()? {
            return Ok(result);
        }
    }
    Err(Error::new(ErrorKind::Store, "other writers kept changing the same annotation").with_hint("try again"))
}

#[cfg(test)]
mod handover_test;
#[cfg(test)]
mod model_test;
