//! Taking the next annotation from the queue, and who holds it.

use std::sync::Arc;

use super::{Queue, until_won};
use crate::core::annotation::claim::Claim;
use crate::core::annotation::lifecycle::{Action, Caller, Step};
use crate::core::annotation::{Actor, Annotation, Status};
use crate::core::base::{Result, now_ms};
use crate::core::peers::Presence;
use crate::core::store::{Order, Query};

/// Claims the annotation that has been pending longest, of those that the caller `wants`. While a claim stands,
/// its operation id gives the same annotation again.
pub fn take_next(queue: &Queue, caller: &Caller, wants: impl Fn(&Annotation) -> bool) -> Result<Option<Annotation>> {
    let step = Step::new(Action::Acknowledge, caller.clone());
    step.check()?;
    until_won(|| {
        let mut query = Query { order: Order::Queue, ..Query::with_status(&[Status::Pending]) };
        loop {
            // The first is nearly always the one, so pages start at one and double.
            query.limit = Some(query.offset + 1);
            let (page, standing) = queue.store.query_with_claim(&query, caller.operation_id.as_deref())?;
            if standing.is_some() {
                return Ok(Some(standing));
            }
            let is_wanted = |next: &&Annotation| wants(next) && Action::Acknowledge.applies_to(next);
            if let Some(current) = page.annotations.iter().find(is_wanted) {
                return Ok(queue.update(current, step.advance(current, now_ms())?)?.map(Some));
            }
            query.offset += page.annotations.len();
            if page.annotations.is_empty() || query.offset >= page.total {
                return Ok(Some(None));
            }
        }
    })
}

/// Takes a step on a claimed annotation, unless someone took one since or a question is open.
pub fn end(queue: &Queue, claimed: &Annotation, step: &Step) -> Result<()> {
    step.check()?;
    until_won(|| match queue.store.get(&claimed.id)? {
        Some(current) if current.lifecycle == claimed.lifecycle && !current.is_awaiting_answer() => {
            Ok(queue.update(&current, step.advance(&current, now_ms())?)?.map(drop))
        }
        _ => Ok(Some(())),
    })
}

/// The processes that hold claims.
pub struct Claimants {
    presence: Arc<Presence>,
    /// A shared store's claims come from other machines too, whose processes cannot be seen from here.
    are_all_in_sight: bool,
}

impl Claimants {
    pub fn new(queue: &Queue, presence: Arc<Presence>) -> Self {
        Self { presence, are_all_in_sight: !queue.profile.is_shared }
    }

    /// A caller whose claims stall when this process ends.
    pub fn own(&self, actor: Actor, name: Option<String>, operation_id: Option<String>) -> Caller {
        Caller { server: self.presence.own().map(|process| process.id), ..Caller::new(actor, name, operation_id) }
    }

    pub fn has_stalled(&self, claim: &Claim) -> bool {
        let has_ended = |server: &String| self.are_all_in_sight && !self.presence.is_running(server);
        claim.has_fallen_silent(now_ms()) || claim.server.as_ref().is_some_and(has_ended)
    }

    pub fn is_stalled(&self, annotation: &Annotation) -> bool {
        Claim::on(annotation).is_some_and(|claim| self.has_stalled(&claim))
    }
}
