//! Records as rows of `annotations`. Other clients write that table too, so no row is trusted.

use std::collections::HashSet;

use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use crate::core::annotation::exchange_file::bring_up_to_date;
use crate::core::annotation::extras::Extras;
use crate::core::annotation::{Annotation, AnnotationId, validate};
use crate::core::base::{Error, ErrorKind, Result, check, text};
use crate::core::store::change::{Change, Cursor};

/// Left unparsed, so that one row that cannot be parsed does not take the others with it.
pub type Row = Box<RawValue>;

/// Each column, and the record's key for it.
const COLUMNS: [(&str, &str); 11] = [
    ("id", "id"),
    ("comment", "comment"),
    ("fingerprint", "fingerprint"),
    ("route", "route"),
    ("viewport", "viewport"),
    ("viewport_bucket", "viewportBucket"),
    ("timestamp_ms", "timestamp"),
    ("status", "status"),
    ("lifecycle", "lifecycle"),
    ("quality_check", "qualityCheck"),
    ("rev", "rev"),
];

/// What every row has, however malformed the rest.
#[derive(Deserialize)]
pub struct Identity {
    pub id: String,
    pub timestamp_ms: i64,
}

impl Identity {
    pub fn of(row: &Row) -> Option<Self> {
        serde_json::from_str(row.get()).ok()
    }
}

pub fn annotation(row: &Row) -> Result<Annotation> {
    let read = || {
        let mut row: Value = serde_json::from_str(row.get()).map_err(|cause| Error::invalid(cause.to_string()))?;
        let mut take = |column| row.get_mut(column).map(Value::take).unwrap_or_default();
        let mut record: Value = COLUMNS.iter().map(|&(column, key)| (key, take(column))).collect();
        bring_up_to_date(&mut record);
        let rev = check::typed(record["rev"].take())?;
        let mut annotation = validate::annotation(record, rev)?;
        let extras = take("extras");
        if !extras.is_null() {
            check::object(&extras, "extras", Extras::rules)?;
            annotation.extras = check::typed(extras)?;
        }
        Ok(annotation)
    };
    read().map_err(|cause: Error| {
        let id = Identity::of(row).map(|row| row.id).unwrap_or_default();
        Error::new(ErrorKind::Store, format!("the row {:?} in Supabase is malformed: {cause}", text::clip(&id, 128)))
    })
}

/// Reads lists of rows, and warns once about each row that it leaves out.
#[derive(Default)]
pub struct Reader {
    reported: Mutex<HashSet<String>>,
}

impl Reader {
    pub fn readable(&self, rows: &[Row]) -> Vec<Annotation> {
        let report = |error: &Error| {
            if self.reported.lock().insert(error.to_string()) {
                tracing::warn!("{error}. It is left out.");
            }
        };
        rows.iter().filter_map(|row| annotation(row).inspect_err(report).ok()).collect()
    }
}

pub fn columns(annotation: &Annotation) -> Map<String, Value> {
    let mut record = json!(annotation);
    let extras = json!(Some(&annotation.extras).filter(|extras| !extras.is_empty()));
    let own = COLUMNS.iter().map(|&(column, key)| (column.to_owned(), record[key].take()));
    own.chain([("extras".to_owned(), extras)]).collect()
}

pub fn changed_columns(before: &Annotation, after: &Annotation) -> Map<String, Value> {
    let (old, mut new) = (columns(before), columns(after));
    // The two go together, since reading an old row may have changed both.
    let stepped = before.status != after.status || before.lifecycle != after.lifecycle;
    new.retain(|column, value| old[column] != *value || stepped && matches!(column.as_str(), "status" | "lifecycle"));
    new
}

#[derive(Deserialize)]
pub struct LogRow {
    cursor: Cursor,
    id: String,
    status: Option<String>,
    events: Box<RawValue>,
    replies: Box<RawValue>,
}

impl LogRow {
    pub fn cursor(&self) -> Cursor {
        self.cursor
    }

    pub fn change(self) -> Option<Change> {
        Some(Change {
            cursor: self.cursor,
            id: AnnotationId::parse(&self.id).ok()?,
            status: self.status.map(|status| status.parse()).transpose().ok()?,
            events: serde_json::from_str(self.events.get()).unwrap_or_default(),
            replies: serde_json::from_str(self.replies.get()).unwrap_or_default(),
        })
    }
}
