//! SQLite's errors, with what to do about each.

use rusqlite::ErrorCode;

use crate::core::base::{Error, ErrorKind};
use crate::core::project::Project;

/// Why work inside a transaction stopped.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Workspace(#[from] Error),
}

pub fn explain(project: &Project, fault: Fault) -> Error {
    let cause = match fault {
        Fault::Workspace(error) => return error,
        Fault::Sqlite(cause) => cause,
    };
    let advice = match cause.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => way_back(project),
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => {
            "Check that the disk has room, then try again.".into()
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => "Check that you may write to it and to its folder.".into(),
        Some(ErrorCode::DatabaseBusy) => "Another process is holding it; try again.".into(),
        _ => "Run `remarq doctor`.".into(),
    };
    let kind = match cause.sqlite_error_code() {
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure | ErrorCode::ReadOnly | ErrorCode::CannotOpen) => {
            ErrorKind::Unwritable
        }
        _ => ErrorKind::Store,
    };
    Error::new(kind, format!("cannot use the database {}: {cause}", project.database().display())).with_hint(advice)
}

pub fn way_back(project: &Project) -> String {
    let json = project.relative(project.data_file());
    format!("It was left as it is. Stop remarq and move it away; the next start rebuilds it from {json}.")
}
