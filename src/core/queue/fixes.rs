//! Taking back what a fix did to the code.

use super::Queue;
use super::transition::{self, Transition};
use crate::core::annotation::AnnotationId;
use crate::core::annotation::lifecycle::Step;
use crate::core::base::{Result, now_ms};
use crate::core::changes::Undone;

/// A claim that a teammate ended would otherwise seem to run on, and keep its rivals in doubt.
pub fn catch_up(queue: &Queue) -> Result<()> {
    queue.changes.under_way().iter().try_for_each(|id| queue.changes.reconcile(id, queue.store.get(id)?.as_ref()))
}

/// The status does not move.
pub fn undo(queue: &Queue, id: &AnnotationId) -> Result<Undone> {
    catch_up(queue)?;
    queue.changes.undo(&queue.get(id)?)
}

/// Both or neither. The undo comes first, so that an agent that waits starts from the files without the fix.
pub fn reject_and_undo(queue: &Queue, id: &AnnotationId, rejection: &Step) -> Result<(Transition, Option<Undone>)> {
    rejection.check()?;
    let current = queue.get(id)?;
    let mut undone = None;
    if rejection.taken_at(&current).next().is_none() {
        rejection.advance(&current, now_ms())?;
        catch_up(queue)?;
        undone = Some(queue.changes.undo(&current)?);
    }
    Ok((transition::take(queue, id, rejection)?, undone))
}
