use std::ops::Not;

use serde::Serialize;
use serde_json::Value;

use super::{Queue, holding, until_won};
use crate::core::annotation::lifecycle::{Action, Step};
use crate::core::annotation::{Annotation, AnnotationId, Event, Rev, Status, conflict};
use crate::core::base::{Result, now_ms};

#[derive(Debug)]
pub struct Transition {
    /// The record as it is now, which after a replay may be well past the step.
    pub annotation: Annotation,
    pub replayed: bool,
    pub superseded: bool,
}

#[derive(Serialize)]
pub struct Receipt {
    ok: bool,
    status: Status,
    rev: Rev,
    #[serde(rename = "awaitingAnswer", skip_serializing_if = "Not::not")]
    awaiting_answer: bool,
    #[serde(skip_serializing_if = "Not::not")]
    replayed: bool,
    #[serde(skip_serializing_if = "Not::not")]
    superseded: bool,
    /// The counts of the fix that awaits its verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    changed: Option<Value>,
}

impl Transition {
    pub(super) fn made(annotation: Annotation) -> Self {
        Self { annotation, replayed: false, superseded: false }
    }

    pub(super) fn replay(annotation: Annotation, superseded: bool) -> Self {
        Self { annotation, replayed: true, superseded }
    }

    pub fn receipt(&self) -> Receipt {
        let Self { annotation: Annotation { status, rev, .. }, replayed, superseded } = *self;
        let changed = self.annotation.lifecycle.last().and_then(|last| last.extra.get(Event::CHANGED)).cloned();
        Receipt {
            changed,
            ok: true,
            status,
            rev,
            awaiting_answer: self.annotation.is_awaiting_answer(),
            replayed,
            superseded,
        }
    }
}

/// Of any number of racing callers, in any processes, one wins.
pub fn take(queue: &Queue, id: &AnnotationId, step: &Step) -> Result<Transition> {
    take_chosen(queue, id, |_| Ok(step.clone()))
}

/// Like [`take`], for a step that depends on the record. It is chosen again after a lost race.
pub fn take_chosen(
    queue: &Queue,
    id: &AnnotationId,
    choose: impl Fn(&Annotation) -> Result<Step>,
) -> Result<Transition> {
    until_won(|| {
        let current = queue.get(id)?;
        let step = choose(&current)?;
        step.check()?;
        let is_claim = step.action == Action::Acknowledge;
        let replays = |&at: &usize| !is_claim || holding::may_replay(queue, &current, at, &step.caller);
        let earlier = step.taken_at(&current).find(replays);
        if let Some(at) = earlier {
            let superseded = at + 1 < current.lifecycle.len();
            return Ok(Some(Transition::replay(current, superseded)));
        }
        Ok(holding::take(queue, &current, &step)?.map(Transition::made))
    })
}

/// Gives a dismissed annotation another dismissal. It is reopened in the same commit, so nobody sees it pending.
pub fn dismiss_anew(queue: &Queue, current: &Annotation, dismissal: &Step) -> Result<Annotation> {
    let reopened = Step::new(Action::Reopen, dismissal.caller.clone()).advance(current, now_ms())?;
    let next = Annotation { rev: current.rev + 1, ..dismissal.advance(&reopened, now_ms())? };
    match queue.update(current, next)? {
        Some(next) => Ok(next),
        None => Err(conflict(Some(&queue.get(&current.id)?))),
    }
}
