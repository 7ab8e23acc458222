//! A private copy of a store that another system writes. SQLite changes a database's side files even to read it, so
//! the original is only ever read as plain bytes.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

use rusqlite::Connection;
use tempfile::TempDir;

use crate::core::base::{Error, ErrorKind, Result, files, platform};
use crate::core::project::Project;

const ATTEMPTS: usize = 20;
const PAUSE: Duration = Duration::from_millis(50);

type Stamps = [Option<u64>; 2];

pub struct PrivateCopy {
    /// A project that has only the store.
    pub project: Project,
    original: Stamps,
    _folder: TempDir,
}

impl PrivateCopy {
    pub fn of(project: &Project) -> Result<Self> {
        for _ in 0..ATTEMPTS {
            let copy = Self::attempt(project).map_err(Error::file("copy", &project.database()))?;
            // A mount may report a file's time late, so that alone does not show that the copy is of one moment.
            if copy.is_current(project) && copy.is_sound() {
                return Ok(copy);
            }
            sleep(PAUSE);
        }
        let problem = format!("{} kept changing while it was read, or is damaged", project.database().display());
        Err(Error::new(ErrorKind::Store, problem).with_hint("Try again, or run this on the system that writes it."))
    }

    pub fn is_current(&self, project: &Project) -> bool {
        self.original == stamps(project)
    }

    fn attempt(project: &Project) -> io::Result<Self> {
        let (original, folder) = (stamps(project), TempDir::new()?);
        let own = Project::with_defaults(folder.path());
        fs::create_dir(own.state_folder())?;
        for (from, to) in content(project, project).into_iter().zip(content(&own, project)) {
            if let Some(mut from) = files::optional(File::open(from))? {
                io::copy(&mut from, &mut File::create(to)?)?;
            }
        }
        Ok(Self { project: own, original, _folder: folder })
    }

    fn is_sound(&self) -> bool {
        let check = |db: Connection| db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0));
        let database = self.project.database();
        !database.exists() || Connection::open(database).and_then(check).is_ok_and(|answer| answer == "ok")
    }
}

/// The files in `project` for what `original` has stored: the database, or else the JSON file, and the log.
fn content(project: &Project, original: &Project) -> [PathBuf; 2] {
    let store = if original.database().exists() { project.database() } else { project.data_file().to_owned() };
    [store, project.database().with_extension("db-wal")]
}

/// A mount asks the other system for a file's facts when the file is opened.
fn stamps(project: &Project) -> Stamps {
    content(project, project).map(|path| Some(platform::change_stamp(&File::open(path).ok()?.metadata().ok()?)))
}
