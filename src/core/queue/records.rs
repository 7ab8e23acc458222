//! Whole records, as protocol 2 writes them.

use super::until_won;
use crate::core::record::{Annotation, AnnotationId, Rev};
use crate::core::store::{Cursor, Query, Swap};
use crate::core::{Core, Error, Result, files};

impl Core {
    /// Stores a record over revision `expected`, or as a new one when nothing is expected.
    pub fn put(&self, mut annotation: Annotation, expected: Option<Rev>) -> Result<(Annotation, Cursor)> {
        let cursor = until_won(|| {
            let current = self.store.get(&annotation.id)?;
            if current.as_ref().map(|current| current.rev) != expected {
                return Err(Error::Conflict(current.map(Box::new)));
            }
            annotation.rev = expected.map_or(1, |rev| rev + 1);
            annotation.extras = current.as_ref().map(|current| current.extras.clone()).unwrap_or_default();
            if let Some(edited) = current.as_ref().filter(|current| current.comment != annotation.comment) {
                annotation.extras.note_edit_of(&edited.comment);
            }
            self.commit(&[Swap::to(&annotation, current.as_ref())])
        })?;
        Ok((annotation, cursor))
    }

    /// Succeeds when the record is already gone.
    pub fn delete(&self, id: &AnnotationId, expected: Option<Rev>) -> Result<Cursor> {
        until_won(|| match self.store.get(id)? {
            None => self.head().map(Some),
            Some(current) if expected.is_some_and(|rev| rev != current.rev) => {
                Err(Error::Conflict(Some(current.into())))
            }
            Some(current) => self.commit(&[Swap::Delete(&current)]),
        })
    }

    /// Deletes everything, after saving it where `remarq import` can bring it back.
    pub fn clear(&self) -> Result<Cursor> {
        let copy = files::aside(self.project.data_file(), "cleared", "json");
        until_won(|| {
            let page = self.list(&Query::default())?;
            if page.annotations.is_empty() {
                return Ok(Some(page.cursor));
            }
            files::replace(&copy, self.store_file(&page.annotations)?.as_bytes())?;
            let cursor = self.commit(&page.annotations.iter().map(Swap::Delete).collect::<Vec<_>>())?;
            if cursor.is_some() {
                tracing::warn!("a page cleared the store. To undo that, run `remarq import {}`.", copy.display());
            }
            Ok(cursor)
        })
    }
}
