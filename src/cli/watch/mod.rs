mod attempt;
mod faults;
mod feed;
mod intake;
mod job;
pub mod keeper;
mod runs;
mod transcript;
mod worker;

use std::num::NonZeroUsize;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::options::{Global, Output};
use super::spool::Stream;
use super::terminal::{note, say_json};
use super::{list, running};
use crate::core::Workspace;
use crate::core::base::platform;
use crate::core::peers::Role;
use crate::core::queue::waiting;
use crate::http::endpoint;
use feed::Feed;
use worker::Worker;

/// Follow changes live, wait for work, or run a command for each annotation
///
/// With --exec, each pending annotation is claimed and CMD runs through the shell in the project folder, with no
/// terminal, the ticket on standard input and the id in REMARQ_ANNOTATION_ID. Exit 0 reports a fix, with the end of
/// CMD's output as its summary. Any other exit marks the annotation as failed until `remarq retry` or a reply, and
/// three failures in a row stop the worker. Dismissing or releasing an annotation ends its command.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq watch
  remarq watch --once --json
  remarq watch --exec 'claude -p --permission-mode acceptEdits' --jobs 2 --timeout 10m")]
pub struct Args {
    /// Wait until something is pending, print it and exit; with --exec, exit after one run, with 1 if it failed
    #[arg(long)]
    once: bool,
    /// Make this command a worker
    #[arg(long, value_name = "CMD", value_parser = parse_command)]
    exec: Option<String>,
    /// How many commands may run at once; fixes that are likely to edit one file take turns
    #[arg(long, value_name = "N", default_value = "1", requires = "exec")]
    jobs: NonZeroUsize,
    /// End a command as failed after this long, such as 90s, 10m or 2h; 0 for no limit
    #[arg(long, value_name = "TIME", default_value = "30m", requires = "exec", value_parser = parse_time)]
    timeout: Duration,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        global.with_workspace(|workspace| running::block_on(self.watch(workspace)))
    }

    async fn watch(&self, workspace: &Arc<Workspace>) -> anyhow::Result<()> {
        let stop = stop_on_signal()?;
        if self.once && self.exec.is_none() {
            // No feed, so it also works on a team's database that has no change log.
            take_up_duties(workspace).await;
            return self.wait_once(workspace, &stop).await;
        }
        let mut feed = Feed::start(workspace, self.output.json).await?;
        take_up_duties(workspace).await;
        let mut work = pin!(self.work(workspace, &stop));
        let worked = tokio::select! {
            worked = &mut work => worked,
            Err(error) = feed.follow() => {
                // A feed that ends, as at a closed pipe, stops the work the way Ctrl-C does.
                stop.cancel();
                return work.await.and(Err(error));
            }
        };
        worked.and(feed.finish(&stop).await)
    }

    async fn work(&self, workspace: &Arc<Workspace>, stop: &CancellationToken) -> anyhow::Result<()> {
        let Some(command) = self.exec.clone() else {
            note!("Watching for changes. Ctrl-C stops.");
            stop.cancelled().await;
            return Ok(());
        };
        let timeout = Some(self.timeout).filter(|limit| !limit.is_zero());
        let worker =
            Worker { workspace: Arc::clone(workspace), command, jobs: self.jobs, timeout, is_for_one_run: self.once };
        worker.run(stop).await
    }

    async fn wait_once(&self, workspace: &Arc<Workspace>, stop: &CancellationToken) -> anyhow::Result<()> {
        let Some(page) = waiting::for_pending(&workspace.queue, &workspace.presence, stop.cancelled()).await? else {
            return Ok(());
        };
        let list = workspace.presenter.briefs(&page);
        if self.output.json {
            say_json(&json!({ "annotations": list.annotations, "total": list.total, "timedOut": false }))?;
        } else {
            list::print(workspace, &list)?;
        }
        Ok(stop.run_until_cancelled(Stream::Results.delivered()).await.unwrap_or(Ok(()))?)
    }
}

fn stop_on_signal() -> std::io::Result<CancellationToken> {
    let (signal, stop) = (platform::stop_requested()?, CancellationToken::new());
    let on_signal = stop.clone();
    tokio::spawn(async move {
        signal.await;
        on_signal.cancel();
    });
    Ok(stop)
}

async fn take_up_duties(workspace: &Arc<Workspace>) {
    workspace.stay_running(Role::Watch);
    endpoint::host_or_stand_by(workspace).await;
}

/// An empty command, as an unset variable gives, would succeed, and report every annotation as fixed.
fn parse_command(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("the command is empty") } else { Ok(text.to_owned()) }
}

/// A bare number counts seconds.
fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let with_unit = if text.parse::<f64>().is_ok() { format!("{text}s") } else { text.to_lowercase() };
    let time = with_unit.parse::<jiff::SignedDuration>().ok().and_then(|time| Duration::try_from(time).ok());
    time.ok_or("give a time such as 90s, 10m or 2h")
}
