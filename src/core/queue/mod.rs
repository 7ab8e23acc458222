//! What front ends can do to a store. Each write reads, applies a rule, and swaps; a lost race starts over.

mod conversation;
mod exchange;
#[path = "../annotation/page_action.rs"]
mod page_action;
#[path = "claims.rs"]
mod queue;
mod read;
mod transition;
#[path = "waiting.rs"]
mod wait;
#[path = "records.rs"]
mod write;

pub use conversation::NewReply;
pub use exchange::{ExportFormat, Imported};
pub use page_action::PageAction;
pub use transition::Transition;

use super::record::Annotation;
use super::store::{Cursor, Swap};
use super::{Core, Error, Result};

/// Each lost race is someone else's progress, so only a pathological writer can use these up.
const MAX_ATTEMPTS: usize = 100;

impl Core {
    /// `None` when another writer was first.
    fn commit(&self, swaps: &[Swap<'_>]) -> Result<Option<Cursor>> {
        let cursor = self.store.swap(swaps)?;
        if cursor.is_some() {
            self.locator.note(swaps);
            self.signal.send();
        }
        Ok(cursor)
    }

    fn update(&self, current: &Annotation, next: Annotation) -> Result<Option<Annotation>> {
        Ok(self.commit(&[Swap::Update { before: current, after: &next }])?.map(|_| next))
    }
}

/// Repeats an attempt for as long as it loses its race.
pub(super) fn until_won<T>(mut attempt: impl FnMut() -> Result<Option<T>>) -> Result<T> {
    for _ in 0..MAX_ATTEMPTS {
        if let Some(result) = attempt()? {
            return Ok(result);
        }
    }
    Err(Error::Storage("other writers kept changing the same annotation; try again".into()))
}

#[cfg(test)]
mod model_test;
