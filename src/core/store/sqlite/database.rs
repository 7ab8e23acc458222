//! A connection to the project's SQLite file: opened on first use, migrated, and checked before each use.

use std::time::Duration;

use parking_lot::Mutex;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

use super::fault::{Fault, explain, way_back};
use super::{creation, schema};
use crate::core::base::platform::FileIdentity;
use crate::core::base::{Error, ErrorKind, Result};
use crate::core::project::{Project, owner, sharing};

const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

struct Open {
    connection: Connection,
    identity: Option<FileIdentity>,
}

pub struct Database {
    project: Project,
    open: Mutex<Option<Open>>,
}

impl Database {
    pub fn new(project: Project) -> Self {
        Self { project, open: Mutex::new(None) }
    }

    /// Reads one consistent state. A project with no store yet reads as empty, and gets no files from that.
    pub fn read<T: Default>(&self, work: impl FnOnce(&Connection) -> Result<T, Fault>) -> Result<T> {
        if !self.is_open() && !self.project.has_store() {
            return Ok(T::default());
        }
        self.transaction(TransactionBehavior::Deferred, |transaction| work(&transaction))
    }

    /// Holds the write lock of all processes. `work` commits, or else nothing is kept.
    pub fn write<T>(&self, work: impl FnOnce(Transaction<'_>) -> Result<T, Fault>) -> Result<T> {
        self.transaction(TransactionBehavior::Immediate, work)
    }

    /// A [`Self::write`] that is committed unless it fails.
    pub fn change<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.write(|transaction| {
            let done = work(&transaction)?;
            transaction.commit()?;
            Ok(done)
        })
    }

    /// Opens the database, making it if need be.
    pub fn prepare(&self) -> Result<()> {
        self.transaction(TransactionBehavior::Deferred, |_| Ok(()))
    }

    /// Reads a database that was deleted while this process had it open, and lets go of it.
    pub fn read_deleted<T>(&self, work: impl FnOnce(&Connection) -> Result<T, Fault>) -> Result<Option<T>> {
        let deleted = self.open.lock().take_if(|open| FileIdentity::of(&self.project.database()) != open.identity);
        deleted.map(|open| work(&open.connection)).transpose().map_err(|fault| explain(&self.project, fault))
    }

    pub fn is_open(&self) -> bool {
        self.open.lock().is_some()
    }

    pub fn close(&self) {
        self.require_own().ok();
        self.open.lock().take();
    }

    /// Fails unless this system writes the store. If another has taken it over, this lets go of it.
    fn require_own(&self) -> Result<()> {
        let Some(refusal) = sharing::refusal(&self.project) else { return Ok(()) };
        let mut slot = self.open.lock();
        if slot.as_ref().is_some_and(|open| FileIdentity::of(&self.project.database()) != open.identity) {
            // It was deleted, and the open connection is all that is left to save it from.
            return Ok(());
        }
        if let Some(open) = slot.take() {
            // Closing would otherwise fold in and remove the log, which is now the other system's.
            open.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).ok();
        }
        Err(refusal)
    }

    fn transaction<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(Transaction<'_>) -> Result<T, Fault>,
    ) -> Result<T> {
        self.require_own()?;
        let mut slot = self.open.lock();
        let run = || {
            let open = match &mut *slot {
                Some(open) => open,
                None => slot.insert(self.connect()?),
            };
            let transaction = open.connection.transaction_with_behavior(behavior)?;
            // SQLite would go on writing to a deleted file, and report success.
            if FileIdentity::of(&self.project.database()) != open.identity {
                return Err(
                    self.problem("was deleted or replaced while in use", "Restart remarq, then run `remarq doctor`.")
                );
            }
            self.version(&transaction)?;
            work(transaction)
        };
        run().map_err(|fault| explain(&self.project, fault))
    }

    fn connect(&self) -> Result<Open, Fault> {
        owner::refuse_if_web_remarq_runs(&self.project)?;
        let path = self.project.database();
        if !path.exists() {
            creation::create(&self.project)?;
        }
        let mut connection = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        connection.set_prepared_statement_cache_capacity(64);
        // The system caches the file too, so a small cache here costs little and keeps memory flat.
        connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA cache_size = -256")?;
        self.version(&connection)?;
        if schema::is_behind(&connection)? {
            schema::migrate(&mut connection)?;
        }
        Ok(Open { connection, identity: FileIdentity::of(&path) })
    }

    fn version(&self, connection: &Connection) -> Result<usize, Fault> {
        match schema::version(connection)? {
            // A new database gets its name only when it is complete.
            0 => Err(self.problem("is empty or is not remarq's", &way_back(&self.project))),
            version if version > schema::LATEST => {
                Err(self.problem("belongs to a newer remarq, and was left as it is", "Upgrade remarq and restart it."))
            }
            version => Ok(version),
        }
    }

    fn problem(&self, what: &str, hint: &str) -> Fault {
        let problem = format!("the database {} {what}", self.project.database().display());
        Error::new(ErrorKind::Store, problem).with_hint(hint).into()
    }
}
