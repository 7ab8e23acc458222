mod feed;
mod job;
mod worker;

use std::num::NonZeroUsize;
use std::sync::Arc;

use serde_json::json;

use super::options::{Global, Output};
use super::terminal::{note, say_json};
use super::{list, running};
use crate::core::Workspace;
use crate::core::base::platform;
use crate::core::peers::Role;
use crate::core::queue::waiting;
use crate::http::endpoint;

/// Follow changes live, wait for work, or run a command for each annotation
///
/// With --exec, each pending annotation is claimed and CMD runs through the shell in the project folder, with the
/// ticket on standard input and the id in REMARQ_ANNOTATION_ID. Exit 0 reports a fix, with the end of CMD's output as
/// its summary. Any other exit gives the annotation back, and it is not tried again until someone changes it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq watch
  remarq watch --once --json
  remarq watch --exec 'claude -p --permission-mode acceptEdits' --jobs 2")]
pub struct Args {
    /// Wait until something is pending, print it and exit; with --exec, exit after one run
    #[arg(long)]
    once: bool,
    /// Make this command a worker
    #[arg(long, value_name = "CMD")]
    exec: Option<String>,
    /// How many commands may run at once
    #[arg(long, value_name = "N", default_value = "1", requires = "exec")]
    jobs: NonZeroUsize,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        global.with_workspace(|workspace| running::block_on(self.watch(workspace)))
    }

    async fn watch(&self, workspace: &Arc<Workspace>) -> anyhow::Result<()> {
        let stop = platform::stop_requested()?;
        if self.once && self.exec.is_none() {
            // No feed, so it also works on a team's database that has no change log.
            take_up_duties(workspace).await;
            return self.wait_once(workspace, stop).await;
        }
        let mut feed = feed::Feed::start(workspace, self.output.json).await?;
        take_up_duties(workspace).await;
        match &self.exec {
            Some(command) => {
                note!("Running the command for each pending annotation. Ctrl-C gives unfinished ones back.");
                let limit = if self.once { Some(1) } else { None };
                let worker = worker::Worker {
                    workspace: Arc::clone(workspace),
                    command: command.clone(),
                    jobs: self.jobs,
                    limit,
                };
                // A feed that ends, as at a closed pipe, stops the work the way Ctrl-C does.
                let mut followed = Ok(());
                worker.run(async { followed = feed.follow_until(stop).await }).await?;
                followed?;
                feed.catch_up().await
            }
            None => {
                note!("Watching for changes. Ctrl-C stops.");
                feed.follow_until(stop).await
            }
        }
    }

    async fn wait_once(&self, workspace: &Arc<Workspace>, stop: impl Future) -> anyhow::Result<()> {
        let Some(page) = waiting::for_pending(&workspace.queue, &workspace.presence, stop).await? else {
            return Ok(());
        };
        let list = workspace.presenter.briefs(&page);
        if self.output.json {
            return Ok(say_json(&json!({ "annotations": list.annotations, "total": list.total, "timedOut": false }))?);
        }
        list::print(workspace, &list)
    }
}

async fn take_up_duties(workspace: &Arc<Workspace>) {
    workspace.stay_running(Role::Watch);
    endpoint::host_or_stand_by(workspace).await;
}
