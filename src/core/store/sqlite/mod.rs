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
mod stand_in;

use std::time::Duration;

pub use mirror::Mirror;
use rusqlite::Connection;

use super::boundary::{Profile, Store};
use super::change::{Change, Cursor, Swap};
use super::query::{Page, Placement, Query};
use crate::core::annotation::deck::SavedDeck;
use crate::core::annotation::{Annotation, AnnotationId, Rev};
use crate::core::base::{ErrorKind, Finding, Result};
use crate::core::project::Project;
use database::Database;
use fault::Fault;
use stand_in::StandIn;

/// Short transactions leave room for other writers.
const WRITE_BATCH: usize = 500;

pub struct SqliteStore {
    project: Project,
    database: Database,
    stand_in: StandIn,
}

impl SqliteStore {
    pub fn new(project: &Project) -> Self {
        Self { project: project.clone(), database: Database::new(project.clone()), stand_in: StandIn::default() }
    }

    fn read<T: Default>(&self, work: impl Fn(&Connection) -> Result<T, Fault>) -> Result<T> {
        self.or_from_copy(self.database.read(&work), work)
    }

    /// Repeats a read that failed for want of a write. If that fails too, the first failure says more.
    fn or_from_copy<T>(&self, read: Result<T>, work: impl FnOnce(&Connection) -> Result<T, Fault>) -> Result<T> {
        let could_not_create = |kind| kind == ErrorKind::File && !self.project.database().exists();
        match read {
            Err(error) if error.kind == ErrorKind::Unwritable || could_not_create(error.kind) => {
                self.stand_in.read(&self.project, work).map_err(|_| error)
            }
            other => {
                self.stand_in.forget();
                other
            }
        }
    }

    fn catch_up_search(&self) -> Result<()> {
        while self.database.read(|db| Ok(search::is_behind(db)?))? {
            self.database.change(search::index_some)?;
        }
        Ok(())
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
        self.read(|db| Ok(rows::get(db, id)?))
    }

    fn query(&self, query: &Query) -> Result<Page> {
        if query.search.is_none() {
            return self.read(|db| Ok(query::run(db, query)?));
        }
        let found = self.catch_up_search().and_then(|()| self.database.read(|db| Ok(query::run(db, query)?)));
        self.or_from_copy(found, |copy| {
            while search::is_behind(copy)? {
                search::index_some(copy)?;
            }
            Ok(query::run(copy, query)?)
        })
    }

    fn placements(&self, path: &str) -> Result<Vec<Placement>> {
        self.read(|db| Ok(placements::at(db, path)?))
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
        self.read(|db| log::after(db, after, limit))
    }

    fn head(&self) -> Result<Cursor> {
        self.read(|db| Ok(rows::head(db)?))
    }

    fn was_deleted(&self, id: &AnnotationId) -> Result<bool> {
        self.read(|db| Ok(rows::was_deleted(db, id)?))
    }

    fn image(&self, of: &AnnotationId, id: &str) -> Result<Option<Vec<u8>>> {
        self.read(|db| Ok(rows::image(db, of, id)?))
    }

    fn decks(&self) -> Result<Vec<SavedDeck>> {
        self.read(|db| Ok(rows::decks(db)?))
    }

    fn swap_deck(&self, id: &str, expected: Option<Rev>, deck: Option<&SavedDeck>) -> Result<bool> {
        self.database.change(|db| rows::swap_deck(db, id, expected, deck))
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
