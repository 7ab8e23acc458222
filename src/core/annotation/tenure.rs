//! Whether an agent may still act on work that it once claimed.
//!
//! A person can always act, and so can an agent that never claimed: it may be the helper of one that did.

use super::claim::{self, Claim};
use super::event::{Event, EventKind};
use super::lifecycle::{Action, Caller, Obstacle};
use super::record::Annotation;
use super::said;
use super::status::Status;

/// What only a running process can know.
pub struct Sight<'a> {
    pub has_ended: &'a dyn Fn(&str) -> bool,
    /// Whether the caller has read all that people have said.
    pub has_read: bool,
}

/// Takes a report, a release or a dismissal. A question counts as a release, since it too ends the work for now.
pub fn obstacle(annotation: &Annotation, caller: &Caller, action: Action, sight: &Sight<'_>) -> Option<Obstacle> {
    let standing = Claim::standing(annotation);
    let lost = if standing.as_ref().is_some_and(|claim| caller.is_holder(claim.server.as_deref())) {
        None
    } else if let Some(at) = claims(annotation).rfind(|&at| caller.is_holder(claim::server_at(annotation, at))) {
        after_own_claim(annotation, at, action, sight)
    } else {
        after_predecessors_claim(annotation, caller, sight)
    };
    let is_unread = action == Action::ClaimFix && !sight.has_read;
    lost.or(standing.filter(|claim| is_unread && claim.has_unread(annotation)).map(|_| Obstacle::Unread))
}

fn claims(annotation: &Annotation) -> impl DoubleEndedIterator<Item = usize> {
    let events = annotation.lifecycle.iter().enumerate();
    events.filter(|(_, event)| event.kind == EventKind::Acknowledged).map(|(at, _)| at)
}

fn after_own_claim(annotation: &Annotation, at: usize, action: Action, sight: &Sight<'_>) -> Option<Obstacle> {
    let later = &annotation.lifecycle[at + 1..];
    // A person's own claim at the command line was never this agent's.
    let end = later.first().filter(|_| annotation.lifecycle[at].is_by_agent())?;
    let has_spoken = said::last_spoke_at(annotation) > at + 1 || end.label() == Some(Event::AMENDED);
    let is_sent_back = annotation.status == Status::Pending && has_spoken;
    let was_taken = end.label() == Some(Event::RETURNED) || !end.is_by_agent() && !end.is_answer();
    if later.iter().any(|event| event.kind == EventKind::Acknowledged) {
        Some(Obstacle::ClaimedSince)
    } else if was_taken {
        Some(Obstacle::TakenAway)
    } else {
        (action == Action::ClaimFix && is_sent_back && !sight.has_read).then_some(Obstacle::SentBack)
    }
}

/// A restarted server has a new id, so one with no claim here may be the successor of any that ended.
fn after_predecessors_claim(annotation: &Annotation, caller: &Caller, sight: &Sight<'_>) -> Option<Obstacle> {
    caller.server.as_ref()?;
    let has_ended = |at: usize| claim::server_at(annotation, at).is_some_and(sight.has_ended);
    let was_released = |at: usize| annotation.lifecycle.get(at + 1).is_some_and(Event::is_release);
    let mut claims = claims(annotation).rev();
    claims.next().filter(|&latest| !has_ended(latest))?;
    claims.any(|at| was_released(at) && has_ended(at)).then_some(Obstacle::ClaimedSince)
}
