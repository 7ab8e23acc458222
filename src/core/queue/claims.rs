//! Taking the next annotation from the queue.

use super::until_won;
use crate::core::lifecycle::{Action, Caller, Step};
use crate::core::record::{Annotation, Status, now_ms};
use crate::core::store::{Order, Query};
use crate::core::{Core, Result};

impl Core {
    /// Claims the annotation that has been pending longest, of those that the caller `wants`. While a claim stands,
    /// its operation id gives the same annotation again.
    pub fn claim_next(&self, caller: &Caller, wants: impl Fn(&Annotation) -> bool) -> Result<Option<Annotation>> {
        let step = Step::new(Action::Acknowledge, caller.clone());
        step.check()?;
        until_won(|| {
            let mut query = Query { order: Order::Queue, ..Query::with_status(&[Status::Pending]) };
            loop {
                // The first is nearly always the one, so pages start at one and double.
                query.limit = Some(query.offset + 1);
                let (page, standing) = self.store.query_with_claim(&query, caller.operation_id.as_deref())?;
                if standing.is_some() {
                    return Ok(Some(standing));
                }
                let is_wanted = |next: &&Annotation| wants(next) && Action::Acknowledge.applies_to(next);
                if let Some(current) = page.annotations.iter().find(is_wanted) {
                    return Ok(self.update(current, step.advance(current, now_ms())?)?.map(Some));
                }
                query.offset += page.annotations.len();
                if page.annotations.is_empty() || query.offset >= page.total {
                    return Ok(Some(None));
                }
            }
        })
    }

    /// Takes a step on a claimed annotation, unless someone took one since or a question is open.
    pub fn end_claim(&self, claimed: &Annotation, step: &Step) -> Result<()> {
        step.check()?;
        until_won(|| match self.store.get(&claimed.id)? {
            Some(current) if current.lifecycle == claimed.lifecycle && !current.is_awaiting_answer() => {
                Ok(self.update(&current, step.advance(&current, now_ms())?)?.map(drop))
            }
            _ => Ok(Some(())),
        })
    }
}
