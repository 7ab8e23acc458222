//! The one poll of a process. Nothing runs in the background: a waiter asks, and gets the last answer if it is fresh.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::fault::Fault;
use crate::core::base::Result;
use crate::core::store::change::Pulse;

pub const POLL_INTERVAL: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Poll {
    /// Held during the request, so that waiters who come meanwhile share its answer.
    turn: Mutex<()>,
    latest: Mutex<Option<(Instant, Result<Pulse, Fault>)>>,
}

impl Poll {
    pub fn pulse(&self, ask: impl FnOnce() -> Result<Pulse, Fault>) -> Result<Pulse, Fault> {
        let _turn = self.turn.lock();
        let previous = self.latest.lock().clone();
        if let Some((_, fresh)) = previous.as_ref().filter(|(at, _)| at.elapsed() < POLL_INTERVAL) {
            return fresh.clone();
        }
        match ask() {
            Ok(pulse) => Ok(self.note(pulse)),
            Err(fault) => {
                if matches!((&fault, previous), (Fault::Unreachable { .. }, Some((_, Ok(_))))) {
                    tracing::warn!("{fault}. Still trying.");
                }
                *self.latest.lock() = Some((Instant::now(), Err(fault.clone())));
                Err(fault)
            }
        }
    }

    /// Any answer that tells the newest change is as good as a poll. Answers can overtake each other.
    pub fn note(&self, pulse: Pulse) -> Pulse {
        match &mut *self.latest.lock() {
            Some((at, Ok(known))) if known.cursor > pulse.cursor && at.elapsed() < POLL_INTERVAL => *known,
            latest => {
                *latest = Some((Instant::now(), Ok(pulse)));
                pulse
            }
        }
    }
}
