//! The well-known port. Whichever long-running process holds `server.lock` serves it, and another takes over.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use super::listener::Listener;
use super::{Mount, Site};
use crate::core::config::{Config, DEFAULT_PORT};
use crate::core::server_lock::{self, ServerLock};
use crate::core::{Core, Error, Result};

const RETRY: Duration = Duration::from_secs(1);
/// An ending process lets go of its lock a moment before its port.
const HANDOVER: Duration = Duration::from_millis(100);

/// Starts serving and gives the port, or `None` when another process serves it.
pub async fn try_host(core: &Arc<Core>) -> Result<Option<u16>> {
    let config = Config::load_or_create(&core.project)?;
    let chosen = config.chosen_port()?;
    let Some(lock) = ServerLock::try_acquire(&core.project)? else { return Ok(None) };
    let previous = server_lock::last_owner(&core.project).map(|owner| owner.port);
    let ports =
        chosen.map_or_else(|| [DEFAULT_PORT].into_iter().chain(previous).chain([0]).collect(), |port| vec![port]);
    serve(core, lock, ports).await.map(Some)
}

/// Serves now if it can, and otherwise as soon as it can. A fault is reported and stops nothing else.
pub async fn host_or_stand_by(core: &Arc<Core>) {
    let fault = match try_host(core).await {
        Ok(Some(_)) => return,
        Ok(None) => None,
        Err(error) => Some(report(&error)),
    };
    tokio::spawn(stand_by(Arc::clone(core), fault));
}

async fn stand_by(core: Arc<Core>, mut fault: Option<String>) {
    loop {
        let attempt = match fault {
            Some(_) => {
                tokio::time::sleep(RETRY).await;
                try_host(&core).await
            }
            None => take_over(&core).await.map(Some),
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
async fn take_over(core: &Arc<Core>) -> Result<u16> {
    let (sender, receiver) = tokio::sync::oneshot::channel();
    let project = core.project.clone();
    // Not the runtime's pool, which would wait for this thread at exit.
    std::thread::spawn(move || sender.send(ServerLock::acquire(&project)).ok());
    let lock = receiver.await.map_err(|cause| Error::Storage(format!("cannot wait for the lock: {cause}")))??;
    tokio::time::sleep(HANDOVER).await;

    let own = Config::load(&core.project)?.chosen_port()?.map_or(vec![DEFAULT_PORT, 0], |port| vec![port]);
    let previous = server_lock::last_owner(&core.project).map(|owner| owner.port);
    serve(core, lock, previous.into_iter().chain(own).collect()).await
}

async fn serve(core: &Arc<Core>, mut lock: ServerLock, ports: Vec<u16>) -> Result<u16> {
    let last = ports.last().copied().unwrap_or(0);
    let listener = Listener::bind(Ipv4Addr::LOCALHOST.into(), ports).await.map_err(|cause| {
        Error::Storage(format!(
            "cannot listen on port {last}: {cause}. Stop the program that holds it, or choose another with REMARQ_PORT \
             or `port` in .remarq/config.json."
        ))
    })?;
    let port = listener.port;
    lock.record(port)?;
    core.presence.update(|process| process.port = Some(port));
    tracing::debug!("serving the endpoint on port {port}");
    let site = Site::new(Arc::clone(core), Mount::Endpoint { port });
    tokio::spawn(async move {
        let _held = lock;
        listener.serve(site.router(None)).await;
    });
    Ok(port)
}

fn report(error: &Error) -> String {
    tracing::warn!("the endpoint is not running: {error}");
    error.to_string()
}
