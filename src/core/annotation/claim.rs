//! Whether the work on a claimed annotation has stalled.

use super::Core;
use super::lifecycle::Caller;
use super::record::{Actor, Annotation, Event, Status, now_ms};

pub(super) const SILENCE_MS: u64 = 30 * 60 * 1000;

/// Work in progress that waits for nobody's answer.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The long-running process that made it.
    server: Option<String>,
    last_heard: u64,
}

impl Claim {
    pub fn on(annotation: &Annotation) -> Option<Self> {
        let event = annotation.lifecycle.last()?;
        let last_reply = annotation.extras.thread.last().map_or(0, |reply| reply.timestamp);
        (annotation.status == Status::InProgress && !annotation.is_awaiting_answer()).then(|| Self {
            server: event.text(Event::SERVER).map(str::to_owned),
            last_heard: event.timestamp.max(last_reply),
        })
    }
}

impl Core {
    /// A caller whose claims stall when this process ends.
    pub fn own_caller(&self, actor: Actor, name: Option<String>, operation_id: Option<String>) -> Caller {
        Caller { server: self.presence.own().map(|process| process.id), ..Caller::new(actor, name, operation_id) }
    }

    pub fn has_stalled(&self, claim: &Claim) -> bool {
        // A team's claims come from other machines too, whose processes cannot be seen from here.
        let server = claim.server.as_ref().filter(|_| self.team.is_none());
        // A claim from the future would otherwise stay fresh for as long as the clock has jumped back.
        now_ms().abs_diff(claim.last_heard) >= SILENCE_MS
            || server.is_some_and(|server| !self.presence.is_running(server))
    }

    pub fn is_stalled(&self, annotation: &Annotation) -> bool {
        Claim::on(annotation).is_some_and(|claim| self.has_stalled(&claim))
    }
}
