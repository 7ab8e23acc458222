//! The store's boundary: get, query, compare-and-swap, and the change log.
//!
//! It holds no rules and offers no open transaction, so a store across a network can implement it too.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use super::change::{Change, Cursor, Pulse, Swap};
use super::query::{Page, Placement, Query};
use crate::core::annotation::deck::SavedDeck;
use crate::core::annotation::{Annotation, AnnotationId, Rev};
use crate::core::base::{Finding, Result};

/// How a store is told from another, and how it wants to be used.
#[derive(Clone)]
pub struct Profile {
    /// The same in every process that uses this store. It gives away no key.
    pub name: PathBuf,
    /// As the board calls it.
    pub platform: &'static str,
    /// The service that holds it.
    pub origin: Option<String>,
    /// Whether other machines write to it too. Their processes cannot be seen from here, and an answer can be lost.
    pub is_shared: bool,
    /// How often it may be asked for news.
    pub poll_interval: Duration,
    /// How many annotations to write at once.
    pub write_batch: usize,
}

pub trait Store: Send + Sync {
    fn profile(&self) -> Profile;

    fn get(&self, id: &AnnotationId) -> Result<Option<Annotation>>;

    /// Those that exist. A store across a network reads them in one request.
    fn get_many(&self, ids: &[&AnnotationId]) -> Result<HashMap<AnnotationId, Annotation>> {
        let found = ids.iter().filter_map(|id| self.get(id).transpose());
        found.map(|annotation| annotation.map(|annotation| (annotation.id.clone(), annotation))).collect()
    }

    fn query(&self, query: &Query) -> Result<Page>;

    /// Of every annotation whose address has this path, and perhaps of others.
    fn placements(&self, path: &str) -> Result<Vec<Placement>>;

    /// A page, and the claim that stands under an operation id. The claim is read no earlier than the page, so a twin
    /// of the caller cannot claim between the two unnoticed.
    fn query_with_claim(&self, query: &Query, operation_id: Option<&str>) -> Result<(Page, Option<Annotation>)> {
        let page = self.query(query)?;
        let Some(operation_id) = operation_id else { return Ok((page, None)) };
        let standing = Query { claimed_by: Some(operation_id.to_owned()), limit: Some(1), ..Query::default() };
        Ok((page, self.query(&standing)?.annotations.pop()))
    }

    /// Makes every swap, durably, or none. `None` means that a record was no longer at its expected revision.
    fn swap(&self, swaps: &[Swap<'_>]) -> Result<Option<Cursor>>;

    fn changes(&self, after: Cursor, limit: usize) -> Result<Vec<Change>>;

    fn head(&self) -> Result<Cursor>;

    fn was_deleted(&self, id: &AnnotationId) -> Result<bool>;

    fn image(&self, of: &AnnotationId, id: &str) -> Result<Option<Vec<u8>>>;

    /// In the order in which they were first saved.
    fn decks(&self) -> Result<Vec<SavedDeck>>;

    /// Saves or, given no deck, deletes. False when the stored one is not at the `expected` revision.
    fn swap_deck(&self, id: &str, expected: Option<Rev>, deck: Option<&SavedDeck>) -> Result<bool>;

    fn can_hold_decks(&self) -> Result<bool> {
        Ok(true)
    }

    /// `None` when a look for work costs no more than this would.
    fn pulse(&self) -> Result<Option<Pulse>> {
        Ok(None)
    }

    /// Whether it has ever answered this process. Only then is an outage worth waiting out.
    fn has_answered(&self) -> bool {
        true
    }

    /// Whether reading it would change no file.
    fn is_ready(&self) -> bool {
        true
    }

    /// A thorough look, for `doctor`. It changes nothing.
    fn examine(&self) -> Vec<Finding>;

    fn close(&self) {}
}
