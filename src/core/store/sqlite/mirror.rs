//! What the output files are written from, and how far they have come.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use rusqlite::{Connection, Params};

use super::database::Database;
use super::fault::Fault;
use super::{log, rows, search};
use crate::core::annotation::{Annotation, AnnotationId, Status};
use crate::core::base::{Error, Result};
use crate::core::project::Project;
use crate::core::store::change::Cursor;

/// It has its own connection, so that a long read holds up no operation.
pub struct Mirror {
    project: Project,
    database: Database,
}

#[derive(Default)]
pub struct Standing {
    /// The files reflect every change up to here.
    pub written: Cursor,
    pub head: Cursor,
}

/// The hashes of the JSON file that remarq wrote last, and of the one that this replaced.
pub type JsonHashes = [Option<String>; 2];

impl Mirror {
    pub fn new(project: &Project) -> Self {
        Self { project: project.clone(), database: Database::new(project.clone()) }
    }

    /// Opens the database, making it if need be.
    pub fn prepare(&self) -> Result<()> {
        self.database.prepare()
    }

    pub fn close(&self) {
        self.database.close();
    }

    pub fn standing(&self) -> Result<Standing> {
        self.database.read(|db| {
            let written = db.prepare_cached("SELECT cursor FROM outputs")?.query_row([], |row| row.get(0))?;
            Ok(Standing { written, head: rows::head(db)? })
        })
    }

    pub fn note_written(&self, up_to: Cursor) -> Result<()> {
        self.update("UPDATE outputs SET cursor = ?", [up_to])
    }

    pub fn json_hashes(&self) -> Result<JsonHashes> {
        let sql = "SELECT json_hash, previous_json_hash FROM outputs";
        self.database.read(|db| Ok(db.query_row(sql, [], |row| Ok([row.get(0)?, row.get(1)?]))?))
    }

    pub fn note_json_hashes(&self, hashes: JsonHashes) -> Result<()> {
        self.update("UPDATE outputs SET json_hash = ?, previous_json_hash = ?", hashes)
    }

    /// Visits each annotation that changed after a cursor. One that was deleted comes as its id alone.
    pub fn each_changed(
        &self,
        after: Cursor,
        mut visit: impl FnMut(&AnnotationId, Option<Annotation>) -> Result<()>,
    ) -> Result<()> {
        self.database.read(|db| {
            let mut changed = db.prepare_cached("SELECT DISTINCT id FROM changes NOT INDEXED WHERE cursor > ?")?;
            for id in changed.query_map([after], |row| row.get(0))? {
                let id = id?;
                visit(&id, rows::get(db, &id)?)?;
            }
            Ok(())
        })
    }

    pub fn get(&self, id: &AnnotationId) -> Result<Option<Annotation>> {
        self.database.read(|db| Ok(rows::get(db, id)?))
    }

    pub fn total(&self) -> Result<usize> {
        let sql = "SELECT coalesce(sum(total), 0) FROM totals";
        self.database.read(|db| Ok(db.prepare_cached(sql)?.query_row([], |row| row.get(0))?))
    }

    /// Takes a share of the work that the next search would wait for, if there is much. Says whether it did.
    pub fn index_ahead(&self) -> Result<bool> {
        let is_due = self.database.read(|db| Ok(search::is_far_behind(db)?))?;
        if is_due {
            self.database.change(search::index_some)?;
        }
        Ok(is_due)
    }

    /// Removes a stretch of old changes, if there is one. Says whether it did.
    pub fn trim_log(&self) -> Result<bool> {
        let Some(up_to) = self.database.read(|db| Ok(log::due_trim(db)?))? else { return Ok(false) };
        self.database.change(|db| log::trim(db, up_to)).map(|()| true)
    }

    pub fn actionable_ids(&self) -> Result<HashSet<AnnotationId>> {
        self.database.read(|db| {
            let mut ids = db.prepare("SELECT id FROM annotations WHERE status IN (?, ?)")?;
            Ok(ids.query_map(Status::ACTIONABLE, |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
        })
    }

    /// Writes the store file, one record a line, without holding the store in memory.
    pub fn write_json(&self, path: &Path) -> Result<()> {
        self.database.read(|db| write_records(db, path))
    }

    /// Like [`Self::write_json`], from a database that was deleted while it was open. Says whether there was one.
    pub fn write_json_of_deleted(&self, path: &Path) -> Result<bool> {
        let save = |db: &Connection| {
            if !self.project.root().is_dir() || rows::head(db)? == 0 {
                return Ok(false);
            }
            self.project.make_folders()?;
            write_records(db, path).map(|()| true)
        };
        Ok(self.database.read_deleted(save)? == Some(true))
    }

    fn update(&self, sql: &str, values: impl Params) -> Result<()> {
        self.database.change(|db| db.execute(sql, values)).map(drop)
    }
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
