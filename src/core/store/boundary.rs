//! The store's boundary: get, query, compare-and-swap, and the change log.
//!
//! It holds no rules and offers no open transaction, so a store across a network can implement it too.

#[path = "sqlite/creation.rs"]
mod creation;
#[path = "sqlite/database.rs"]
pub(super) mod database;
#[path = "sqlite/health.rs"]
mod health;
#[path = "sqlite/query.rs"]
mod query;
#[path = "sqlite/rows.rs"]
pub(super) mod rows;
#[path = "sqlite/search.rs"]
mod search;
mod sqlite;
#[path = "team/mod.rs"]
pub mod supabase;

use std::collections::HashMap;

pub use health::{Health, inspect};
pub use sqlite::SqliteStore;
pub use supabase::SupabaseStore;

use super::Result;
use super::board::SavedDeck;
use super::record::extras::Reply;
use super::record::{Annotation, AnnotationId, Event, Rev, Status};

/// A place in the change log. The newest is the store's revision.
pub type Cursor = u64;

/// How many annotations a list shows unless asked otherwise.
pub const DEFAULT_LIMIT: usize = 50;

pub trait Store: Send + Sync {
    fn get(&self, id: &AnnotationId) -> Result<Option<Annotation>>;

    /// Those that exist. A store across a network reads them in one request.
    fn get_many(&self, ids: &[&AnnotationId]) -> Result<HashMap<AnnotationId, Annotation>> {
        let found = ids.iter().filter_map(|id| self.get(id).transpose());
        found.map(|annotation| annotation.map(|annotation| (annotation.id.clone(), annotation))).collect()
    }

    fn query(&self, query: &Query) -> Result<Page>;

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

    fn close(&self);
}

#[derive(Clone, Debug, Default)]
pub struct Query {
    /// Empty means every status.
    pub statuses: Vec<Status>,
    pub route: Option<String>,
    pub viewport_bucket: Option<u32>,
    /// Part of the source file's path.
    pub file: Option<String>,
    pub id_part: Option<String>,
    pub author: Option<String>,
    pub awaiting_answer: bool,
    /// The operation id of a claim that stands.
    pub claimed_by: Option<String>,
    /// Words to find in the comment, the replies, the element's text, the component and the file.
    pub search: Option<String>,
    pub order: Order,
    /// Where a page in [`Order::Newest`] starts. It does not narrow the total.
    pub older_than: Option<(u64, AnnotationId)>,
    pub offset: usize,
    pub limit: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Order {
    #[default]
    Oldest,
    /// By timestamp, then by id.
    Newest,
    /// Pending ones only, by [`Annotation::pending_since`].
    Queue,
    /// The best match of a search first.
    Relevance,
}

impl Query {
    pub fn with_status(statuses: &[Status]) -> Self {
        Self { statuses: statuses.to_vec(), ..Self::default() }
    }
}

#[derive(Debug, Default)]
pub struct Page {
    pub annotations: Vec<Annotation>,
    /// How many matched, before the offset and the limit.
    pub total: usize,
    /// The page reflects every change up to here.
    pub cursor: Cursor,
}

#[derive(Clone, Copy)]
pub enum Swap<'a> {
    Create(&'a Annotation),
    Update {
        before: &'a Annotation,
        after: &'a Annotation,
    },
    Delete(&'a Annotation),
    /// The bytes of an image that the swap before it listed. They go when their annotation no longer lists them.
    Image {
        of: &'a AnnotationId,
        id: &'a str,
        bytes: &'a [u8],
    },
}

impl<'a> Swap<'a> {
    pub fn to(after: &'a Annotation, before: Option<&'a Annotation>) -> Self {
        before.map_or(Self::Create(after), |before| Self::Update { before, after })
    }
}

#[derive(Debug)]
pub struct Change {
    pub cursor: Cursor,
    pub id: AnnotationId,
    /// The status that the change left; none for a deletion.
    pub status: Option<Status>,
    /// The events that it added.
    pub events: Vec<Event>,
    pub replies: Vec<Reply>,
}
