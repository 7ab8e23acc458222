//! What the long-running commands share.

use std::sync::Arc;

use anyhow::Context;

use super::spool;
use crate::core::Workspace;
use crate::core::base::platform;
use crate::core::peers::Role;
use crate::core::project::Project;

/// One thread serves all connections; whatever blocks goes to the pool, and what is printed to the spool.
pub fn block_on<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    spool::start()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(32).build()?;
    let result = runtime.block_on(work);
    runtime.shutdown_background();
    result
}

/// Runs until the work ends or a signal asks to stop, which is success.
pub async fn until_stopped(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let stop = platform::stop_requested().context("cannot listen for signals")?;
    tokio::select! {
        result = work => result,
        () = stop => Ok(()),
    }
}

/// The whole life of a command that is one of the project's running processes.
pub fn run_as(
    role: Role,
    project: Project,
    work: impl AsyncFnOnce(&Arc<Workspace>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let workspace = Workspace::open(project)?;
    let result = block_on(until_stopped(async {
        workspace.stay_running(role);
        work(&workspace).await
    }));
    workspace.close();
    result
}
