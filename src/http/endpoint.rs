//! The well-known port. Whichever long-running process holds `server.lock` serves it, and another takes over.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use super::listener::Listener;
use super::routes;
use super::site::{Mount, Site};
use crate::core::Workspace;
use crate::core::base::{Error, ErrorKind, Result};
use crate::core::peers::ServerLock;
use crate::core::project::owner::Owner;
use crate::core::project::{Config, DEFAULT_PORT};

const RETRY: Duration = Duration::from_secs(1);
/// An ending process lets go of its lock a moment before its port.
const HANDOVER: Duration = Duration::from_millis(100);

/// Starts serving and gives the port, or `None` when another process serves it.
pub async fn try_host(workspace: &Arc<Workspace>) -> Result<Option<u16>> {
    let config = Config::load_or_create(&workspace.project)?;
    let chosen = config.chosen_port()?;
    let Some(lock) = ServerLock::try_acquire(&workspace.project)? else { return Ok(None) };
    let previous = Owner::last(&workspace.project).map(|owner| owner.port);
    let ports =
        chosen.map_or_else(|| [DEFAULT_PORT].into_iter().chain(previous).chain([0]).collect(), |port| vec![port]);
    serve(workspace, lock, ports).await.map(Some)
}

/// Serves now if it can, and otherwise as soon as it can. A fault is reported and stops nothing else.
pub async fn host_or_stand_by(workspace: &Arc<Workspace>) {
    let fault = match try_host(workspace).await {
        Ok(Some(_)) => return,
        Ok(None) => None,
        Err(error) => Some(report(&error)),
    };
    tokio::spawn(stand_by(Arc::clone(workspace), fault));
}

async fn stand_by(workspace: Arc<Workspace>, mut fault: Option<String>) {
    loop {
        let attempt = match fault {
            Some(_) => {
                tokio::time::sleep(RETRY).await;
                try_host(&workspace).await
            }
            None => take_over(&workspace).await.map(Some),
        };
        fault = match attempt {
            Ok(Some(_)) => return,
            Ok(None) => None,
            Err(error) if fault == Some(error.to_string()) => fault,
            Err(error) => Some(report(&error)),
        };
    }
}

/// Open pages use the predecessor's port, so that one comes first.
async fn take_over(workspace: &Arc<Workspace>) -> Result<u16> {
    let (sender, receiver) = tokio::sync::oneshot::channel();
    let project = workspace.project.clone();
    // Not the runtime's pool, which would wait for this thread at exit.
    std::thread::spawn(move || sender.send(ServerLock::acquire(&project)).ok());
    let lock = receiver
        .await
        .map_err(|cause| Error::new(ErrorKind::System, format!("cannot wait for the lock: {cause}")))??;
    tokio::time::sleep(HANDOVER).await;

    let own = Config::load(&workspace.project)?.chosen_port()?.map_or(vec![DEFAULT_PORT, 0], |port| vec![port]);
    let previous = Owner::last(&workspace.project).map(|owner| owner.port);
    serve(workspace, lock, previous.into_iter().chain(own).collect()).await
}

async fn serve(workspace: &Arc<Workspace>, mut lock: ServerLock, ports: Vec<u16>) -> Result<u16> {
    let last = ports.last().copied().unwrap_or(0);
    let listener = Listener::bind(Ipv4Addr::LOCALHOST.into(), ports).await.map_err(|cause| {
        let hint =
            "Stop the program that holds it, or choose another with REMARQ_PORT or `port` in .remarq/config.json.";
        Error::new(ErrorKind::Port, format!("cannot listen on port {last}: {cause}")).with_hint(hint)
    })?;
    let port = listener.port;
    lock.record(port)?;
    workspace.presence.update(|process| process.port = Some(port));
    tracing::debug!("serving the endpoint on port {port}");
    let site = Site::new(Arc::clone(workspace), Mount::Endpoint { port });
    tokio::spawn(async move {
        let _held = lock;
        listener.serve(routes::router(&site, None)).await;
    });
    Ok(port)
}

fn report(error: &Error) -> String {
    tracing::warn!("the endpoint is not running: {error}");
    error.to_string()
}
