//! One claim of a worker: runs the command for as long as the claim is the worker's, and reports how it went.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::faults::outlast;
use super::job::{Interruption, Job, Outcome};
use super::keeper::Order;
use super::runs::Hold;
use crate::cli::render;
use crate::cli::terminal::note;
use crate::core::Workspace;
use crate::core::annotation::lifecycle::{Action, Caller, Step};
use crate::core::annotation::{Actor, Annotation, Event, EventKind};
use crate::core::base::{ErrorKind, Result};
use crate::core::queue::claimants::WORKER_VARIABLE;
use crate::core::queue::claims;

pub const NAME: &str = "watch --exec";
/// Every change in the store wakes every run, so each lets some gather before it reads its annotation.
const GATHER: Duration = Duration::from_millis(50);

pub struct Attempt {
    pub workspace: Arc<Workspace>,
    pub claimed: Annotation,
    pub stop: CancellationToken,
}

/// What an attempt says about the command.
pub enum Ending {
    Done,
    Failed { reason: String },
    CutShort,
    Unrecorded,
}

impl Attempt {
    /// Without a hold, the claim only goes back.
    pub async fn make(self, command: String, timeout: Option<Duration>, hold: Option<Hold>) -> Ending {
        let outcome = match hold {
            Some(hold) => self.run(command, timeout, hold).await,
            None => Outcome::Stopped,
        };
        let step = |action| Step::new(action, Caller::new(Actor::Agent, Some(NAME.to_owned()), None));
        let release =
            |label, reason: &str| Step { label: Some(label), reason: Some(reason.to_owned()), ..step(Action::Release) };
        let (step, ending) = match outcome {
            Outcome::Done { summary } => (Step { summary: Some(summary), ..step(Action::ClaimFix) }, Ending::Done),
            Outcome::Failed { reason } => (release(Event::FAILED, &reason), Ending::Failed { reason }),
            Outcome::Stopped => (release(Event::STOPPED, "the worker was stopped"), Ending::CutShort),
            Outcome::TakenAway => {
                note!("The command for {} was ended, since its claim is over.", render::short_id(&self.claimed.id));
                return Ending::CutShort;
            }
        };
        if !self.report(&step).await {
            return Ending::Unrecorded;
        }
        match ending {
            Ending::Done => self.own_release().await.map_or(Ending::Done, |reason| Ending::Failed { reason }),
            ending => ending,
        }
    }

    async fn run(&self, command: String, timeout: Option<Duration>, hold: Hold) -> Outcome {
        let claimed = self.claimed.clone();
        let ticket = match self.workspace.run(move |workspace| Ok(workspace.presenter.worker_ticket(&claimed))).await {
            Ok(ticket) => ticket,
            Err(error) => return Outcome::Failed { reason: format!("the ticket could not be made: {error}") },
        };
        if self.is_taken_away().await {
            return Outcome::TakenAway;
        }
        let worker = self.worker_id();
        let job = Job {
            order: Order { command, ticket, hold: hold.path.clone() },
            folder: self.workspace.project.work_tree(),
            variables: [("REMARQ_ANNOTATION_ID", self.claimed.id.as_str()), (WORKER_VARIABLE, &worker)],
        };
        match job.run(self.interruption(timeout)).await {
            // A shutdown signals the command too, and may reach it first.
            Outcome::Failed { .. } if self.stop.is_cancelled() => Outcome::Stopped,
            outcome => outcome,
        }
    }

    async fn interruption(&self, timeout: Option<Duration>) -> Interruption {
        let time_is_up = async {
            let Some(limit) = timeout else { return pending().await };
            sleep(limit).await;
            limit
        };
        let taken_away = async {
            let mut wakeups = self.workspace.queue.wakeups();
            while !self.is_taken_away().await {
                wakeups.next_burst(GATHER).await;
            }
        };
        tokio::select! {
            () = self.stop.cancelled() => Interruption::Stopped,
            () = taken_away => Interruption::TakenAway,
            limit = time_is_up => Interruption::TimedOut(limit),
        }
    }

    /// A store that cannot be read is no reason to end paid work.
    async fn is_taken_away(&self) -> bool {
        let current = match self.current().await {
            Ok(current) => current,
            Err(error) => return error.kind == ErrorKind::NotFound,
        };
        let Some(since) = current.lifecycle.strip_prefix(self.claimed.lifecycle.as_slice()) else { return true };
        // A person who approves of the command's own report has not asked it to stop.
        let is_approval = |at: usize, event: &Event| at > 0 && event.kind == EventKind::Verified;
        since.iter().enumerate().any(|(at, event)| !self.is_own(event) && !is_approval(at, event))
    }

    /// Why the command gave the annotation back, if it did.
    async fn own_release(&self) -> Option<String> {
        let current = self.current().await.ok()?;
        let since = current.lifecycle.get(self.claimed.lifecycle.len()..)?;
        let release = since.first().filter(|event| event.is_release() && self.is_own(event))?;
        let reason = release.reason.as_deref().unwrap_or_default();
        Some(format!("the command gave the annotation back\n{reason}").trim_end().to_owned())
    }

    /// Says whether the store has it. If not, the person gets it.
    async fn report(&self, step: &Step) -> bool {
        let what = format!("record the end of the run for {}", self.claimed.id);
        let end = || {
            let (claimed, step) = (self.claimed.clone(), step.clone());
            self.workspace.run(move |workspace| claims::end(&workspace.queue, &claimed, &step))
        };
        let Err(error) = outlast(&what, &self.stop, end).await else { return true };
        match &step.summary {
            Some(summary) => tracing::warn!(
                "cannot {what}: {error}\nThe command made a fix, which `remarq claim-fix {}` reports. It said:\n{summary}",
                self.claimed.id
            ),
            None => {
                tracing::warn!("cannot {what}: {error}\nIt ended so: {}", step.reason.as_deref().unwrap_or_default())
            }
        }
        false
    }

    async fn current(&self) -> Result<Annotation> {
        let id = self.claimed.id.clone();
        self.workspace.run(move |workspace| workspace.queue.get(&id)).await
    }

    fn is_own(&self, event: &Event) -> bool {
        event.text(Event::WORKER) == Some(&self.worker_id())
    }

    fn worker_id(&self) -> String {
        self.workspace.presence.own().map(|process| process.id).unwrap_or_default()
    }
}
