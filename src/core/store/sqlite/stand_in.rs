//! A copy of the store in memory, to read from while the disk is full or read-only, or another system writes it.
//!
//! Even a read writes: SQLite makes side files, and remarq may have to create, migrate or index the database.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use rusqlite::backup::Backup;
use rusqlite::{Connection, OpenFlags};
use tempfile::TempDir;
use url::Url;

use super::fault::Fault;
use super::{creation, schema};
use crate::core::base::{Error, ErrorKind, files};
use crate::core::project::{Project, owner, sharing};

const RETRIES: usize = 20;
const PAUSE: Duration = Duration::from_millis(50);

/// The size and age of each file that holds data.
type Stamps = [Option<(u64, SystemTime)>; 3];

#[derive(Default)]
pub struct StandIn(Mutex<Option<(Stamps, Connection)>>);

impl StandIn {
    pub fn read<T>(&self, project: &Project, work: impl FnOnce(&Connection) -> Result<T, Fault>) -> Result<T, Fault> {
        let mut slot = self.0.lock();
        let current = slot.take().filter(|(copied, _)| *copied == stamps(project));
        work(&slot.insert(current.map_or_else(|| copy_of_one_moment(project), Ok)?).1)
    }

    pub fn forget(&self) {
        self.0.lock().take();
    }
}

/// No lock holds back a writer who is another user or on another system.
fn copy_of_one_moment(project: &Project) -> Result<(Stamps, Connection), Fault> {
    for _ in 0..RETRIES {
        let (before, copy) = (stamps(project), copy(project));
        if stamps(project) == before
            && let Some(copy) = copy?
        {
            return Ok((before, copy));
        }
        sleep(PAUSE);
    }
    Err(Error::new(ErrorKind::Store, "the database kept changing while it was being copied").into())
}

fn logs(database: &Path) -> [PathBuf; 2] {
    ["db-wal", "db-journal"].map(|extension| database.with_extension(extension))
}

/// An empty file counts as none, since a failed attempt to open the database leaves an empty log.
fn stamp(metadata: io::Result<Metadata>) -> Option<(u64, SystemTime)> {
    let metadata = metadata.ok().filter(|metadata| metadata.len() > 0)?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// A mount asks the other system for a file's facts only when the file is opened. Where this system writes, none may be
/// opened: closing it would drop this process's locks on it, and another process would then remove a log that is in use.
fn stamps(project: &Project) -> Stamps {
    let is_written_here = sharing::refusal(project).is_none();
    let of = |path: &Path| {
        stamp(if is_written_here { path.metadata() } else { File::open(path).and_then(|file| file.metadata()) })
    };
    let [log, journal] = logs(&project.database());
    [of(&project.database()).or_else(|| of(project.data_file())), of(&log), of(&journal)]
}

/// `None` for a torn one: a mount may report a file's time late.
fn copy(project: &Project) -> Result<Option<Connection>, Fault> {
    owner::refuse_if_web_remarq_runs(project)?;
    let path = project.database();
    if !path.exists() {
        let mut copy = Connection::open_in_memory()?;
        creation::fill(&mut copy, project)?;
        return Ok(Some(copy));
    }
    if sharing::refusal(project).is_none() {
        return load(open_untouched(&path)?).map(Some);
    }
    let (_folder, private) = copy_bytes(&path).map_err(Error::file("copy", &path))?;
    let private = Connection::open(private)?;
    let verdict = private.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0));
    verdict.is_ok_and(|verdict| verdict == "ok").then(|| load(private)).transpose()
}

fn open_untouched(path: &Path) -> Result<Connection, Fault> {
    let mut address = Url::from_file_path(path).map_err(|()| Error::file("copy", path)("its path is not absolute"))?;
    // `immutable` needs no side file, but would pass over what is only in a log.
    let has_log = logs(path).iter().any(|log| stamp(log.metadata()).is_some());
    address.set_query(Some(if has_log { "readonly_shm=1" } else { "immutable=1" }));
    Ok(Connection::open_with_flags(address.as_str(), OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI)?)
}

/// SQLite would trust the log's index, which another system keeps in a memory that this one does not see.
fn copy_bytes(database: &Path) -> io::Result<(TempDir, PathBuf)> {
    let folder = TempDir::new()?;
    let private = folder.path().join("copy.db");
    for extension in ["db", "db-wal"] {
        if let Some(mut original) = files::optional(File::open(database.with_extension(extension)))? {
            io::copy(&mut original, &mut File::create(private.with_extension(extension))?)?;
        }
    }
    Ok((folder, private))
}

fn load(mut original: Connection) -> Result<Connection, Fault> {
    let reading = original.transaction()?;
    if !(1..=schema::LATEST).contains(&schema::version(&reading)?) {
        return Err(Error::new(ErrorKind::Store, "the database is not one that this remarq knows").into());
    }
    let mut copy = Connection::open_in_memory()?;
    Backup::new(&reading, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
    schema::migrate(&mut copy)?;
    Ok(copy)
}

#[cfg(test)]
mod tests {
    use std::env;
    use std::process::Command;

    use super::*;
    use crate::core::queue::records;
    use crate::core::store::sqlite::rows;
    use crate::core::testing::{annotation, scratch_workspace};

    /// Locks belong to a process, so the test runs itself again as the other one.
    #[test]
    fn reading_a_copy_keeps_the_log_from_other_processes() {
        const DATABASE: &str = "REMARQ_TEST_DATABASE";
        if let Some(path) = env::var_os(DATABASE) {
            assert_eq!(rows::head(&Connection::open(path).unwrap()).unwrap(), 1);
            return;
        }
        let (_folder, workspace) = scratch_workspace();
        let database = workspace.project.database();
        records::put(&workspace.queue, annotation("a"), None).unwrap();
        assert_eq!(StandIn::default().read(&workspace.project, |copy| Ok(rows::head(copy)?)).unwrap(), 1);

        let mut other = Command::new(env::current_exe().unwrap());
        other.arg("reading_a_copy_keeps_the_log_from_other_processes").env(DATABASE, &database);
        assert!(other.output().unwrap().status.success());
        assert!(database.with_extension("db-wal").exists());
    }
}
