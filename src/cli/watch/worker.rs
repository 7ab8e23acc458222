//! `watch --exec`: keeps its places filled with runs, until it is stopped or the command keeps failing.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use anyhow::bail;
use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::attempt::{Attempt, Ending};
use super::intake::Intake;
use crate::cli::terminal::note;
use crate::core::Workspace;
use crate::core::base::{Result, text};
use crate::core::queue::stuck;

/// So many failures in a row speak of the command, not of the annotations.
const MAX_FAILURES: usize = 3;

pub struct Worker {
    pub workspace: Arc<Workspace>,
    pub command: String,
    pub jobs: NonZeroUsize,
    pub timeout: Option<Duration>,
    pub is_for_one_run: bool,
}

#[derive(Default)]
struct Tally {
    failures_in_a_row: usize,
    /// The failure after which nothing more is taken.
    fatal: Option<String>,
    unrecorded: usize,
}

impl Worker {
    /// Returns when none of its commands is left.
    pub async fn run(self, stop: &CancellationToken) -> anyhow::Result<()> {
        note!("Running the command for each pending annotation. Ctrl-C gives unfinished ones back.");
        if let Some(failed) = self.failed_ones().await {
            note!("{failed}");
        }
        let tally = Arc::default();
        self.dispatch(&tally, stop).await?;

        let Tally { fatal, unrecorded, .. } = std::mem::take(&mut *tally.lock());
        if unrecorded > 0 {
            bail!("the end of {} could not be recorded; see the warning above", text::count(unrecorded, "run"));
        }
        let Some(reason) = fatal else { return Ok(()) };
        let failed = self.failed_ones().await.map(|failed| format!("\n{failed}")).unwrap_or_default();
        if self.is_for_one_run {
            bail!("{reason}{failed}");
        }
        bail!("the worker stopped after {MAX_FAILURES} failures in a row. The last: {reason}{failed}")
    }

    async fn dispatch(&self, tally: &Arc<Mutex<Tally>>, stop: &CancellationToken) -> Result<()> {
        // Closing takes no more work, and lets what runs finish.
        let closing = stop.child_token();
        let intake = Intake { workspace: &self.workspace, closing: &closing, outlasts_faults: !self.is_for_one_run };
        let places = Arc::new(Semaphore::new(self.jobs.get().min(Semaphore::MAX_PERMITS)));
        let max_failures = if self.is_for_one_run { 1 } else { MAX_FAILURES };
        let mut running = JoinSet::new();
        let result = loop {
            let Some(Ok(place)) = closing.run_until_cancelled(Arc::clone(&places).acquire_owned()).await else {
                break Ok(());
            };
            let (claimed, hold) = match intake.next().await {
                Ok(Some(next)) => next,
                ended => break ended.map(drop),
            };
            let attempt = Attempt { workspace: Arc::clone(&self.workspace), claimed, stop: stop.clone() };
            let (command, timeout) = (self.command.clone(), self.timeout);
            let (tally, closing) = (Arc::clone(tally), closing.clone());
            running.spawn(async move {
                let ending = attempt.make(command, timeout, hold).await;
                if tally.lock().is_over_after(ending, max_failures) {
                    closing.cancel();
                }
                drop(place);
            });
            if self.is_for_one_run {
                break Ok(());
            }
            while running.try_join_next().is_some() {}
        };
        running.join_all().await;
        result
    }

    async fn failed_ones(&self) -> Option<String> {
        let failed = self.workspace.run(|workspace| stuck::failed(&workspace.queue)).await.ok()?;
        match failed.len() {
            0 => None,
            1 => Some("1 annotation has failed. `remarq list` shows it, and `remarq retry` retries it.".to_owned()),
            count => Some(format!(
                "{count} annotations have failed. `remarq list` shows them, and `remarq retry` retries them."
            )),
        }
    }
}

impl Tally {
    fn is_over_after(&mut self, ending: Ending, max_failures: usize) -> bool {
        match ending {
            Ending::Done => self.failures_in_a_row = 0,
            Ending::Failed { reason } => {
                self.failures_in_a_row += 1;
                if self.failures_in_a_row >= max_failures {
                    self.fatal = Some(reason);
                }
            }
            Ending::Unrecorded => self.unrecorded += 1,
            Ending::CutShort => {}
        }
        self.fatal.is_some() || self.unrecorded >= max_failures
    }
}
