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
            let next =
                self.first_in_queue(|annotation| wants(annotation) && Action::Acknowledge.applies_to(annotation))?;
            // Asked second, so that a twin of this call cannot claim between the two reads unnoticed.
            if let Some(operation_id) = &caller.operation_id {
                let standing = Query { claimed_by: Some(operation_id.clone()), limit: Some(1), ..Query::default() };
                if let Some(claimed) = self.list(&standing)?.annotations.pop() {
                    return Ok(Some(Some(claimed)));
                }
            }
            match next {
                Some(current) => Ok(self.update(&current, step.advance(&current, now_ms())?)?.map(Some)),
                None => Ok(Some(None)),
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

    fn first_in_queue(&self, is_wanted: impl Fn(&Annotation) -> bool) -> Result<Option<Annotation>> {
        let mut query = Query { order: Order::Queue, ..Query::with_status(&[Status::Pending]) };
        loop {
            // The first is nearly always the one, so pages start at one and double.
            query.limit = Some(query.offset + 1);
            let page = self.list(&query)?;
            query.offset += page.annotations.len();
            let is_last = page.annotations.is_empty() || query.offset >= page.total;
            let found = page.annotations.into_iter().find(&is_wanted);
            if found.is_some() || is_last {
                return Ok(found);
            }
        }
    }
}
