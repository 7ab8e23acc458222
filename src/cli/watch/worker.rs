//! `watch --exec`: claims an annotation, runs the command, and reports how it went.

use std::num::NonZeroUsize;
use std::pin::pin;
use std::sync::Arc;

use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::job::{self, Outcome};
use crate::core::Workspace;
use crate::core::annotation::lifecycle::{Action, Caller, Step};
use crate::core::annotation::{Actor, Annotation, Event};
use crate::core::base::{Result, random_hex};
use crate::core::queue::{claims, waiting};

const NAME: &str = "watch --exec";
const FAILED: &str = "failed";

pub struct Worker {
    pub workspace: Arc<Workspace>,
    pub command: String,
    pub jobs: NonZeroUsize,
    /// How many annotations to take in all.
    pub limit: Option<usize>,
}

impl Worker {
    /// Returns when no claim of its own is left.
    pub async fn run(self, stop: impl Future) -> Result<()> {
        let stopping = CancellationToken::new();
        let mut work = pin!(Arc::new(self).dispatch(stopping.clone()));
        tokio::select! {
            result = &mut work => return result,
            _ = stop => stopping.cancel(),
        }
        work.await
    }

    async fn dispatch(self: Arc<Self>, stopping: CancellationToken) -> Result<()> {
        let places = Arc::new(Semaphore::new(self.jobs.get().min(Semaphore::MAX_PERMITS)));
        let mut running = JoinSet::new();
        let mut result = Ok(());
        for _ in 0..self.limit.unwrap_or(usize::MAX) {
            let Some(Ok(place)) = stopping.run_until_cancelled(Arc::clone(&places).acquire_owned()).await else {
                break;
            };
            match self.claim(&stopping).await {
                Ok(Some(annotation)) => {
                    let (worker, stopping) = (Arc::clone(&self), stopping.clone());
                    running.spawn(async move {
                        if let Err(error) = worker.work_on(annotation, stopping).await {
                            tracing::warn!("{error}");
                        }
                        drop(place);
                    });
                }
                ended => {
                    result = ended.map(drop);
                    break;
                }
            }
            while running.try_join_next().is_some() {}
        }
        running.join_all().await;
        result
    }

    async fn claim(&self, stopping: &CancellationToken) -> Result<Option<Annotation>> {
        let caller = self.workspace.claimants.own(Actor::Agent, Some(NAME.to_owned()), Some(random_hex::<12>()?));
        let Workspace { queue, presence, .. } = &*self.workspace;
        waiting::for_claim(queue, presence, stopping.cancelled(), caller, |next| !has_just_failed(next)).await
    }

    async fn work_on(&self, claimed: Annotation, stopping: CancellationToken) -> Result<()> {
        let ticket = self.workspace.presenter.worker_ticket(&claimed);
        let outcome = job::run(&self.command, self.workspace.project.root(), &claimed.id, ticket, &stopping).await;
        let step = |action| Step::new(action, Caller::new(Actor::Agent, Some(NAME.to_owned()), None));
        let step = match outcome {
            Outcome::Done { summary } => Step { summary: Some(summary), ..step(Action::ClaimFix) },
            Outcome::Failed { reason } => Step { reason: Some(reason), label: Some(FAILED), ..step(Action::Release) },
            Outcome::Stopped => Step { reason: Some("the worker was stopped".into()), ..step(Action::Release) },
        };
        self.workspace.run(move |workspace| claims::end(&workspace.queue, &claimed, &step)).await
    }
}

/// Read from the record, so that other workers and the next start leave it alone too.
fn has_just_failed(annotation: &Annotation) -> bool {
    annotation
        .lifecycle
        .last()
        .is_some_and(|last| last.text(Event::LABEL) == Some(FAILED) && last.rev() == Some(annotation.rev))
}
