//! A reply on its way into a thread, and the step that goes with it.

use serde_json::json;

use super::event::{Actor, Event};
use super::extras::{MAX_REPLIES, Reply, Unknown};
use super::lifecycle::{Action, Caller, Obstacle, Step};
use super::limits::{MAX_COMMENT, MAX_OPERATION_ID};
use super::record::Annotation;
use super::status::Status;
use crate::core::base::{Error, Result, check};

#[derive(Clone, Debug)]
pub struct NewReply {
    pub caller: Caller,
    pub message: String,
    pub question: bool,
}

impl NewReply {
    pub fn check(&self) -> Result<()> {
        let texts = json!({ "message": self.message.trim(), "operationId": self.caller.operation_id });
        check::object(&texts, "the reply", |reply| {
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

    pub fn add_to(&self, current: &Annotation, now: u64) -> Result<Annotation> {
        let action = self.action_on(current);
        let is_answer = action == Some(Action::Release);
        if current.extras.thread.len() >= MAX_REPLIES + usize::from(is_answer) {
            return Err(Error::invalid(format!("the thread is full, at {MAX_REPLIES} replies"))
                .with_hint("make a new annotation"));
        }
        let mut next = match action {
            Some(action) => {
                // The operation id belongs to the reply, and must not let a later step pass as a replay.
                let caller = Caller { operation_id: None, ..self.caller.clone() };
                let label = is_answer.then_some(Event::ANSWERED);
                Step { label, ..Step::new(action, caller) }.advance(current, now)?
            }
            None => current.next_revision(),
        };
        // An answer is a step, so a question needs room for one.
        if self.question && !Action::Release.applies_to(&next) {
            return Err(Action::Acknowledge.refused(Obstacle::HistoryFull, current));
        }
        next.extras.thread.push(Reply {
            actor: self.caller.actor,
            actor_name: self.caller.recorded_name(),
            message: self.message.trim().to_owned(),
            question: self.question,
            timestamp: now,
            op_id: self.caller.operation_id.clone(),
            events: next.lifecycle.len(),
            unknown: Unknown::new(),
        });
        Ok(next)
    }
}
