//! Records and changes as SQLite rows.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OptionalExtension, Result, Row, ToSql, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::core::annotation::deck::SavedDeck;
use crate::core::annotation::extras::Unknown;
use crate::core::annotation::{Annotation, AnnotationId, Rev, Status};
use crate::core::store::change::{Change, Cursor, Swap};

/// Reads a row of `record, extras`.
pub fn annotation(row: &Row<'_>) -> Result<Annotation> {
    let (Json(record), extras): (_, Option<Json<_>>) = (row.get(0)?, row.get(1)?);
    Ok(Annotation { extras: extras.map(|Json(extras)| extras).unwrap_or_default(), ..record })
}

pub fn get(db: &Connection, id: &AnnotationId) -> Result<Option<Annotation>> {
    db.prepare_cached("SELECT record, extras FROM annotations WHERE id = ?")?.query_row([id], annotation).optional()
}

pub fn at(db: &Connection, position: i64) -> Result<Annotation> {
    db.prepare_cached("SELECT record, extras FROM annotations WHERE position = ?")?.query_row([position], annotation)
}

/// Makes one swap and logs it. False when the record is not at the expected revision.
pub fn swap(db: &Connection, swap: Swap<'_>) -> Result<bool> {
    let (id, before, after) = match swap {
        Swap::Create(new) => (&new.id, None, Some(new)),
        Swap::Update { before, after } => (&after.id, Some(before), Some(after)),
        Swap::Delete(old) => (&old.id, Some(old), None),
        Swap::Image { of, id, bytes } => {
            let mut insert = db.prepare_cached("INSERT OR REPLACE INTO images VALUES (?, ?, ?)")?;
            return insert.execute(params![of, id, bytes]).map(|_| true);
        }
    };
    let expected = before.map(|before| before.rev);
    if !after.map_or_else(|| delete(db, id, expected), |after| write(db, after, expected))? {
        return Ok(false);
    }

    let (old_events, new_events) = (part(before, |it| &it.lifecycle), part(after, |it| &it.lifecycle));
    let (old_thread, new_thread) = (part(before, |it| &it.extras.thread), part(after, |it| &it.extras.thread));
    db.prepare_cached("INSERT INTO changes (id, status, events, replies) VALUES (?, ?, ?, ?)")?.execute(params![
        id,
        after.map(|after| after.status),
        Json(added(old_events, new_events)),
        Json(added(old_thread, new_thread)),
    ])?;
    let kept = part(after, |it| &it.extras.images);
    for dropped in
        part(before, |it| &it.extras.images).iter().filter(|image| kept.iter().all(|other| other.id != image.id))
    {
        db.execute("DELETE FROM images WHERE annotation = ? AND id = ?", params![id, dropped.id])?;
    }
    Ok(true)
}

fn part<T>(annotation: Option<&Annotation>, field: fn(&Annotation) -> &Vec<T>) -> &[T] {
    annotation.map_or(&[], |annotation| field(annotation))
}

fn added<'a, T: PartialEq>(old: &[T], new: &'a [T]) -> &'a [T] {
    &new[old.iter().zip(new).take_while(|(old, new)| old == new).count()..]
}

#[derive(Serialize)]
struct Stored<'a> {
    #[serde(flatten)]
    record: &'a Annotation,
    #[serde(flatten)]
    unknown: &'a Unknown,
}

const INSERT: &str = "INSERT INTO annotations
    (id, rev, status, timestamp, viewport_bucket, route, file, author, pending_since, claim, awaiting_answer, record, extras)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13) ON CONFLICT (id) DO NOTHING";
const UPDATE: &str = "UPDATE annotations
    SET (rev, status, timestamp, viewport_bucket, route, file, author, pending_since, claim, awaiting_answer, record, extras)
    = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13) WHERE id = ?1 AND rev = ?14";

