//! The local store, which any number of processes share.

mod creation;
mod database;
mod fault;
mod health;
mod log;
mod mirror;
mod placements;
mod query;
mod rows;
mod schema;
mod search;

use std::time::Duration;

pub use mirror::Mirror;

use super::boundary::{Profile, Store};
use super::change::{Change, Cursor, Swap};
use super::query::{Page, Placement, Query};
use crate::core::annotation::deck::SavedDeck;
use crate::core::annotation::{Annotation, AnnotationId, Rev};
use crate::core::base::{Finding, Result};
use crate::core::project::Project;
use database::Database;

/// Short transactions leave room for other writers.
const WRITE_BATCH: usize = 500;

pub struct SqliteStore {
    project: Project,
    database: Database,
}

impl SqliteStore {
    pub fn new(project: &Project) -> Self {
        Self { project: project.clone(), database: Database::new(project.clone()) }
    }
}

impl Store for SqliteStore {
    fn profile(&self) -> Profile {
        Profile {
            name: self.project.database(),
            platform: "local",
            origin: None,
            is_shared: false,
            poll_interval: Duration::from_secs(1),
            write_batch: WRITE_BATCH,
        }
    }

    fn get(&self, id: &AnnotationId) -> Result<Option<Annotation>> {
        self.database.read(|db| Ok(rows::get(db, id)?))
    }

    fn query(&self, query: &Query) -> Result<Page> {
        while query.search.is_some() && self.database.read(|db| Ok(search::is_behind(db)?))? {
            self.database
                .write(|transaction| Ok(search::index_some(&transaction).and_then(|()| transaction.commit())?))?;
        }
        self.database.read(|db| Ok(query::run(db, query)?))
    }

    fn placements(&self, path: &str) -> Result<Vec<Placement>> {
        self.database.read(|db| Ok(placements::at(db, path)?))
    }

    fn swap(&self, swaps: &[Swap<'_>]) -> Result<Option<Cursor>> {
        self.database.write(|transaction| {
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
        self.database.read(|db| log::after(db, after, limit))
    }

    fn head(&self) -> Result<Cursor> {
        self.database.read(|db| Ok(rows::head(db)?))
    }

    fn was_deleted(&self, id: &AnnotationId) -> Result<bool> {
        self.database.read(|db| Ok(rows::was_deleted(db, id)?))
    }

    fn image(&self, of: &AnnotationId, id: &str) -> Result<Option<Vec<u8>>> {
        self.database.read(|db| Ok(rows::image(db, of, id)?))
    }

    fn decks(&self) -> Result<Vec<SavedDeck>> {
        self.database.read(|db| Ok(rows::decks(db)?))
    }

    fn swap_deck(&self, id: &str, expected: Option<Rev>, deck: Option<&SavedDeck>) -> Result<bool> {
        self.database.write(|transaction| {
            let won = rows::swap_deck(&transaction, id, expected, deck)?;
            transaction.commit()?;
            Ok(won)
        })
    }

    /// The first read makes the database from a JSON file that is there.
    fn is_ready(&self) -> bool {
        self.project.database().exists() || !self.project.data_file().exists()
    }

    fn examine(&self) -> Vec<Finding> {
        health::findings(&self.project)
    }

    fn close(&self) {
        self.database.close();
    }
}
