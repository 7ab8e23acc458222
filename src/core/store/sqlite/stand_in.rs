//! A copy of the store in memory, to read from while the disk is full or read-only.
//!
//! Even a read writes: SQLite makes side files, and remarq may have to create, migrate or index the database.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use rusqlite::backup::Backup;
use rusqlite::{Connection, OpenFlags};
use url::Url;

use super::fault::Fault;
use super::{creation, schema};
use crate::core::base::{Error, ErrorKind};
use crate::core::project::{Project, owner};

/// The size and age of each file that holds data.
type Stamps = [Option<(u64, SystemTime)>; 4];

#[derive(Default)]
pub struct StandIn(Mutex<Option<(Stamps, Connection)>>);

impl StandIn {
    pub fn read<T>(&self, project: &Project, work: impl FnOnce(&Connection) -> Result<T, Fault>) -> Result<T, Fault> {
        let mut slot = self.0.lock();
        let before = stamps(project);
        let copy = match slot.take().filter(|(copied, _)| *copied == before) {
            Some((_, copy)) => copy,
            None => copy(project)?,
        };
        // It may have been taken without a lock, beside another user who can write.
        if stamps(project) != before {
            return Err(Error::new(ErrorKind::Store, "the database changed while it was being copied").into());
        }
        work(&slot.insert((before, copy)).1)
    }

    pub fn forget(&self) {
        self.0.lock().take();
    }
}

fn logs(project: &Project) -> [PathBuf; 2] {
    ["db-wal", "db-journal"].map(|extension| project.database().with_extension(extension))
}

/// An empty file counts as none, since a failed attempt to open the database leaves an empty log.
fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = fs::metadata(path).ok().filter(|metadata| metadata.len() > 0)?;
    Some((metadata.len(), metadata.modified().ok()?))
}

fn stamps(project: &Project) -> Stamps {
    let [log, journal] = logs(project);
    [project.database(), log, journal, project.data_file().to_owned()].map(|path| stamp(&path))
}

fn copy(project: &Project) -> Result<Connection, Fault> {
    owner::refuse_if_web_remarq_runs(project)?;
    let (path, mut copy) = (project.database(), Connection::open_in_memory()?);
    if !path.exists() {
        creation::fill(&mut copy, project)?;
        return Ok(copy);
    }
    let unusable = |cause: &str| Error::file("copy", &path)(cause);
    let mut address = Url::from_file_path(&path).map_err(|()| unusable("its path is not absolute"))?;
    // `immutable` needs no side file, but would pass over what is only in a log.
    let has_log = logs(project).iter().any(|log| stamp(log).is_some());
    address.set_query(Some(if has_log { "readonly_shm=1" } else { "immutable=1" }));
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let mut original = Connection::open_with_flags(address.as_str(), flags)?;
    let reading = original.transaction()?;
    if !(1..=schema::LATEST).contains(&schema::version(&reading)?) {
        return Err(unusable("it is not one that this remarq knows").into());
    }
    Backup::new(&reading, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
    schema::migrate(&mut copy)?;
    Ok(copy)
}
