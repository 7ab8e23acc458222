//! `release` and `retry`, for one annotation or for all that are stuck.

use serde_json::json;

use super::options::Global;
use super::step::{self, Acting};
use super::terminal::{note, say_json};
use crate::core::Workspace;
use crate::core::annotation::attempts;
use crate::core::annotation::lifecycle::{Action, Step};
use crate::core::base::Result;
use crate::core::queue::stuck;
use crate::core::queue::transition::{self, Transition};

#[derive(clap::Args)]
pub struct ReleaseArgs {
    /// The id, or a part of it that matches one annotation
    #[arg(required_unless_present = "stalled")]
    id: Option<String>,
    /// Every claim whose agent has ended or gone quiet
    #[arg(long, conflicts_with = "id")]
    stalled: bool,
    #[command(flatten)]
    acting: Acting,
    /// Why, for the history
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<String>,
}

impl ReleaseArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        global.with_workspace(|workspace| {
            let queue = &workspace.queue;
            let step = Step { reason: self.reason, ..Step::new(Action::Release, self.acting.caller(workspace)) };
            match &self.id {
                Some(id) => self.acting.report(workspace, &transition::take(queue, &queue.find(id)?.id, &step)?),
                None => {
                    report_all(workspace, &self.acting, &stuck::release_stalled(queue, &step)?, "No claim has stalled.")
                }
            }
        })
    }
}

/// Offer what agents could not do to them again
///
/// An annotation has failed when an agent gave it back, or a worker's command failed on it. A reply or an edit offers
/// it again too.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq retry
  remarq retry k3x9qa")]
pub struct RetryArgs {
    /// Only this annotation: its id, or a part of it
    id: Option<String>,
    #[command(flatten)]
    acting: Acting,
}

impl RetryArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        global.with_workspace(|workspace| {
            let (queue, caller) = (&workspace.queue, self.acting.caller(workspace));
            let (mut failed, if_none) = match &self.id {
                Some(id) => (vec![queue.find(id)?], "It has not failed, so there is nothing to retry."),
                None => (stuck::failed(queue)?, "Nothing has failed."),
            };
            failed.retain(|annotation| attempts::failure(annotation).is_some());
            let retried = failed.iter().map(|annotation| stuck::retry(queue, &annotation.id, &caller));
            report_all(workspace, &self.acting, &retried.collect::<Result<Vec<_>>>()?, if_none)
        })
    }
}

fn report_all(workspace: &Workspace, acting: &Acting, done: &[Transition], if_none: &str) -> anyhow::Result<()> {
    if acting.output.json {
        let ids: Vec<_> = done.iter().map(|done| &done.annotation.id).collect();
        return Ok(say_json(&json!({ "ok": true, "ids": ids }))?);
    }
    if done.is_empty() {
        note!("{if_none}");
    }
    done.iter().try_for_each(|done| step::print(workspace, done))
}
