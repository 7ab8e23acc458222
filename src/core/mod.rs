//! The record, its rules and its stores. Every operation is written here once; front ends only translate.
//!
//! Nothing here prints. What a person should hear about goes through `tracing::warn!`.

pub mod board;
#[path = "annotation/claim.rs"]
pub mod claim;
pub mod cloud;
#[path = "project/config.rs"]
pub mod config;
#[path = "base/error.rs"]
mod error;
#[path = "base/files.rs"]
pub mod files;
#[path = "base/json.rs"]
pub mod json;
#[path = "annotation/lifecycle.rs"]
pub mod lifecycle;
#[path = "locate/locator.rs"]
pub mod locate;
#[path = "queue/mod.rs"]
pub mod operations;
#[path = "project/origin.rs"]
pub mod origin;
mod outputs;
#[path = "peers/pairing.rs"]
pub mod pairing;
#[path = "base/platform/unix.rs"]
pub mod platform;
#[path = "../setup/plugin_files.rs"]
pub mod plugin_files;
#[path = "peers/presence.rs"]
pub mod presence;
#[path = "project/layout.rs"]
pub mod project;
#[path = "present/prompts/mod.rs"]
pub mod prompts;
#[path = "annotation/record.rs"]
pub mod record;
#[path = "present/search_hints.rs"]
mod search_hints;
#[path = "peers/server_lock.rs"]
pub mod server_lock;
#[path = "peers/signal.rs"]
mod signal;
#[path = "store/boundary.rs"]
pub mod store;
#[path = "annotation/exchange.rs"]
pub mod store_file;
#[path = "present/ticket.rs"]
pub mod ticket;
#[path = "base/tls.rs"]
pub mod tls;
#[path = "present/presenter.rs"]
pub mod view;

use std::sync::{Arc, OnceLock};

use cloud::Settings;
pub use error::{Error, Result};
use locate::Locator;
use outputs::Outputs;
use presence::{Presence, Role};
use project::Project;
use signal::Signal;
pub use signal::Wakeups;
use store::{SqliteStore, Store, SupabaseStore};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// One project's annotations. Making it touches no file; the store opens on first use.
pub struct Core {
    pub project: Project,
    pub presence: Presence,
    store: Arc<dyn Store>,
    /// The same store, when it is the team's.
    team: Option<Arc<SupabaseStore>>,
    outputs: Outputs,
    locator: Locator,
    signal: Arc<Signal>,
    user: OnceLock<Option<String>>,
}

impl Core {
    /// On the team's store if the project has settings for one, else on the local store.
    pub fn open(project: Project) -> Result<Arc<Self>> {
        let settings = Settings::of(&project)?;
        Ok(Self::open_with(project, settings))
    }

    /// Without settings, on the local store.
    pub fn open_with(project: Project, settings: Option<Settings>) -> Arc<Self> {
        let signal = Arc::new(Signal::new(project.signal_file()));
        Self::new(project, settings, signal)
    }

    /// In team mode, the local store as a second connection. It hears the same signals.
    pub fn local_beside(&self) -> Option<Arc<Self>> {
        self.team.as_ref().map(|_| Self::new(self.project.clone(), None, Arc::clone(&self.signal)))
    }

    fn new(project: Project, settings: Option<Settings>, signal: Arc<Signal>) -> Arc<Self> {
        let store_name = settings.as_ref().map_or_else(|| project.database(), |team| team.store_name().into());
        let team = settings.map(|settings| Arc::new(SupabaseStore::new(settings)));
        Arc::new(Self {
            presence: Presence::new(&project, store_name, Arc::clone(&signal)),
            store: match team.clone() {
                Some(team) => team,
                None => Arc::new(SqliteStore::new(project.clone())),
            },
            outputs: Outputs::new(project.clone()),
            team,
            locator: Locator::new(&project),
            signal,
            project,
            user: OnceLock::new(),
        })
    }

    /// The team's store, in team mode.
    pub fn team(&self) -> Option<&SupabaseStore> {
        self.team.as_deref()
    }

    /// Takes up the duties of a long-running process: being seen, hearing other writers, and keeping the outputs
    /// current. A store that cannot open is reported and tried again, so the process outlives the fault.
    pub fn stay_running(self: &Arc<Self>, role: Role) {
        if let Err(error) = self.presence.announce(role).and_then(|()| self.signal.listen()) {
            tracing::warn!("{error}");
        }
        if self.team.is_none() {
            tokio::spawn(outputs::keep_current(Arc::clone(self)));
        }
    }

    /// Leaves the outputs current and the database in one file.
    pub fn close(&self) {
        self.presence.withdraw();
        if self.team.is_none()
            && let Err(error) = self.outputs.finish(self)
        {
            tracing::warn!("{error}");
        }
        self.locator.close();
        self.store.close();
    }

    /// Runs an operation where it may block, since a write waits for the disk and for other writers.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        operation: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let core = Arc::clone(self);
        tokio::task::spawn_blocking(move || operation(&core))
            .await
            .map_err(|error| Error::Storage(format!("the operation did not finish: {error}")))?
    }

    /// Git's `user.name`, which is who a person is unless they say otherwise.
    pub fn user_name(&self) -> Option<&str> {
        self.user.get_or_init(|| self.project.git(&["config", "user.name"]).filter(|name| !name.is_empty())).as_deref()
    }

    /// Brings `tasks/` and the JSON file up to date, whatever was done to them. Team mode leaves them alone.
    pub fn repair_outputs(&self) -> Result<()> {
        if self.team.is_some() { Ok(()) } else { self.outputs.repair(self) }
    }

    pub fn wakeups(&self) -> Wakeups {
        self.signal.subscribe()
    }
}

#[cfg(test)]
pub(crate) mod fuzz;
#[cfg(test)]
pub(crate) mod testing;
