//! The processes that hold claims: which are still there, and what this one has read.

use std::collections::HashMap;
use std::env;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::core::annotation::claim::Claim;
use crate::core::annotation::lifecycle::{Action, Caller};
use crate::core::annotation::{Actor, Annotation, AnnotationId, attempts, said};
use crate::core::base::now_ms;
use crate::core::peers::Presence;

/// A worker sets it for its command, to the worker's id.
pub const WORKER_VARIABLE: &str = "REMARQ_WORKER";

pub struct Claimants {
    presence: Arc<Presence>,
    /// The [`said::digest`] of each annotation that this process has shown its agent in full.
    read: Mutex<HashMap<AnnotationId, String>>,
    last_claimed: Mutex<Option<AnnotationId>>,
}

impl Claimants {
    pub fn new(presence: Arc<Presence>) -> Self {
        Self { presence, read: Mutex::default(), last_claimed: Mutex::default() }
    }

    /// A caller whose claims belong to this process, if that is a long-running one.
    pub fn own(&self, actor: Actor, name: Option<String>, operation_id: Option<String>) -> Caller {
        let server = self.presence.own().map(|process| process.id);
        Caller { server, worker: env::var(WORKER_VARIABLE).ok(), ..Caller::new(actor, name, operation_id) }
    }

    pub fn has_ended(&self, server: &str) -> bool {
        self.presence.can_see(server) && !self.presence.is_running(server)
    }

    pub fn running(&self) -> Vec<String> {
        self.presence.processes().into_iter().map(|process| process.id).collect()
    }

    pub fn has_stalled(&self, claim: &Claim) -> bool {
        claim.has_fallen_silent(now_ms()) || claim.server.as_deref().is_some_and(|server| self.has_ended(server))
    }

    pub fn is_stalled(&self, annotation: &Annotation) -> bool {
        Claim::on(annotation).is_some_and(|claim| self.has_stalled(&claim))
    }

    /// Silence counts only where the holder cannot be seen. A person's own claim is theirs to give back.
    pub fn is_abandoned(&self, annotation: &Annotation) -> bool {
        Claim::on(annotation).is_some_and(|claim| match claim.server.as_deref() {
            Some(server) if self.presence.can_see(server) => !self.presence.is_running(server),
            _ => claim.is_an_agents && claim.has_fallen_silent(now_ms()),
        })
    }

    pub fn note_read(&self, annotation: &Annotation) {
        self.read.lock().insert(annotation.id.clone(), said::digest(annotation));
    }

    pub fn has_read(&self, annotation: &Annotation) -> bool {
        self.read.lock().get(&annotation.id).is_some_and(|read| *read == said::digest(annotation))
    }

    pub fn note_claimed(&self, id: &AnnotationId) {
        *self.last_claimed.lock() = Some(id.clone());
    }

    pub fn has_claimed(&self) -> bool {
        self.last_claimed.lock().is_some()
    }

    /// Takes a pending annotation, and this process's id if it asks for itself.
    pub fn is_offered(&self, annotation: &Annotation, server: Option<&str>) -> bool {
        let has_moved_on = self.last_claimed.lock().as_ref().is_some_and(|last| *last != annotation.id);
        Action::Acknowledge.applies_to(annotation) && attempts::is_offered_to(annotation, server, has_moved_on)
    }
}
