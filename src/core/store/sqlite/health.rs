//! A thorough look at the database, for `doctor`.

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::database::Database;
use super::rows;
use crate::core::annotation::exchange_file::StoreFile;
use crate::core::base::text::count;
use crate::core::base::{Error, Finding, files};
use crate::core::project::{Project, sharing};

enum Health {
    Sound {
        annotations: usize,
    },
    Damaged,
    /// For a reason other than its content.
    Unusable(Error),
}

pub fn findings(project: &Project) -> Vec<Finding> {
    let may_open = sharing::refusal(project).is_none();
    let store =
        if may_open { store(project) } else { Finding::skipped("store", "the system that writes it checks it") };
    [store].into_iter().chain(sharing::finding(project)).chain(rescued(project)).collect()
}

/// Only when a running process has saved something.
fn rescued(project: &Project) -> Option<Finding> {
    let copy = project.relative(&project.rescue_file()?);
    Some(Finding::blocked(
        "rescued",
        format!("the database was deleted while in use, and {copy} has everything but its images and decks"),
        format!(
            "Restart your editor and dev server. Run `remarq import {copy}` to keep the annotations, then `rm {copy}`."
        ),
    ))
}

fn store(project: &Project) -> Finding {
    const ID: &str = "store";
    if !project.database().exists() {
        let json = project.relative(project.data_file());
        return match files::read_optional(project.data_file()).and_then(|bytes| bytes.map(StoreFile::parse).transpose())
        {
            Ok(None) => Finding::skipped(ID, "nothing is stored yet"),
            Ok(Some(file)) => Finding::ok(
                ID,
                format!("the next start reads {} from {json}", count(file.annotations.len(), "annotation")),
            ),
            Err(error) => {
                Finding::fail(ID, format!("{json} cannot be read: {error}"), "Correct the file, or move it away.")
            }
        };
    }
    let database = project.relative(&project.database());
    match inspect(project) {
        Health::Sound { annotations } => Finding::ok(ID, format!("intact, with {}", count(annotations, "annotation"))),
        Health::Damaged => Finding::fail(
            ID,
            format!("{database} is damaged"),
            format!(
                "Stop remarq and run `mv {database} {database}.damaged`. The next start rebuilds it from {}, which has \
                 everything but images and decks.",
                project.relative(project.data_file())
            ),
        ),
        Health::Unusable(error) => Finding::fail(ID, error.to_string(), "Do that, then run `remarq doctor` again."),
    }
}

fn inspect(project: &Project) -> Health {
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
