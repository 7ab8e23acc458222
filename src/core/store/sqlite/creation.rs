//! Makes the database, from `annotations.json` when there is one.

use std::fs;
use std::path::Path;

use rusqlite::Connection;

use super::fault::Fault;
use super::{rows, schema};
use crate::core::annotation::exchange_file::StoreFile;
use crate::core::base::{Error, Result, files, lock, platform};
use crate::core::project::Project;
use crate::core::store::change::Swap;

/// Builds it under another name, so that a crash leaves either no database or a whole one.
pub fn create(project: &Project) -> Result<(), Fault> {
    project.make_folders()?;
    let _alone = lock::exclusive(&project.upkeep_lock())?;
    let path = project.database();
    if path.exists() {
        return Ok(());
    }

    let staged = path.with_extension("db-new");
    // A log left by a database that was moved away would be replayed into this one.
    for leftover in ["db-new", "db-new-journal", "db-shm"].map(|extension| path.with_extension(extension)) {
        files::optional(fs::remove_file(&leftover)).map_err(Error::file("remove", &leftover))?;
    }
    let log = path.with_extension("db-wal");
    files::optional(fs::rename(&log, files::aside(&log, "orphaned", "db-wal"))).map_err(Error::file("move", &log))?;

    let mut connection = Connection::open(&staged)?;
    fill(&mut connection, project)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.close().map_err(|(_, cause)| cause)?;
    platform::rename(&staged, &path).and_then(|()| files::sync_parent(&path)).map_err(Error::file("create", &path))?;
    Ok(())
}

/// Gives an empty database its tables, and what the JSON file holds.
pub fn fill(connection: &mut Connection, project: &Project) -> Result<(), Fault> {
    let (mut existing, hash) = read_existing(project.data_file())?;
    schema::migrate(connection)?;
    let transaction = connection.transaction()?;
    for annotation in &mut existing.annotations {
        annotation.extras.images.retain(|image| existing.images.get(&annotation.id, image).is_some());
        for swap in Swap::with_images(annotation, None, &existing.images) {
            rows::swap(&transaction, swap)?;
        }
    }
    // Without its hash the file counts as foreign, and is kept aside instead of being overwritten.
    transaction.execute("UPDATE outputs SET json_hash = ?", [hash.filter(|_| existing.is_whole())])?;
    transaction.commit()?;

    for skipped in &existing.skipped {
        tracing::warn!("{}: skipped {}: {}", project.data_file().display(), skipped.record, skipped.reason);
    }
    Ok(())
}

fn read_existing(path: &Path) -> Result<(StoreFile, Option<String>)> {
    let Some(bytes) = files::read_optional(path)? else {
        return Ok((StoreFile::default(), None));
    };
    let hash = files::hash(bytes.as_slice()).map_err(Error::file("read", path))?;
    let file = StoreFile::parse(bytes).map_err(|cause| {
        Error::file("open", path)(cause).with_hint("It was left as it is; correct it or move it away.")
    })?;
    Ok((file, Some(hash)))
}
