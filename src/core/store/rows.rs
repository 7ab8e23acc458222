//! Records and changes as SQLite rows.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OptionalExtension, Result, ToSql, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Change, Cursor, Page, Query, Swap};
use crate::core::record::{Annotation, AnnotationId, Event, Status};

pub fn get(db: &Connection, id: &AnnotationId) -> Result<Option<Annotation>> {
    let mut statement = db.prepare_cached("SELECT record FROM annotations WHERE id = ?")?;
    statement.query_row([id], |row| row.get(0)).optional()
}

pub fn query(db: &Connection, query: &Query) -> Result<Page> {
    let mut filter = String::from("TRUE");
    let mut values: Vec<&dyn ToSql> = query.statuses.iter().map(|status| status as _).collect();
    if !values.is_empty() {
        filter = format!("status IN ({})", vec!["?"; values.len()].join(", "));
    }
    let narrowing: [(&str, Option<&dyn ToSql>); 3] = [
        (" AND route = ?", query.route.as_ref().map(|route| route as _)),
        (" AND viewport_bucket = ?", query.viewport_bucket.as_ref().map(|bucket| bucket as _)),
        (" AND instr(file, ?)", query.file.as_ref().map(|part| part as _)),
    ];
    for (condition, value) in narrowing {
        if let Some(value) = value {
            filter.push_str(condition);
            values.push(value);
        }
    }
    let is_by_status_alone = values.len() == query.statuses.len();
    let count = if is_by_status_alone { "coalesce(sum(total), 0) FROM totals" } else { "count(*) FROM annotations" };
    let total = db.prepare_cached(&format!("SELECT {count} WHERE {filter}"))?.query_row(&*values, |row| row.get(0))?;

    let (limit, offset) = (query.limit.unwrap_or(total).min(total), query.offset.min(total));
    values.extend([&limit as &dyn ToSql, &offset]);
    let sql = format!("SELECT record FROM annotations WHERE {filter} ORDER BY timestamp, position LIMIT +? OFFSET ?");
    let annotations = db.prepare_cached(&sql)?.query_map(&*values, |row| row.get(0))?.collect::<Result<_>>()?;
    Ok(Page { annotations, total, cursor: head(db)? })
}

/// Makes one swap and logs it. False when the record is not at the expected revision.
pub fn swap(db: &Connection, swap: Swap<'_>) -> Result<bool> {
    let (changed, id, status, events): (_, _, _, &[Event]) = match swap {
        Swap::Create(new) => (write(db, INSERT, new, None)?, &new.id, Some(new.status), &new.lifecycle),
        Swap::Update { before, after } => {
            let kept = before.lifecycle.iter().zip(&after.lifecycle).take_while(|(old, new)| old == new).count();
            (write(db, UPDATE, after, Some(before))?, &after.id, Some(after.status), &after.lifecycle[kept..])
        }
        Swap::Delete(old) => {
            let mut statement = db.prepare_cached("DELETE FROM annotations WHERE id = ? AND rev = ?")?;
            (statement.execute(params![old.id, old.rev])?, &old.id, None, &[])
        }
    };
    if changed == 1 {
        let mut statement = db.prepare_cached("INSERT INTO changes (id, status, events) VALUES (?, ?, ?)")?;
        statement.execute(params![id, status, Json(events)])?;
    }
    Ok(changed == 1)
}

const INSERT: &str = "INSERT INTO annotations (id, rev, status, timestamp, viewport_bucket, route, file, record)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (id) DO NOTHING";
const UPDATE: &str = "UPDATE annotations
    SET rev = ?2, status = ?3, timestamp = ?4, viewport_bucket = ?5, route = ?6, file = ?7, record = ?8
    WHERE id = ?1 AND rev = ?9";

fn write(db: &Connection, sql: &str, new: &Annotation, old: Option<&Annotation>) -> Result<usize> {
    let (file, record) = (new.fingerprint.source().map(|source| source.file), Json(new));
    let mut values: Vec<&dyn ToSql> =
        vec![&new.id, &new.rev, &new.status, &new.timestamp, &new.viewport_bucket, &new.route, &file, &record];
    values.extend(old.map(|old| &old.rev as &dyn ToSql));
    db.prepare_cached(sql)?.execute(&*values)
}

pub fn changes(db: &Connection, after: Cursor, limit: usize) -> Result<Vec<Change>> {
    db.prepare_cached("SELECT cursor, id, status, events FROM changes WHERE cursor > ? ORDER BY cursor LIMIT +?")?
        .query_map(params![after, limit], |row| {
            let Json(events) = row.get(3)?;
            Ok(Change { cursor: row.get(0)?, id: row.get(1)?, status: row.get(2)?, events })
        })?
        .collect()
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

impl FromSql for Annotation {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Json::column_result(value).map(|Json(annotation)| annotation)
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
