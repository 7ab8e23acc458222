//! The thread, and the evidence that goes with it: comparisons and images.

use super::transition::Transition;
use super::{Queue, holding, until_won};
use crate::core::annotation::extras::{
    Amendment, Comparison, Image, ImageKind, MAX_IMAGES, MAX_REMOVED_IMAGES, Reply, StyleChange,
};
use crate::core::annotation::lifecycle::Action;
use crate::core::annotation::reply::NewReply;
use crate::core::annotation::{Actor, Annotation, AnnotationId, Rev, Status, said};
use crate::core::base::{Error, ErrorKind, Result, now_ms};
use crate::core::store::Swap;

/// A question claims a pending annotation. A person's answer puts it back in the queue.
pub fn reply(queue: &Queue, id: &AnnotationId, reply: &NewReply) -> Result<Transition> {
    reply.check()?;
    until_won(|| {
        let current = queue.get(id)?;
        let is_repeat = |earlier: &&Reply| earlier.op_id.is_some() && earlier.op_id == reply.caller.operation_id;
        if let Some(earlier) = current.extras.thread.iter().find(is_repeat) {
            let superseded = earlier.events < current.lifecycle.len();
            return Ok(Some(Transition::replay(current, superseded)));
        }
        // It would leave the holder's work waiting for an answer that is not theirs.
        if reply.question
            && reply.caller.actor == Actor::Agent
            && current.status == Status::InProgress
            && let Some(obstacle) = holding::obstacle(queue, &current, &reply.caller, Action::Release)
        {
            return Err(Action::Acknowledge.refused(obstacle, &current));
        }
        Ok(queue.update(&current, reply.add_to(&current, now_ms())?)?.map(Transition::made))
    })
}

/// Records what the last fix changed, unless it was measured before that fix or after the verdict.
pub fn compare(queue: &Queue, id: &AnnotationId, seen: Rev, changes: &[StyleChange]) -> Result<Transition> {
    until_won(|| {
        let current = queue.get(id)?;
        let is_due = current.status == Status::FixedUnverified && !current.was_fixed_after(seen);
        let is_new = current.comparison().is_none_or(|known| known.changes != changes);
        let Some(fix) = current.last_fix_position().filter(|_| is_due && is_new) else {
            return Ok(Some(Transition::replay(current, !is_due)));
        };
        let unknown = current.comparison().map(|known| known.unknown.clone()).unwrap_or_default();
        let mut next = current.next_revision();
        next.extras.comparison = Some(Comparison { fix, changes: changes.to_vec(), unknown });
        Ok(queue.update(&current, next)?.map(Transition::made))
    })
}

/// There is one picture from before and one from after, so a new one replaces the old.
pub fn attach(queue: &Queue, id: &AnnotationId, image_id: &str, kind: ImageKind, bytes: &[u8]) -> Result<Annotation> {
    let image = Image::describe(image_id, kind, bytes)?;
    until_won(|| {
        let current = queue.get(id)?;
        if current.extras.images.iter().any(|attached| attached.id == image.id) {
            return Ok(Some(current));
        }
        let mut next = current.next_revision();
        next.extras.images.retain(|attached| kind == ImageKind::Reference || attached.kind != kind);
        next.extras.images.push(image.clone());
        if kind == ImageKind::Reference {
            said::note_amendment(&mut next, Amendment::IMAGE, None, now_ms());
        }
        if next.extras.images.len() > MAX_IMAGES {
            return Err(Error::invalid(format!("an annotation holds at most {MAX_IMAGES} images")));
        }
        let swaps = [Swap::Update { before: &current, after: &next }, Swap::Image { of: id, id: image_id, bytes }];
        Ok(queue.commit(&swaps)?.map(|_| next.clone()))
    })
}

/// Only from a draft: once it is submitted, an agent may have acted on the image.
pub fn detach(queue: &Queue, id: &AnnotationId, image_id: &str) -> Result<Transition> {
    until_won(|| {
        let current = queue.get(id)?;
        if current.extras.images.iter().all(|image| image.id != image_id) {
            return Ok(Some(Transition::replay(current, false)));
        }
        if current.status != Status::Draft {
            let problem = format!("cannot detach {id}: it is {}, not draft", current.status);
            return Err(Error::new(ErrorKind::WrongStatus, problem));
        }
        let mut next = current.next_revision();
        next.extras.images.retain(|image| image.id != image_id);
        if next.extras.removed_images.len() < MAX_REMOVED_IMAGES {
            next.extras.removed_images.push(image_id.to_owned());
        }
        Ok(queue.update(&current, next)?.map(Transition::made))
    })
}
