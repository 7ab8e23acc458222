//! Applies what a person did on a page.

use super::transition::{self, Transition};
use super::{Queue, apply, conversation, fixes, records, stuck, until_won};
use crate::core::annotation::lifecycle::Caller;
use crate::core::annotation::page_action::{Edit, PageAction};
use crate::core::annotation::{Annotation, AnnotationId, conflict, said};
use crate::core::base::{Result, now_ms};
use crate::core::source::edit::Refusal;
use crate::core::store::Swap;

pub struct Applied {
    /// Nothing when the annotation is gone.
    pub annotation: Option<Annotation>,
    pub replayed: bool,
}

impl From<Transition> for Applied {
    fn from(done: Transition) -> Self {
        Self { annotation: Some(done.annotation), replayed: done.replayed }
    }
}

/// `may_apply` says whether this page may have files edited.
pub fn act(queue: &Queue, id: &AnnotationId, action: PageAction, may_apply: Result<(), Refusal>) -> Result<Applied> {
    match action {
        PageAction::Create(new) => create(queue, &new),
        PageAction::Edit(change, caller) => edit(queue, id, &change, &caller),
        PageAction::Retry(caller) => stuck::retry(queue, id, &caller).map(Applied::from),
        PageAction::Delete => records::delete(queue, id, None).map(|_| Applied { annotation: None, replayed: false }),
        PageAction::Detach(image) => conversation::detach(queue, id, &image).map(Applied::from),
        PageAction::Reply(reply) => conversation::reply(queue, id, &reply).map(Applied::from),
        PageAction::Compare { seen, changes } => conversation::compare(queue, id, seen, &changes).map(Applied::from),
        PageAction::RejectAndUndo(step) => fixes::reject_and_undo(queue, id, &step).map(|(done, _)| done.into()),
        PageAction::Apply { caller, basis, draft } => match draft.map(|new| create(queue, &new)).transpose()? {
            Some(deleted @ Applied { annotation: None, .. }) => Ok(deleted),
            _ => apply::apply(queue, id, &caller, &basis, may_apply).map(Applied::from),
        },
        PageAction::Step(step) => transition::take(queue, id, &step).map(Applied::from),
    }
}

fn create(queue: &Queue, new: &Annotation) -> Result<Applied> {
    let operation_id = |annotation: &Annotation| annotation.lifecycle.first().and_then(|event| event.op_id.clone());
    until_won(|| match queue.store.get(&new.id)? {
        Some(current) if operation_id(&current) == operation_id(new) => {
            Ok(Some(Applied { annotation: Some(current), replayed: true }))
        }
        Some(current) => Err(conflict(Some(&current))),
        None if queue.store.was_deleted(&new.id)? => Ok(Some(Applied { annotation: None, replayed: true })),
        None => {
            let cursor = queue.commit(&[Swap::Create(new)])?;
            Ok(cursor.map(|_| Applied { annotation: Some(new.clone()), replayed: false }))
        }
    })
}

/// An edit leaves no event, so it is the text that tells a repeat from a conflict.
fn edit(queue: &Queue, id: &AnnotationId, edit: &Edit, caller: &Caller) -> Result<Applied> {
    until_won(|| {
        let current = queue.get(id)?;
        if current.comment == edit.comment && current.quality_check == edit.quality_check {
            return Ok(Some(Applied { annotation: Some(current), replayed: true }));
        }
        if current.comment != edit.previous && current.comment != edit.comment {
            return Err(conflict(Some(&current)));
        }
        let mut next = Annotation {
            comment: edit.comment.clone(),
            // A check of the old text says nothing about the new one.
            quality_check: edit.quality_check.clone(),
            ..current.next_revision()
        };
        said::note_edit(&mut next, &current.comment, caller.recorded_name(), now_ms());
        Ok(queue.update(&current, next)?.map(|next| Transition::made(next).into()))
    })
}
