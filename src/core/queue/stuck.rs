//! Work that no agent is moving: claims whose holder is gone, and annotations that agents gave up on.

use super::transition::Transition;
use super::{Queue, holding, until_won};
use crate::core::annotation::extras::Amendment;
use crate::core::annotation::lifecycle::{Action, Caller, Step};
use crate::core::annotation::{Annotation, AnnotationId, Status, attempts, said};
use crate::core::base::{Result, now_ms};
use crate::core::store::Query;

pub fn stalled(queue: &Queue) -> Result<Vec<Annotation>> {
    those_with(queue, Status::InProgress, |claimed| queue.claimants.is_stalled(claimed))
}

pub fn failed(queue: &Queue) -> Result<Vec<Annotation>> {
    those_with(queue, Status::Pending, |pending| attempts::failure(pending).is_some())
}

fn those_with(queue: &Queue, status: Status, is_stuck: impl Fn(&Annotation) -> bool) -> Result<Vec<Annotation>> {
    let mut annotations = queue.list(&Query::with_status(&[status]))?.annotations;
    annotations.retain(is_stuck);
    Ok(annotations)
}

/// Puts claims whose holder is gone back in the queue, and says whether there were any.
pub fn return_abandoned(queue: &Queue) -> Result<bool> {
    let is_due = |claimed: &Annotation| queue.claimants.is_abandoned(claimed) && Action::Release.applies_to(claimed);
    let abandoned = those_with(queue, Status::InProgress, is_due)?;
    for claimed in &abandoned {
        // Whoever wins this race has moved it on.
        queue.update(claimed, holding::abandoned(claimed)?)?;
    }
    Ok(!abandoned.is_empty())
}

/// Takes this release on every stalled claim. One that moves meanwhile is left alone.
pub fn release_stalled(queue: &Queue, release: &Step) -> Result<Vec<Transition>> {
    release.check()?;
    let claims = stalled(queue)?.into_iter().filter(|claimed| Action::Release.applies_to(claimed));
    let release = |claimed: Annotation| holding::take(queue, &claimed, release).transpose();
    claims.filter_map(release).map(|released| released.map(Transition::made)).collect()
}

/// Offers it to every agent again. On one that has not failed, it changes nothing.
pub fn retry(queue: &Queue, id: &AnnotationId, caller: &Caller) -> Result<Transition> {
    until_won(|| {
        let current = queue.get(id)?;
        if attempts::failure(&current).is_none() {
            return Ok(Some(Transition::replay(current, false)));
        }
        let mut next = current.next_revision();
        said::note_amendment(&mut next, Amendment::RETRY, caller.recorded_name(), now_ms());
        Ok(queue.update(&current, next)?.map(Transition::made))
    })
}

/// For a process that has withdrawn. Teammates' agents cannot see that it has ended, so it returns its claims itself.
pub fn leave(queue: &Queue) -> Result<()> {
    if queue.profile.is_shared && queue.claimants.has_claimed() {
        return_abandoned(queue)?;
    }
    Ok(())
}
