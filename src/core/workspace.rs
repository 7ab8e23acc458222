//! Opens the rooms for one project, and closes them. It has no operations.

use std::sync::Arc;

use crate::core::base::{Result, blocking};
use crate::core::changes::Changes;
use crate::core::locate::Locator;
use crate::core::outputs::Outputs;
use crate::core::peers::{Pages, Presence, Role, Signal};
use crate::core::present::Presenter;
use crate::core::project::{Git, Project, sharing};
use crate::core::queue::Queue;
use crate::core::queue::claimants::Claimants;
use crate::core::store::{self, Choice, Opened, Store};

/// Making it touches no file; the store opens on first use.
pub struct Workspace {
    pub project: Project,
    pub git: Git,
    pub presence: Arc<Presence>,
    pub pages: Pages,
    pub locator: Arc<Locator>,
    pub changes: Arc<Changes>,
    pub queue: Arc<Queue>,
    pub claimants: Arc<Claimants>,
    pub presenter: Arc<Presenter>,
    /// For a store that has them.
    pub outputs: Option<Arc<Outputs>>,
    store: Arc<dyn Store>,
    signal: Arc<Signal>,
}

impl Workspace {
    pub fn open(project: Project) -> Result<Arc<Self>> {
        Self::open_on(project, Choice::Configured)
    }

    pub fn open_on(project: Project, choice: Choice) -> Result<Arc<Self>> {
        let signal = Arc::new(Signal::new(project.signal_file()));
        Ok(Self::assemble(store::open(&project, choice)?, project, signal))
    }

    /// Beside a shared store, this machine's own. It hears the same signals.
    pub fn unshared_beside(&self) -> Option<Arc<Self>> {
        let open = || Self::assemble(store::open_local(&self.project), self.project.clone(), Arc::clone(&self.signal));
        self.queue.profile().is_shared.then(open)
    }

    fn assemble(Opened { store, mirror }: Opened, project: Project, signal: Arc<Signal>) -> Arc<Self> {
        let locator = Arc::new(Locator::new(&project));
        let changes = Arc::new(Changes::new(&project));
        let profile = store.profile();
        let presence = Arc::new(Presence::new(&project, profile.name, profile.is_shared, Arc::clone(&signal)));
        let pages = Pages::new(&project, Arc::clone(&presence), Arc::clone(&signal));
        let claimants = Arc::new(Claimants::new(Arc::clone(&presence)));
        let queue = Queue::new(
            Arc::clone(&store),
            Arc::clone(&signal),
            Arc::clone(&locator),
            Arc::clone(&changes),
            Arc::clone(&claimants),
        );
        let queue = Arc::new(queue);
        let presenter = Arc::new(Presenter::new(Arc::clone(&locator), Arc::clone(&changes), Arc::clone(&claimants)));
        let outputs = mirror.map(|mirror| Arc::new(Outputs::new(project.clone(), mirror, Arc::clone(&presenter))));
        let git = Git::at(project.root());
        Arc::new(Self {
            project,
            git,
            presence,
            pages,
            locator,
            changes,
            queue,
            claimants,
            presenter,
            outputs,
            store,
            signal,
        })
    }

    /// Takes up the duties of a long-running process: being seen, hearing other writers, and keeping the outputs
    /// current. A store that cannot open is reported and tried again, so the process outlives the fault.
    pub fn stay_running(&self, role: Role) {
        if let Err(error) = self.presence.announce(role).and_then(|()| self.signal.listen()) {
            tracing::warn!("{error}");
        }
        // A system that only reads the store makes no claims, so it needs no snapshot.
        let may_claim = || self.queue.profile().is_shared || sharing::refusal(&self.project).is_none();
        if matches!(role, Role::ServeMcp | Role::Watch) && may_claim() {
            let changes = Arc::clone(&self.changes);
            std::thread::spawn(move || changes.prepare());
        }
        if let Some(outputs) = &self.outputs {
            tokio::spawn(Arc::clone(outputs).keep_current(self.signal.subscribe()));
        }
    }

    /// Lends the rooms to work that may block.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let workspace = Arc::clone(self);
        blocking::run(move || work(&workspace)).await
    }

    /// Leaves the outputs current and the database in one file.
    pub fn close(&self) {
        self.presence.withdraw();
        if let Some(Err(error)) = self.outputs.as_deref().map(Outputs::finish) {
            tracing::warn!("{error}");
        }
        self.locator.close();
        self.store.close();
    }
}
