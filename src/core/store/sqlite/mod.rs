use super::database::Database;
use super::{Change, Cursor, Page, Query, Store, Swap, query, rows, search};
use crate::core::Result;
use crate::core::board::SavedDeck;
use crate::core::project::Project;
use crate::core::record::{Annotation, AnnotationId, Rev};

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
        while query.search.is_some() && self.0.read(|db| Ok(search::is_behind(db)?))? {
            self.0.write(|transaction| Ok(search::index_some(&transaction).and_then(|()| transaction.commit())?))?;
        }
        self.0.read(|db| Ok(query::run(db, query)?))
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

    fn image(&self, of: &AnnotationId, id: &str) -> Result<Option<Vec<u8>>> {
        self.0.read(|db| Ok(rows::image(db, of, id)?))
    }

    fn decks(&self) -> Result<Vec<SavedDeck>> {
        self.0.read(|db| Ok(rows::decks(db)?))
    }

    fn swap_deck(&self, id: &str, expected: Option<Rev>, deck: Option<&SavedDeck>) -> Result<bool> {
        self.0.write(|transaction| {
            let won = rows::swap_deck(&transaction, id, expected, deck)?;
            transaction.commit()?;
            Ok(won)
        })
    }

    fn close(&self) {
        self.0.close();
    }
}
