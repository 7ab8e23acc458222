//! Work that someone has taken on.

use super::event::Event;
use super::extras::{Handover, Unknown};
use super::record::Annotation;
use super::said;
use super::status::Status;

pub const SILENCE_MS: u64 = 30 * 60 * 1000;

#[derive(Clone, Debug)]
pub struct Claim {
    /// The long-running process that holds it. All callers without one count as a single holder.
    pub server: Option<String>,
    pub is_an_agents: bool,
    /// The [`said::digest`] that its holder has read. Other clients' claims have none.
    heard: Option<String>,
    last_heard: u64,
}

impl Claim {
    /// Work in progress that waits for nobody's answer.
    pub fn on(annotation: &Annotation) -> Option<Self> {
        Self::standing(annotation).filter(|_| !annotation.is_awaiting_answer())
    }

    /// Also while a question is open.
    pub fn standing(annotation: &Annotation) -> Option<Self> {
        let event = annotation.lifecycle.last().filter(|_| annotation.status == Status::InProgress)?;
        let last_reply = annotation.extras.thread.last().map_or(0, |reply| reply.timestamp);
        let recorded = |key| event.text(key).map(str::to_owned);
        let (server, heard) = match handover_of(annotation, annotation.lifecycle.len() - 1) {
            Some(handover) => (handover.server.clone(), handover.heard.clone()),
            None => (recorded(Event::SERVER), recorded(Event::HEARD)),
        };
        Some(Self { server, is_an_agents: event.is_by_agent(), heard, last_heard: event.timestamp.max(last_reply) })
    }

    pub fn has_fallen_silent(&self, now: u64) -> bool {
        // A claim from the future would otherwise stay fresh for as long as the clock has jumped back.
        now.abs_diff(self.last_heard) >= SILENCE_MS
    }

    /// Whether a person has said something since its holder last read the annotation.
    pub fn has_unread(&self, annotation: &Annotation) -> bool {
        match &self.heard {
            Some(heard) => *heard != said::digest(annotation),
            None => self.is_an_agents && said::last_spoke_at(annotation) == annotation.lifecycle.len(),
        }
    }

    /// The record once this claim is with `server`, which has read all that was said.
    pub fn told(annotation: &Annotation, server: Option<String>) -> Annotation {
        let (events, heard) = (annotation.lifecycle.len(), Some(said::digest(annotation)));
        let mut next = annotation.next_revision();
        next.extras.handover = Some(Handover { events, server, heard, unknown: Unknown::new() });
        next
    }
}

/// The server that held the claim at this place in the history.
pub fn server_at(annotation: &Annotation, at: usize) -> Option<&str> {
    match handover_of(annotation, at) {
        Some(handover) => handover.server.as_deref(),
        None => annotation.lifecycle.get(at)?.text(Event::SERVER),
    }
}

fn handover_of(annotation: &Annotation, at: usize) -> Option<&Handover> {
    annotation.extras.handover.as_ref().filter(|handover| handover.events == at + 1)
}
