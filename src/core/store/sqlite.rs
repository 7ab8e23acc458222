use super::database::Database;
use super::{Change, Cursor, Page, Query, Store, Swap, rows};
use crate::core::Result;
use crate::core::project::Project;
use crate::core::record::{Annotation, AnnotationId};

/// The local store, which any number of processes share.
pub struct SqliteStore(Database);

impl SqliteStore {
    pub fn new(project: Project) -> Self {
        Self(Database::new(project))
    }
}

impl Store for SqliteStore {
    fn get(&self, id: &AnnotationId) -> Result<Option<Annotation>> {
        self.0.read(|db| Ok(rows::get(db, id)?))
    }

    fn query(&self, query: &Query) -> Result<Page> {
        self.0.read(|db| Ok(rows::query(db, query)?))
    }

    fn swap(&self, swaps: &[Swap<'_>]) -> Result<Option<Cursor>> {
        self.0.write(|transaction| {
            for &swap in swaps {
                if !rows::swap(&transaction, swap)? {
                    return Ok(None);
                }
            }
            let head = rows::head(&transaction)?;
            transaction.commit()?;
            Ok(Some(head))
        })
    }

    fn changes(&self, after: Cursor, limit: usize) -> Result<Vec<Change>> {
        self.0.read(|db| Ok(rows::changes(db, after, limit)?))
    }

    fn head(&self) -> Result<Cursor> {
        self.0.read(|db| Ok(rows::head(db)?))
    }

    fn was_deleted(&self, id: &AnnotationId) -> Result<bool> {
        self.0.read(|db| Ok(rows::was_deleted(db, id)?))
    }

    fn close(&self) {
        self.0.close();
    }
}
