//! `annotations.json` and `tasks/`: copies of the local store for people and tools that read files.
//!
//! They are written off the write path, by one process at a time, from a cursor in the database. The cursor moves
//! last, so whatever a crash left undone is done again.

#[path = "../store/sqlite/mirror.rs"]
mod json_file;
mod tickets;

use std::sync::Arc;
use std::time::Duration;

pub(super) use json_file::hash as json_hash;

use super::project::Project;
use super::store::database::Database;
use super::store::{Cursor, rows};
use super::{Core, Result, files, server_lock};

/// Lets a burst of writes share one update, and keeps the update away from the call that caused it.
const GATHER: Duration = Duration::from_millis(50);
/// Rewriting the JSON file costs as much as the store is large, so it rests between updates.
const REST: Duration = Duration::from_millis(350);

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    /// What changed since the cursor.
    Changes,
    /// Also whatever was deleted, edited or left half-done.
    Everything,
}

pub struct Outputs {
    project: Project,
    /// Its own connection, so that a long read holds up no operation.
    database: Database,
}

impl Outputs {
    pub fn new(project: Project) -> Self {
        Self { database: Database::new(project.clone()), project }
    }

    pub fn repair(&self, core: &Core) -> Result<()> {
        if self.project.has_store() { self.update(core, Scope::Everything).map(drop) } else { Ok(()) }
    }

    /// The last update of a process. A store that does not open has no outputs to bring up to date.
    pub fn finish(&self, core: &Core) -> Result<()> {
        json_file::rescue(&self.database, &self.project)?;
        let is_behind = self.project.database().exists() && self.is_behind().unwrap_or(false);
        let result = if is_behind { self.update(core, Scope::Changes).map(drop) } else { Ok(()) };
        self.database.close();
        result
    }

    fn is_behind(&self) -> Result<bool> {
        self.database.read(|db| Ok(cursor(db)? < rows::head(db)?))
    }

    /// Says whether there was anything to do.
    fn update(&self, core: &Core, scope: Scope) -> Result<bool> {
        if scope == Scope::Changes && !self.is_behind()? {
            return Ok(false);
        }
        self.database.prepare()?;
        server_lock::refuse_if_web_remarq_runs(&self.project)?;
        let _alone = files::lock(&self.project.upkeep_lock())?;
        let (from, head) = self.database.read(|db| Ok((cursor(db)?, rows::head(db)?)))?;

        // Each is tried even if the other fails; the cursor waits for both.
        let tickets = self.database.read(|db| match scope {
            Scope::Changes => tickets::update(db, core, from),
            Scope::Everything => tickets::repair(db, core),
        });
        if from < head || !json_file::is_as_written(&self.database, &self.project)? {
            json_file::write(&self.database, &self.project)?;
        }
        tickets?;
        if from < head {
            self.database.write(|transaction| {
                transaction.execute("UPDATE outputs SET cursor = ?", [head])?;
                Ok(transaction.commit()?)
            })?;
        }
        Ok(true)
    }
}

fn cursor(db: &rusqlite::Connection) -> rusqlite::Result<Cursor> {
    db.prepare_cached("SELECT cursor FROM outputs")?.query_row([], |row| row.get(0))
}

/// Runs for the life of the process. A lasting fault is reported once.
pub async fn keep_current(core: Arc<Core>) {
    let mut wakeups = core.wakeups();
    let mut scope = Scope::Everything;
    let mut reported = None;
    loop {
        match core.run(move |core| core.outputs.update(core, scope)).await {
            Ok(did_work) => {
                (scope, reported) = (Scope::Changes, None);
                if did_work {
                    tokio::time::sleep(REST).await;
                }
            }
            Err(error) => {
                let message = Some(error.to_string());
                if message != reported {
                    tracing::warn!("{error}");
                // Only once the fault has lasted, or whatever deleted the database might delete the copy too.
                } else if let Err(error) =
                    core.run(|core| json_file::rescue(&core.outputs.database, &core.project)).await
                {
                    tracing::warn!("{error}");
                }
                reported = message;
                tokio::time::sleep(REST).await;
            }
        }
        wakeups.next_burst(GATHER).await;
    }
}
