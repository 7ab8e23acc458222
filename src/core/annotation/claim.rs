//! Work that someone has taken on.

use super::event::Event;
use super::record::Annotation;
use super::status::Status;

pub const SILENCE_MS: u64 = 30 * 60 * 1000;

/// Work in progress that waits for nobody's answer.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The long-running process that made it.
    pub server: Option<String>,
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

    pub fn has_fallen_silent(&self, now: u64) -> bool {
        // A claim from the future would otherwise stay fresh for as long as the clock has jumped back.
        now.abs_diff(self.last_heard) >= SILENCE_MS
    }
}
