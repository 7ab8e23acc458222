//! A thorough look at the database, for `doctor`.

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::database::Database;
use super::rows;
use crate::core::Error;
use crate::core::project::Project;

pub enum Health {
    Sound {
        annotations: usize,
    },
    Damaged,
    /// For a reason other than its content.
    Unusable(Error),
}

pub fn inspect(project: &Project) -> Health {
    let read = read_everything(project);
    let is_out_of_reach = |cause: &rusqlite::Error| {
        use ErrorCode::{CannotOpen, DatabaseBusy, ReadOnly, SystemIoFailure};
        matches!(cause.sqlite_error_code(), Some(CannotOpen | DatabaseBusy | ReadOnly | SystemIoFailure))
    };
    match (read, Database::new(project.clone()).write(|_| Ok(()))) {
        (Ok(Some(annotations)), Ok(())) => Health::Sound { annotations },
        (Ok(Some(_)), Err(error)) => Health::Unusable(error),
        (Err(cause), Err(error)) if is_out_of_reach(&cause) => Health::Unusable(error),
        _ => Health::Damaged,
    }
}

fn read_everything(project: &Project) -> rusqlite::Result<Option<usize>> {
    // Opened for writing only so that SQLite removes its side files afterwards.
    let db = Connection::open_with_flags(project.database(), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    if db.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? != "ok" {
        return Ok(None);
    }
    let mut statement = db.prepare("SELECT record, extras FROM annotations")?;
    statement.query_map([], rows::annotation)?.try_fold(0, |count, row| row.map(|_| count + 1)).map(Some)
}
