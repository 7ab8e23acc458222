//! Claims that were just handed to the client, in case its cancellation crosses the answer.
//!
//! A client drops the answer to a call that it has cancelled, so nobody would know of such a claim.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rmcp::model::RequestId;

use crate::core::Workspace;
use crate::core::annotation::lifecycle::{Action, Caller, Step};
use crate::core::annotation::{Annotation, Event};
use crate::core::base::Result;
use crate::core::queue::claims;

/// Some clients cancel every call of a turn when it is stopped, also those whose answers their agent is working on.
const CROSSING: Duration = Duration::from_secs(10);

pub struct HandedClaim {
    request: RequestId,
    at: Instant,
    claimed: Annotation,
    holder: Caller,
}

#[derive(Default)]
pub struct Handed(Mutex<VecDeque<HandedClaim>>);

impl Handed {
    pub fn note(&self, request: RequestId, claimed: Annotation, holder: Caller) {
        let mut recent = self.0.lock();
        while recent.pop_front_if(|oldest| oldest.at.elapsed() > CROSSING).is_some() {}
        recent.push_back(HandedClaim { request, at: Instant::now(), claimed, holder });
    }

    pub fn take(&self, request: &RequestId) -> Option<HandedClaim> {
        let mut recent = self.0.lock();
        let place = recent.iter().rposition(|claim| claim.request == *request)?;
        recent.remove(place).filter(|claim| claim.at.elapsed() <= CROSSING)
    }
}

impl HandedClaim {
    pub fn give_back(self, workspace: &Workspace) -> Result<()> {
        let step = Step { label: Some(Event::STOPPED), ..Step::new(Action::Release, self.holder) };
        claims::end(&workspace.queue, &self.claimed, &step)
    }
}
