//! Whole records, as protocol 2 writes them.

use super::{Queue, exchange, until_won};
use crate::core::annotation::{Annotation, AnnotationId, Rev, conflict, said};
use crate::core::base::{Result, files, now_ms};
use crate::core::project::Project;
use crate::core::store::{Cursor, Query, Swap};

/// Stores a record over revision `expected`, or as a new one when nothing is expected.
pub fn put(queue: &Queue, mut annotation: Annotation, expected: Option<Rev>) -> Result<(Annotation, Cursor)> {
    let cursor = until_won(|| {
        let current = queue.store.get(&annotation.id)?;
        if current.as_ref().map(|current| current.rev) != expected {
            return Err(conflict(current.as_ref()));
        }
        annotation.rev = expected.map_or(1, |rev| rev + 1);
        if let Some(current) = &current {
            (annotation.extras, annotation.unknown) = (current.extras.clone(), current.unknown.clone());
            said::note_edit(&mut annotation, &current.comment, None, now_ms());
        }
        queue.commit(&[Swap::to(&annotation, current.as_ref())])
    })?;
    Ok((annotation, cursor))
}

/// Succeeds when the record is already gone.
pub fn delete(queue: &Queue, id: &AnnotationId, expected: Option<Rev>) -> Result<Cursor> {
    until_won(|| match queue.store.get(id)? {
        None => queue.head().map(Some),
        Some(current) if expected.is_some_and(|rev| rev != current.rev) => Err(conflict(Some(&current))),
        Some(current) => queue.commit(&[Swap::Delete(&current)]),
    })
}

/// Deletes everything, after saving it where `remarq import` can bring it back.
pub fn clear(queue: &Queue, project: &Project) -> Result<Cursor> {
    let copy = files::aside(project.data_file(), "cleared", "json");
    until_won(|| {
        let page = queue.list(&Query::default())?;
        if page.annotations.is_empty() {
            return Ok(Some(page.cursor));
        }
        files::replace(&copy, exchange::store_file(queue, &page.annotations)?.as_bytes())?;
        let cursor = queue.commit(&page.annotations.iter().map(Swap::Delete).collect::<Vec<_>>())?;
        if cursor.is_some() {
            tracing::warn!("a page cleared the store. To undo that, run `remarq import {}`.", copy.display());
        }
        Ok(cursor)
    })
}
