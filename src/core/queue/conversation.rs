//! The thread, and the evidence that goes with it: comparisons and images.

use serde_json::json;

use super::transition::Transition;
use super::until_won;
use crate::core::lifecycle::{Action, Caller, Step};
use crate::core::record::extras::{Comparison, Image, ImageKind, MAX_IMAGES, MAX_REPLIES, Reply, StyleChange};
use crate::core::record::validate::{self, MAX_COMMENT, MAX_OPERATION_ID};
use crate::core::record::{Actor, Annotation, AnnotationId, Event, Rev, Status, now_ms};
use crate::core::store::Swap;
use crate::core::{Core, Error, Result};

#[derive(Clone, Debug)]
pub struct NewReply {
    pub caller: Caller,
    pub message: String,
    pub question: bool,
}

impl NewReply {
    fn check(&self) -> Result<()> {
        let texts = json!({ "message": self.message.trim(), "operationId": self.caller.operation_id });
        validate::check(&texts, "the reply", |reply| {
            reply.key("message").text(1, MAX_COMMENT);
            reply.optional("operationId").text(1, MAX_OPERATION_ID);
        })
    }

    /// The step that goes with the reply. Its refusal is the reply's too.
    fn action_on(&self, current: &Annotation) -> Option<Action> {
        let is_agent = self.caller.actor == Actor::Agent;
        if self.question {
            (current.status != Status::InProgress).then_some(Action::Acknowledge)
        } else if is_agent {
            (current.status == Status::Draft).then_some(Action::Acknowledge)
        } else {
            current.is_awaiting_answer().then_some(Action::Release)
        }
    }

    fn add_to(&self, current: &Annotation, now: u64) -> Result<Annotation> {
        if current.extras.thread.len() >= MAX_REPLIES {
            return Err(Error::invalid(format!("the thread is full, at {MAX_REPLIES} replies; make a new annotation")));
        }
        let mut next = match self.action_on(current) {
            Some(action) => {
                // The operation id belongs to the reply, and must not let a later step pass as a replay.
                let caller = Caller { operation_id: None, ..self.caller.clone() };
                let label = (action == Action::Release).then_some(Event::ANSWERED);
                Step { label, ..Step::new(action, caller) }.advance(current, now)?
            }
            None => current.next_revision(),
        };
        next.extras.thread.push(Reply {
            actor: self.caller.actor,
            actor_name: self.caller.recorded_name(),
            message: self.message.trim().to_owned(),
            question: self.question,
            timestamp: now,
            op_id: self.caller.operation_id.clone(),
            events: next.lifecycle.len(),
        });
        Ok(next)
    }
}

impl Core {
    /// A question claims a pending annotation. A person's answer puts it back in the queue.
    pub fn reply(&self, id: &AnnotationId, reply: &NewReply) -> Result<Transition> {
        reply.check()?;
        until_won(|| {
            let current = self.get(id)?;
            let is_repeat = |earlier: &&Reply| earlier.op_id.is_some() && earlier.op_id == reply.caller.operation_id;
            if let Some(earlier) = current.extras.thread.iter().find(is_repeat) {
                let superseded = earlier.events < current.lifecycle.len();
                return Ok(Some(Transition { annotation: current, replayed: true, superseded }));
            }
            Ok(self.update(&current, reply.add_to(&current, now_ms())?)?.map(Transition::made))
        })
    }

    /// Records what the last fix changed, unless it was measured before that fix or after the verdict.
    pub(super) fn compare(&self, id: &AnnotationId, seen: Rev, changes: &[StyleChange]) -> Result<Transition> {
        until_won(|| {
            let current = self.get(id)?;
            let is_due = current.status == Status::FixedUnverified && !current.was_fixed_after(seen);
            let comparison = current.last_fix_position().map(|fix| Comparison { fix, changes: changes.to_vec() });
            if !is_due || comparison == current.extras.comparison {
                return Ok(Some(Transition { annotation: current, replayed: true, superseded: !is_due }));
            }
            let mut next = current.next_revision();
            next.extras.comparison = comparison;
            Ok(self.update(&current, next)?.map(Transition::made))
        })
    }

    /// There is one picture from before and one from after, so a new one replaces the old.
    pub fn attach(&self, id: &AnnotationId, image_id: &str, kind: ImageKind, bytes: &[u8]) -> Result<Annotation> {
        let image = Image::describe(image_id, kind, bytes)?;
        until_won(|| {
            let current = self.get(id)?;
            if current.extras.images.iter().any(|attached| attached.id == image.id) {
                return Ok(Some(current));
            }
            let mut next = current.next_revision();
            next.extras.images.retain(|attached| kind == ImageKind::Reference || attached.kind != kind);
            next.extras.images.push(image.clone());
            if next.extras.images.len() > MAX_IMAGES {
                return Err(Error::invalid(format!("an annotation holds at most {MAX_IMAGES} images")));
            }
            let swaps = [Swap::Update { before: &current, after: &next }, Swap::Image { of: id, id: image_id, bytes }];
            Ok(self.commit(&swaps)?.map(|_| next.clone()))
        })
    }

    pub fn image(&self, of: &AnnotationId, image: &Image) -> Result<Vec<u8>> {
        self.store.image(of, &image.id)?.ok_or_else(|| Error::NotFound(of.to_string()))
    }
}
