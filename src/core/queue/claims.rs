//! Taking the next annotation from the queue, and ending that claim.

use super::{Queue, holding, until_won};
use crate::core::annotation::claim::Claim;
use crate::core::annotation::lifecycle::{Action, Caller, Step};
use crate::core::annotation::limits::MAX_REASON;
use crate::core::annotation::{Annotation, Event, Status, attempts};
use crate::core::base::{Result, text};
use crate::core::store::{Order, Page, Query};

/// Claims the annotation that has been pending longest, of those that the caller `wants` and has not given up on.
/// While a claim stands, its operation id gives the same annotation again.
pub fn take_next(queue: &Queue, caller: &Caller, wants: impl Fn(&Annotation) -> bool) -> Result<Option<Annotation>> {
    let step = Step::new(Action::Acknowledge, caller.clone());
    step.check()?;
    let is_wanted = |next: &&Annotation| queue.claimants.is_offered(next, caller.server.as_deref()) && wants(next);
    until_won(|| {
        let mut query = Query { order: Order::Queue, ..Query::with_status(&[Status::Pending]) };
        loop {
            // The first is nearly always the one, so pages start at one and double.
            query.limit = Some(query.offset + 1);
            let (page, standing) = queue.store.query_with_claim(&query, caller.operation_id.as_deref())?;
            if let Some(own) = standing.map(|standing| own_claim(queue, caller, standing)).transpose()?.flatten() {
                return Ok(resume(queue, caller, own)?.map(Some));
            }
            if let Some(current) = page.annotations.iter().find(is_wanted) {
                return Ok(holding::take(queue, current, &step)?.map(Some));
            }
            query.offset += page.annotations.len();
            if page.annotations.is_empty() || query.offset >= page.total {
                return Ok(Some(None));
            }
        }
    })
}

/// The claim that the caller's operation id replays, given one that stands under it. Several may.
fn own_claim(queue: &Queue, caller: &Caller, standing: Annotation) -> Result<Option<Annotation>> {
    let is_own = |claimed: &Annotation| Claim::standing(claimed).is_some_and(|claim| claim.server == caller.server);
    if is_own(&standing) {
        return Ok(Some(standing));
    }
    let all = queue.list(&Query { claimed_by: caller.operation_id.clone(), ..Query::default() })?.annotations;
    let replays = |claimed: &Annotation| holding::may_replay(queue, claimed, claimed.lifecycle.len() - 1, caller);
    Ok(all.into_iter().filter(replays).min_by_key(|claimed| !is_own(claimed)))
}

/// A server that replays its predecessor's claim now holds it, or the next agent would take it as abandoned.
fn resume(queue: &Queue, caller: &Caller, claimed: Annotation) -> Result<Option<Annotation>> {
    queue.claimants.note_read(&claimed);
    if Claim::standing(&claimed).is_some_and(|claim| claim.server == caller.server) {
        return Ok(Some(claimed));
    }
    queue.update(&claimed, Claim::told(&claimed, caller.server.clone()))
}

/// The oldest pending annotations that a server's agent has not given up on, if there are any. With no server there is
/// no telling who asks, so those that any agent gave up on are left out.
pub fn on_offer(queue: &Queue, server: Option<&str>, limit: usize) -> Result<Option<Page>> {
    let is_shown = |next: &Annotation| {
        queue.claimants.is_offered(next, server) && (server.is_some() || attempts::failure(next).is_none())
    };
    let mut query = Query { limit: Some(limit), ..Query::with_status(&[Status::Pending]) };
    let mut offer = Page::default();
    loop {
        let page = queue.list(&query)?;
        let is_last = page.annotations.is_empty() || query.offset + page.annotations.len() >= page.total;
        query.offset += page.annotations.len();
        offer.annotations.extend(page.annotations.into_iter().filter(is_shown));
        offer.total = page.total.saturating_sub(query.offset - offer.annotations.len());
        offer.cursor = page.cursor;
        if is_last || offer.annotations.len() >= limit {
            offer.annotations.truncate(limit);
            return Ok(Some(offer).filter(|offer| !offer.annotations.is_empty()));
        }
        query.limit = Some(limit + query.offset);
    }
}

/// Whether nobody has taken a step since the claim.
pub fn stands(claimed: &Annotation, current: &Annotation) -> bool {
    current.lifecycle == claimed.lifecycle
}

/// Takes the holder's last step, unless someone took one since or a question is open. The holder is past reading
/// more, so if a person has said more, the annotation goes back to the queue with what was done.
pub fn end(queue: &Queue, claimed: &Annotation, step: &Step) -> Result<()> {
    step.check()?;
    until_won(|| {
        let current = queue.store.get(&claimed.id)?.filter(|current| stands(claimed, current));
        let Some((claim, current)) = current.and_then(|current| Some((Claim::on(&current)?, current))) else {
            return Ok(Some(()));
        };
        let mut step = if claim.has_unread(&current) { overtaken(step) } else { step.clone() };
        step.caller.server = claim.server;
        Ok(queue.update(&current, holding::advance(queue, &current, &step)?)?.map(drop))
    })
}

fn overtaken(step: &Step) -> Step {
    let outcome = step.summary.as_ref().or(step.reason.as_ref()).filter(|outcome| !outcome.trim().is_empty());
    let outcome = outcome.map(|outcome| format!(". It ended with: {outcome}")).unwrap_or_default();
    let reason = format!("a person said more during this attempt, which did not read it{outcome}");
    let reason = Some(text::clip(&reason, MAX_REASON).to_owned());
    Step { reason, label: Some(Event::AMENDED), ..Step::new(Action::Release, step.caller.clone()) }
}
