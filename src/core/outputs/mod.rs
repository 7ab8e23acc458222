//! `annotations.json` and `tasks/`: copies of the local store for people and tools that read files.
//!
//! They are written off the write path, by one process at a time, from a cursor in the database. The cursor moves
//! last, so whatever a crash left undone is done again.

mod json_file;
mod quoted_files;
mod refresh;
mod tickets;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use self::refresh::Refresher;
use crate::core::annotation::AnnotationId;
use crate::core::base::{Result, blocking, lock};
use crate::core::peers::Wakeups;
use crate::core::present::Presenter;
use crate::core::project::{Project, owner};
use crate::core::store::{Cursor, Mirror};

/// Lets a burst of writes share one update, and keeps the update away from the call that caused it.
const GATHER: Duration = Duration::from_millis(50);
/// Rewriting the JSON file costs as much as the store is large, so it rests between updates.
const REST: Duration = Duration::from_millis(350);
const LARGE_STORE: usize = 10_000;
const LARGE_STORE_JSON_REST: Duration = Duration::from_secs(20);
/// How long old tickets are checked before new changes get their turn.
const CHECKING_TURN: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    /// The tickets of what changed since the cursor.
    Tickets,
    /// Also the JSON file.
    Changes,
    /// Also whatever was deleted, edited or left half-done.
    Everything,
}

/// What a running process does after a round.
enum Next {
    Wait,
    Rest,
    GoOn,
}

pub struct Outputs {
    project: Project,
    mirror: Arc<Mirror>,
    presenter: Arc<Presenter>,
    refresher: Mutex<Refresher>,
    /// Ahead of the database's cursor while the JSON file rests.
    tickets_written: AtomicU64,
    json_written_at: Mutex<Option<Instant>>,
}

impl Outputs {
    pub fn new(project: Project, mirror: Mirror, presenter: Arc<Presenter>) -> Self {
        let mirror = Arc::new(mirror);
        let refresher = Mutex::new(Refresher::new(&project, &mirror, &presenter));
        let (tickets_written, json_written_at) = Default::default();
        Self { project, mirror, presenter, refresher, tickets_written, json_written_at }
    }

    pub fn ticket_file(&self, id: &AnnotationId) -> PathBuf {
        tickets::path(&self.project, id)
    }

    /// Brings the files up to date, whatever was done to them.
    pub fn repair(&self) -> Result<()> {
        if !self.project.has_store() {
            return Ok(());
        }
        self.update(Scope::Everything)?;
        self.refresher.lock().check(None).map(drop)
    }

    pub fn repair_ticket(&self, id: &AnnotationId) -> Result<()> {
        self.refresher.lock().refresh(id)
    }

    /// The last update of a process. A store that does not open has no outputs to bring up to date.
    pub fn finish(&self) -> Result<()> {
        self.rescue()?;
        let result = if self.project.database().exists() { self.leave_current() } else { Ok(()) };
        self.mirror.close();
        result
    }

    fn leave_current(&self) -> Result<()> {
        if self.mirror.standing().is_ok_and(|standing| standing.written < standing.head) {
            self.update(Scope::Changes)?;
            while self.mirror.index_ahead()? {}
            self.mirror.trim_log()?;
        }
        let mut refresher = self.refresher.lock();
        if refresher.has_watched() { refresher.follow_edits(self.tickets_cursor()?) } else { Ok(()) }
    }

    /// Runs for the life of the process. A lasting fault is reported once.
    pub async fn keep_current(self: Arc<Self>, mut wakeups: Wakeups) {
        let mut is_first = true;
        let mut reported = None;
        loop {
            let outputs = Arc::clone(&self);
            match blocking::run(move || outputs.round(is_first)).await {
                Ok(next) => {
                    (is_first, reported) = (false, None);
                    match next {
                        Next::GoOn => continue,
                        Next::Rest => tokio::time::sleep(REST).await,
                        Next::Wait => {}
                    }
                }
                Err(error) => {
                    let message = Some(error.to_string());
                    let outputs = Arc::clone(&self);
                    if message != reported {
                        tracing::warn!("{error}");
                    // Only once the fault has lasted, or whatever deleted the database might delete the copy too.
                    } else if let Err(error) = blocking::run(move || outputs.rescue()).await {
                        tracing::warn!("{error}");
                    }
                    reported = message;
                    tokio::time::sleep(REST).await;
                }
            }
            wakeups.next_burst(GATHER).await;
        }
    }

    fn round(&self, is_first: bool) -> Result<Next> {
        let is_resting = self.json_written_at.lock().is_some_and(|at| at.elapsed() < LARGE_STORE_JSON_REST);
        let scope = match is_first {
            true => Scope::Everything,
            false if is_resting && self.mirror.total()? > LARGE_STORE => Scope::Tickets,
            false => Scope::Changes,
        };
        let did_work = self.update(scope)?;
        let mut refresher = self.refresher.lock();
        refresher.follow_edits(self.tickets_cursor()?)?;
        if refresher.check(Some(Instant::now() + CHECKING_TURN))? {
            return Ok(Next::GoOn);
        }
        let has_tidied = self.mirror.index_ahead()? | self.mirror.trim_log()?;
        Ok(if did_work || has_tidied { Next::Rest } else { Next::Wait })
    }

    fn rescue(&self) -> Result<()> {
        json_file::rescue(&self.mirror, &self.project)
    }

    fn tickets_cursor(&self) -> Result<Cursor> {
        Ok(self.mirror.standing()?.written.max(self.tickets_written.load(Relaxed)))
    }

    /// Says whether there was anything to do.
    fn update(&self, scope: Scope) -> Result<bool> {
        let Self { project, mirror, presenter, .. } = self;
        let is_current = match scope {
            Scope::Tickets => self.tickets_cursor()? >= mirror.standing()?.head,
            Scope::Changes => mirror.standing().map(|standing| standing.written >= standing.head)?,
            Scope::Everything => false,
        };
        if is_current {
            return Ok(false);
        }
        mirror.prepare()?;
        owner::refuse_if_web_remarq_runs(project)?;
        let alone = lock::exclusive(&project.upkeep_lock())?;
        let standing = mirror.standing()?;
        let is_behind = standing.written < standing.head;

        // Each is tried even if the other fails; the cursor waits for both.
        let tickets = tickets::update(mirror, project, presenter, self.tickets_cursor()?);
        if scope != Scope::Tickets && (is_behind || !json_file::is_as_written(mirror, project)?) {
            json_file::write(mirror, project)?;
            *self.json_written_at.lock() = Some(Instant::now());
        }
        tickets?;
        self.tickets_written.store(standing.head, Relaxed);
        if scope != Scope::Tickets && is_behind {
            mirror.note_written(standing.head)?;
        }
        if scope == Scope::Everything {
            let actionable = mirror.actionable_ids()?;
            tickets::remove_all_but(project, &actionable)?;
            // The refresher takes this lock while it is held itself.
            drop(alone);
            self.refresher.lock().doubt(actionable, standing.head);
        }
        Ok(true)
    }
}