fn write(db: &Connection, new: &Annotation, expected: Option<Rev>) -> Result<bool> {
    let values = params![
        new.id,
        new.rev,
        new.status,
        new.timestamp,
        new.viewport_bucket,
        new.route,
        new.captured().source().map(|source| source.file),
        new.author(),
        new.pending_since(),
        new.claimed_by(),
        new.is_awaiting_answer(),
        Json(Stored { record: new, unknown: &new.unknown }),
        Some(Json(&new.extras)).filter(|Json(extras)| !extras.is_empty()),
        expected,
    ];
    let mut statement = db.prepare_cached(if expected.is_some() { UPDATE } else { INSERT })?;
    let used = statement.parameter_count();
    Ok(statement.execute(&values[..used])? == 1)
}

fn delete(db: &Connection, id: &AnnotationId, expected: Option<Rev>) -> Result<bool> {
    let mut statement = db.prepare_cached("DELETE FROM annotations WHERE id = ? AND rev = ? RETURNING position")?;
    let Some(position) = statement.query_row(params![id, expected], |row| row.get::<_, i64>(0)).optional()? else {
        return Ok(false);
    };
    db.prepare_cached("DELETE FROM search WHERE rowid = ?")?.execute([position]).map(|_| true)
}

pub fn changes(db: &Connection, after: Cursor, limit: usize) -> Result<Vec<Change>> {
    let sql = "SELECT cursor, id, status, events, replies FROM changes WHERE cursor > ? ORDER BY cursor LIMIT +?";
    db.prepare_cached(sql)?
        .query_map(params![after, limit], |row| {
            let (Json(events), Json(replies)) = (row.get(3)?, row.get(4)?);
            Ok(Change { cursor: row.get(0)?, id: row.get(1)?, status: row.get(2)?, events, replies })
        })?
        .collect()
}

pub fn image(db: &Connection, of: &AnnotationId, id: &str) -> Result<Option<Vec<u8>>> {
    db.query_row("SELECT bytes FROM images WHERE annotation = ? AND id = ?", params![of, id], |row| row.get(0))
        .optional()
}

pub fn decks(db: &Connection) -> Result<Vec<SavedDeck>> {
    db.prepare_cached("SELECT deck, revision FROM decks ORDER BY position")?
        .query_map([], |row| Ok(SavedDeck { deck: row.get::<_, Json<_>>(0)?.0, revision: row.get(1)? }))?
        .collect()
}

pub fn swap_deck(db: &Connection, id: &str, expected: Option<Rev>, deck: Option<&SavedDeck>) -> Result<bool> {
    let changed = match (deck, expected) {
        (None, _) => db.execute("DELETE FROM decks WHERE id = ? AND revision = ?", params![id, expected])?,
        (Some(saved), None) => db.execute(
            "INSERT INTO decks (id, revision, deck) VALUES (?, ?, ?) ON CONFLICT (id) DO NOTHING",
            params![id, saved.revision, Json(&saved.deck)],
        )?,
        (Some(saved), Some(_)) => db.execute(
            "UPDATE decks SET revision = ?, deck = ? WHERE id = ? AND revision = ?",
            params![saved.revision, Json(&saved.deck), id, expected],
        )?,
    };
    Ok(changed == 1)
}

pub fn head(db: &Connection) -> Result<Cursor> {
    db.prepare_cached("SELECT coalesce(max(cursor), 0) FROM changes")?.query_row([], |row| row.get(0))
}

pub fn was_deleted(db: &Connection, id: &AnnotationId) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM changes WHERE id = ? AND status IS NULL")?.exists([id])
}

struct Json<T>(T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, target: Assign) -> Result<()> {
        let text =
            serde_json::to_string(&self.0).map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()));
        text?.into_sql(target)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

impl ToSql for AnnotationId {
    fn to_sql(&self, target: Assign) -> Result<()> {
        self.as_str().to_sql(target)
    }
}

impl FromSql for AnnotationId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Self::parse(value.as_str()?).map_err(FromSqlError::other)
    }
}

impl ToSql for Status {
    fn to_sql(&self, target: Assign) -> Result<()> {
        <&str>::from(self).to_sql(target)
    }
}

impl FromSql for Status {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map_err(FromSqlError::other)
    }
}
