//! Claiming the next annotation that can run beside the commands that are running.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::attempt::NAME;
use super::faults::outlast;
use super::runs::{self, Hold, Run};
use crate::core::Workspace;
use crate::core::annotation::lifecycle::Caller;
use crate::core::annotation::{Actor, Annotation, AnnotationId, Event, attempts};
use crate::core::base::{Result, random_hex};
use crate::core::queue::waiting;

/// A run can end with no change in the store, so whoever waits for that looks this often.
const POLL: Duration = Duration::from_millis(200);

pub struct Intake<'a> {
    pub workspace: &'a Arc<Workspace>,
    pub closing: &'a CancellationToken,
    pub outlasts_faults: bool,
}

/// Decides which pending annotations to take, during one wait.
struct Sieve {
    workspace: Arc<Workspace>,
    closing: CancellationToken,
    /// Finding an annotation's files is too slow to repeat at every look.
    known: Mutex<HashMap<AnnotationId, Run>>,
    /// The annotations whose runs kept another waiting.
    in_the_way: Mutex<Vec<AnnotationId>>,
}

impl Intake<'_> {
    /// `None` once the worker is closing. A claim that crossed that comes without a hold.
    pub async fn next(&self) -> Result<Option<(Annotation, Option<Hold>)>> {
        let caller = self.workspace.claimants.own(Actor::Agent, Some(NAME.to_owned()), Some(random_hex::<12>()?));
        let claim = || self.claim(&caller);
        let claimed = if self.outlasts_faults {
            outlast("claim an annotation", self.closing, claim).await
        } else {
            claim().await
        };
        let Some(claimed) = claimed? else { return Ok(None) };
        let hold = outlast("start the command", self.closing, || self.hold(&claimed)).await;
        Ok(Some((claimed, hold.unwrap_or_default())))
    }

    async fn claim(&self, caller: &Caller) -> Result<Option<Annotation>> {
        let Workspace { queue, presence, .. } = &**self.workspace;
        let sieve = Arc::new(Sieve {
            workspace: Arc::clone(self.workspace),
            closing: self.closing.clone(),
            known: Mutex::default(),
            in_the_way: Mutex::default(),
        });
        while !self.closing.is_cancelled() {
            let look_again = self.closing.run_until_cancelled(sieve.way_clears());
            let shared = Arc::clone(&sieve);
            let wants = move |next: &Annotation| shared.lets_through(next);
            if let Some(claimed) = waiting::for_claim(queue, presence, look_again, caller.clone(), wants).await? {
                return Ok(Some(claimed));
            }
        }
        Ok(None)
    }

    /// It waits only when another worker began a run in the moment of the claim.
    async fn hold(&self, claimed: &Annotation) -> Result<Option<Hold>> {
        while !self.closing.is_cancelled() {
            let claimed = claimed.clone();
            let begin = move |it: &Workspace| runs::begin(&it.project.run_folder(), &run_of(it, &claimed));
            if let Some(hold) = self.workspace.run(begin).await? {
                return Ok(Some(hold));
            }
            sleep(POLL).await;
        }
        Ok(None)
    }
}

impl Sieve {
    fn lets_through(&self, next: &Annotation) -> bool {
        // Read from the record, so that other workers and the next start leave it alone too.
        let has_failed = attempts::failure(next).is_some_and(|release| release.label() == Some(Event::FAILED));
        if has_failed || self.closing.is_cancelled() {
            return false;
        }
        let mut known = self.known.lock();
        let excludes_it =
            |other: &Run| other.excludes(known.entry(next.id.clone()).or_insert_with(|| run_of(&self.workspace, next)));
        let Some(obstacle) = current_runs(&self.workspace).into_iter().find(excludes_it) else { return true };
        let mut in_the_way = self.in_the_way.lock();
        if !in_the_way.contains(&obstacle.id) {
            in_the_way.push(obstacle.id);
        }
        false
    }

    async fn way_clears(&self) {
        loop {
            sleep(POLL).await;
            let awaited = self.in_the_way.lock().clone();
            if awaited.is_empty() {
                continue;
            }
            let current = self.workspace.run(|workspace| Ok(current_runs(workspace))).await.unwrap_or_default();
            if !awaited.iter().all(|id| current.iter().any(|run| run.id == *id)) {
                return self.in_the_way.lock().clear();
            }
        }
    }
}

/// A fault here shows again when a run begins, and is reported there.
fn current_runs(workspace: &Workspace) -> Vec<Run> {
    runs::current(&workspace.project.run_folder()).unwrap_or_default()
}

fn run_of(workspace: &Workspace, annotation: &Annotation) -> Run {
    Run { id: annotation.id.clone(), files: workspace.presenter.footprint(annotation) }
}
