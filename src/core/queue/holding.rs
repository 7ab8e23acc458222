//! Steps as they depend on who holds the claim.

use super::Queue;
use crate::core::annotation::attempts::{self, MAX_SETBACKS};
use crate::core::annotation::claim::{self, Claim};
use crate::core::annotation::lifecycle::{Action, Caller, Obstacle, Step};
use crate::core::annotation::tenure::{self, Sight};
use crate::core::annotation::{Actor, Annotation, Event};
use crate::core::base::{Result, now_ms};

/// Commits the step, unless the caller may not take it. `None` when another writer was first.
pub fn take(queue: &Queue, current: &Annotation, step: &Step) -> Result<Option<Annotation>> {
    let next = match step.action {
        Action::Acknowledge if queue.claimants.is_abandoned(current) => {
            let claimed = step.advance(&abandoned(current)?, now_ms())?;
            Annotation { rev: current.rev + 1, ..claimed }
        }
        Action::ClaimFix | Action::Release | Action::Dismiss if step.caller.actor == Actor::Agent => {
            match obstacle(queue, current, &step.caller, step.action) {
                Some(Obstacle::Unread) => return tell(queue, current, &step.caller),
                Some(obstacle) => return Err(step.action.refused(obstacle, current)),
                None => advance(queue, current, &labelled(queue, current, step))?,
            }
        }
        _ => advance(queue, current, step)?,
    };
    let taken = queue.update(current, next)?;
    if taken.is_some() && step.action == Action::Acknowledge {
        queue.claimants.note_claimed(&current.id);
    }
    Ok(taken)
}

pub fn obstacle(queue: &Queue, current: &Annotation, caller: &Caller, action: Action) -> Option<Obstacle> {
    let has_ended = |server: &str| queue.claimants.has_ended(server);
    tenure::obstacle(
        current,
        caller,
        action,
        &Sight { has_ended: &has_ended, has_read: queue.claimants.has_read(current) },
    )
}

/// Agents make up ids like `op-1`, so the id of a claim counts only for its own server while that runs.
pub fn may_replay(queue: &Queue, current: &Annotation, at: usize, caller: &Caller) -> bool {
    let is_anothers = |server: &str| !caller.is_holder(Some(server)) && !queue.claimants.has_ended(server);
    caller.server.is_none() || !claim::server_at(current, at).is_some_and(is_anothers)
}

/// The record once a claim whose holder is gone is back in the queue.
pub fn abandoned(current: &Annotation) -> Result<Annotation> {
    let (label, reason) = match attempts::setbacks(current).count() + 1 {
        ..MAX_SETBACKS => (Event::ABANDONED, "the agent that held it is gone"),
        _ => (Event::FAILED, "several agents in a row left it unfinished"),
    };
    let release = Step::new(Action::Release, Caller::new(Actor::Agent, Some("remarq".to_owned()), None));
    Step { label: Some(label), reason: Some(reason.to_owned()), ..release }.advance(current, now_ms())
}

/// Refuses a report with the words that its agent has not read. They count as read from here on: a server remembers
/// that, and for a command that is about to end the record has to.
fn tell(queue: &Queue, current: &Annotation, caller: &Caller) -> Result<Option<Annotation>> {
    let refusal = |record: &Annotation| Action::ClaimFix.refused(Obstacle::Unread, record);
    if caller.server.is_some() {
        queue.claimants.note_read(current);
        return Err(refusal(current));
    }
    let holder = Claim::standing(current).and_then(|claim| claim.server);
    match queue.update(current, Claim::told(current, holder)) {
        Ok(None) => Ok(None),
        Ok(Some(told)) => Err(refusal(&told)),
        // web-remarq's database has no place for that note.
        Err(_) => Err(refusal(current).with_hint("Act on that. Then release it, acknowledge it again, and report.")),
    }
}

/// A release counts as giving up only if it is the holder's, and the holder knew all that was said.
fn labelled(queue: &Queue, current: &Annotation, step: &Step) -> Step {
    let mut step = step.clone();
    if let Some(claim) = Claim::standing(current).filter(|_| step.action == Action::Release) {
        if !step.caller.is_holder(claim.server.as_deref()) {
            step.label = Some(Event::RETURNED);
            return step;
        }
        if claim.has_unread(current) && !queue.claimants.has_read(current) {
            step.label = Some(Event::AMENDED);
        }
        step.caller.server = claim.server;
    }
    step
}

/// The record after the step. A report's event gets the counts, which are all that leaves this machine.
pub fn advance(queue: &Queue, current: &Annotation, step: &Step) -> Result<Annotation> {
    let mut next = step.advance(current, now_ms())?;
    if step.action == Action::ClaimFix
        && let Some(counts) = queue.changes.measure(current, step.files.as_deref())?
    {
        next.note_counts(counts);
    }
    Ok(next)
}
