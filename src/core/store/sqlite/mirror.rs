//! Writes `annotations.json`, one record a line, without holding the store in memory.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use rusqlite::Connection;
use xxhash_rust::xxh3::Xxh3Default;

use crate::core::project::{Project, RESCUED};
use crate::core::store::database::{Database, Fault};
use crate::core::store::rows;
use crate::core::{Error, Result, files};

pub fn hash(mut content: impl Read) -> io::Result<String> {
    let mut hasher = Xxh3Default::new();
    io::copy(&mut content, &mut hasher)?;
    Ok(format!("{:032x}", hasher.digest128()))
}

pub fn is_as_written(database: &Database, project: &Project) -> Result<bool> {
    let [written, _] = known_hashes(database)?;
    Ok(written.is_some() && written == hash_on_disk(project.data_file())?)
}

pub fn write(database: &Database, project: &Project) -> Result<()> {
    let path = project.data_file();
    let staged = path.with_extension("json-new");
    if let Err(error) = database.read(|db| write_records(db, &staged)) {
        // Half a file is of no use, and on a full disk it takes the room that the store needs.
        fs::remove_file(&staged).ok();
        return Err(error);
    }

    let mut replaced = hash_on_disk(path)?;
    if replaced.is_some() && !known_hashes(database)?.contains(&replaced) {
        set_aside(project)?;
        replaced = None;
    }
    // Both hashes are stored before the rename, so the file is known as remarq's on either side of a crash.
    let written = hash_on_disk(&staged)?;
    database.write(|transaction| {
        transaction.execute("UPDATE outputs SET json_hash = ?, previous_json_hash = ?", [written, replaced])?;
        Ok(transaction.commit()?)
    })?;
    fs::rename(&staged, path).map_err(Error::file("replace", path))
}

/// An open handle may be all that is left after `git clean`. The copy is kept aside rather than restored, since the
/// deletion may have been meant.
pub fn rescue(database: &Database, project: &Project) -> Result<()> {
    let save = |db: &Connection| {
        if !project.root().is_dir() || rows::head(db)? == 0 {
            return Ok(());
        }
        project.make_folders()?;
        let staged = project.data_file().with_extension(format!("rescue-{}", std::process::id()));
        write_records(db, &staged)?;
        // Named for its content, so that several processes leave one copy.
        let name = format!("{RESCUED}{:.8}.json", hash_on_disk(&staged)?.unwrap_or_default());
        let kept = project.data_file().with_file_name(name);
        let keep = || File::open(&staged)?.sync_all().and_then(|()| fs::rename(&staged, &kept));
        keep().map_err(Error::file("write", &kept))?;
        tracing::warn!(
            "the deleted annotations were saved. Restart remarq, then run `remarq import {}`.",
            kept.display()
        );
        Ok(())
    };
    database.read_deleted(save).map(drop)
}

fn write_records(db: &Connection, path: &Path) -> Result<(), Fault> {
    let mut out = BufWriter::with_capacity(1 << 16, File::create(path).map_err(Error::file("write", path))?);
    let mut put = |text: &[u8]| out.write_all(text).map_err(Error::file("write", path));
    put(b"{\"version\": 1, \"annotations\": [")?;
    let mut statement = db.prepare_cached("SELECT record FROM annotations ORDER BY timestamp, position")?;
    let mut rows = statement.query([])?;
    let mut separator: &[u8] = b"\n";
    while let Some(row) = rows.next()? {
        put(separator)?;
        put(row.get_ref(0)?.as_bytes().map_err(rusqlite::Error::from)?)?;
        separator = b",\n";
    }
    put(b"\n]")?;
    // Ids need no escaping.
    let mut statement = db.prepare_cached("SELECT id, extras FROM annotations WHERE extras IS NOT NULL")?;
    let mut entries =
        statement.query_map([], |row| Ok((row.get::<_, String>(0)?, row.get::<_, String>(1)?)))?.peekable();
    if entries.peek().is_some() {
        let mut separator = ", \"extras\": {";
        for entry in entries {
            let (id, extras) = entry?;
            put(format!("{separator}\n\"{id}\": {extras}").as_bytes())?;
            separator = ",";
        }
        put(b"\n}")?;
    }
    put(b"}\n")?;
    Ok(out.flush().map_err(Error::file("write", path))?)
}

fn set_aside(project: &Project) -> Result<()> {
    let path = project.data_file();
    let kept = files::aside(path, "set-aside", "json");
    fs::rename(path, &kept).map_err(Error::file("move", path))?;
    tracing::warn!(
        "{} held something that is not in the database, so it was kept aside. To merge it, run `remarq import {}`.",
        project.relative(path),
        kept.display()
    );
    Ok(())
}

fn known_hashes(database: &Database) -> Result<[Option<String>; 2]> {
    let sql = "SELECT json_hash, previous_json_hash FROM outputs";
    database.read(|db| Ok(db.query_row(sql, [], |row| Ok([row.get(0)?, row.get(1)?]))?))
}

fn hash_on_disk(path: &Path) -> Result<Option<String>> {
    files::optional(File::open(path).and_then(hash)).map_err(Error::file("read", path))
}
