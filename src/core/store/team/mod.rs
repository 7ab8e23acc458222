//! The team's store: PostgreSQL behind Supabase's API.
//!
//! With remarq's migration each operation is one call of a function in `sql/`. Without it, see [`plain`].

mod client;
mod fault;
mod plain;
mod poll;
mod rows;
mod script;

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use client::{Client, Request};
pub use fault::Fault;
use parking_lot::Mutex;
use poll::Poll;
pub use poll::{POLL_INTERVAL, Pulse};
use rows::{LogRow, Reader, Row};
pub use script::script;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Change, Cursor, Order, Page, Query, Store, Swap};
use crate::core::board::SavedDeck;
use crate::core::cloud::Settings;
use crate::core::config::random_hex;
use crate::core::record::{Annotation, AnnotationId, Rev, Status};
use crate::core::{Error, Result};

/// The most rows that one request asks for.
const PAGE: usize = 500;
/// How many annotations to write at once. Supabase ends a statement of the anonymous role after three seconds.
pub const WRITE_BATCH: usize = 100;

pub struct SupabaseStore {
    client: Client,
    /// Unknown until a request tells.
    is_migrated: Mutex<Option<bool>>,
    poll: Poll,
    reader: Reader,
}

#[derive(Deserialize)]
struct Head {
    cursor: Cursor,
    totals: HashMap<String, usize>,
}

impl Head {
    fn pulse(&self) -> Pulse {
        let pending = self.totals.get(<&str>::from(Status::Pending));
        Pulse { cursor: self.cursor, has_pending: pending.is_some_and(|&count| count > 0) }
    }
}

/// As much of a query's answer as one request brings.
#[derive(Deserialize)]
struct Part {
    rows: Vec<Row>,
    total: usize,
    /// Where the next part starts. It names a place in the order, so changes meanwhile shift nothing.
    next: Option<Value>,
    head: Option<Head>,
    standing: Option<Row>,
}

impl SupabaseStore {
    pub fn new(settings: Settings) -> Self {
        let (poll, reader) = Default::default();
        Self { client: Client::new(settings), is_migrated: Mutex::new(None), poll, reader }
    }

    pub fn settings(&self) -> &Settings {
        &self.client.settings
    }

    /// Tries the address and both keys. [`Fault::Migration`] means that not even web-remarq's tables are complete.
    pub fn is_migrated(&self) -> Result<bool, Fault> {
        match self.newest() {
            Err(Fault::Migration) => {
                plain::check_key(&self.client)?;
                let columns = Request::select().with("select", "lifecycle,quality_check,rev").with("limit", 0);
                self.client.send::<Value>(&columns).map(|_| false)
            }
            other => other.map(|_| true),
        }
    }

    pub fn has_answered(&self) -> bool {
        self.is_migrated.lock().is_some()
    }

    /// The poll that all of the process's waiters share.
    pub fn pulse(&self) -> Result<Pulse, Fault> {
        let head = || self.send::<Head>(&Request::call("remarq_head", json!({})).once()).map(|head| head.pulse());
        self.poll.pulse(|| self.either(head, || plain::pulse(&self.client)))
    }

    fn newest(&self) -> Result<Cursor, Fault> {
        self.call("remarq_head", json!({})).map(|head| self.heard(&head))
    }

    fn heard(&self, head: &Head) -> Cursor {
        self.poll.note(head.pulse());
        head.cursor
    }

    fn call<T: DeserializeOwned>(&self, function: &str, arguments: Value) -> Result<T, Fault> {
        self.send(&Request::call(function, arguments))
    }

    fn send<T: DeserializeOwned>(&self, request: &Request) -> Result<T, Fault> {
        let result = self.client.send(request).map(|answer| answer.body);
        if matches!(result, Ok(_) | Err(Fault::Migration)) {
            *self.is_migrated.lock() = Some(result.is_ok());
        }
        result
    }

    /// What the plain tables cannot do is asked of the functions again, in case the script has run meanwhile.
    fn either<T>(
        &self,
        migrated: impl FnOnce() -> Result<T, Fault>,
        plain: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if *self.is_migrated.lock() == Some(false) {
            return plain().or_else(|fault| if fault == Fault::Migration { migrated() } else { Err(fault) });
        }
        migrated().or_else(|fault| if fault == Fault::Migration { plain() } else { Err(fault) })
    }

    /// Goes on until the page is full, whatever the row cap cut and whichever rows were malformed.
    fn read(&self, query: &Query, claim: Option<&str>) -> Result<(Page, Option<Annotation>), Fault> {
        let wanted = query.limit.unwrap_or(usize::MAX);
        let first = self.part(query, None, wanted, claim)?;
        let standing = self.reader.readable(first.standing.as_slice()).pop();
        let cursor = first.head.as_ref().map_or(0, |head| self.heard(head));
        let mut page = Page { annotations: Vec::new(), total: first.total, cursor };
        let mut part = first;
        loop {
            let readable = self.reader.readable(&part.rows);
            page.total = page.total.saturating_sub(part.rows.len() - readable.len());
            page.annotations.extend(readable);
            match part.next.filter(|_| page.annotations.len() < wanted) {
                Some(next) => part = self.part(query, Some(&next), wanted - page.annotations.len(), None)?,
                None => return Ok((page, standing)),
            }
        }
    }

    fn part(&self, query: &Query, after: Option<&Value>, limit: usize, claim: Option<&str>) -> Result<Part, Fault> {
        let limit = limit.min(PAGE);
        let order = match query.order {
            Order::Oldest => "oldest",
            Order::Newest => "newest",
            Order::Queue => "queue",
            Order::Relevance => "relevance",
        };
        let arguments = json!({
            "statuses": query.statuses, "route": query.route, "viewportBucket": query.viewport_bucket,
            "file": query.file, "idPart": query.id_part, "author": query.author, "claimedBy": query.claimed_by,
            "awaitingAnswer": query.awaiting_answer, "search": query.search, "order": order, "standing": claim,
            "after": after.cloned().unwrap_or_else(|| json!(query.older_than)),
            "offset": if after.is_some() { 0 } else { query.offset }, "limit": limit,
        });
        self.either(
            || self.call("remarq_query", json!({ "query": arguments })),
            || plain::part(&self.client, query, after, limit),
        )
    }

    fn swap_all(&self, swaps: &[Swap<'_>], write_id: &str) -> Result<Option<Cursor>, Fault> {
        #[derive(Deserialize)]
        struct Outcome {
            won: bool,
            head: Head,
        }
        let describe = |swap: &Swap<'_>| match *swap {
            Swap::Create(new) => json!({ "do": "create", "id": new.id, "columns": rows::columns(new) }),
            Swap::Update { before, after } => {
                let columns = rows::changed_columns(before, after);
                json!({ "do": "update", "id": before.id, "rev": before.rev, "columns": columns })
            }
            Swap::Delete(old) => json!({ "do": "delete", "id": old.id, "rev": old.rev }),
            Swap::Image { of, id, bytes } => {
                json!({ "do": "image", "id": of, "image": id, "bytes": BASE64_STANDARD.encode(bytes) })
            }
        };
        let swaps: Vec<_> = swaps.iter().map(describe).collect();
        let outcome: Outcome = self.call("remarq_swap", json!({ "swaps": swaps, "write_id": write_id }))?;
        let cursor = self.heard(&outcome.head);
        Ok(outcome.won.then_some(cursor))
    }
}

impl Store for SupabaseStore {
    fn get(&self, id: &AnnotationId) -> Result<Option<Annotation>> {
        plain::row(&self.client, id)?.as_ref().map(rows::annotation).transpose()
    }

    fn get_many(&self, ids: &[&AnnotationId]) -> Result<HashMap<AnnotationId, Annotation>> {
        let rows: Vec<Row> = self.call("remarq_rows", json!({ "ids": ids }))?;
        Ok(self.reader.readable(&rows).into_iter().map(|annotation| (annotation.id.clone(), annotation)).collect())
    }

    fn query(&self, query: &Query) -> Result<Page> {
        Ok(self.read(query, None)?.0)
    }

    fn query_with_claim(&self, query: &Query, operation_id: Option<&str>) -> Result<(Page, Option<Annotation>)> {
        Ok(self.read(query, operation_id)?)
    }

    fn swap(&self, swaps: &[Swap<'_>]) -> Result<Option<Cursor>> {
        let write_id = random_hex::<12>()?;
        let plain = || plain::swap(&self.client, swaps).map(|won| won.then_some(0));
        self.either(|| self.swap_all(swaps, &write_id), plain).map_err(|fault| match fault {
            Fault::Unreachable { .. } => {
                Error::Outage(format!("{fault}. The change may have been made; look before you repeat it."))
            }
            other => other.into(),
        })
    }

    fn changes(&self, mut after: Cursor, limit: usize) -> Result<Vec<Change>> {
        let pulse = self.pulse()?;
        // Without the migration the poll knows no cursor, and the call says what is missing.
        while after < pulse.cursor {
            let log: Vec<LogRow> = self.call("remarq_changes", json!({ "after": after, "most": limit }))?;
            after = log.last().map_or(pulse.cursor, LogRow::cursor);
            let changes: Vec<_> = log.into_iter().filter_map(LogRow::change).collect();
            if !changes.is_empty() {
                return Ok(changes);
            }
        }
        Ok(Vec::new())
    }

    fn head(&self) -> Result<Cursor> {
        Ok(self.newest()?)
    }

    fn was_deleted(&self, id: &AnnotationId) -> Result<bool> {
        Ok(self.call("remarq_was_deleted", json!({ "annotation": id }))?)
    }

    fn image(&self, of: &AnnotationId, id: &str) -> Result<Option<Vec<u8>>> {
        let text: Option<String> = self.call("remarq_image", json!({ "annotation": of, "image": id }))?;
        let bytes = text.map(|text| BASE64_STANDARD.decode(text)).transpose();
        bytes.map_err(|cause| Error::Storage(format!("the image {id} in Supabase is malformed: {cause}")))
    }

    fn decks(&self) -> Result<Vec<SavedDeck>> {
        Ok(self.call("remarq_decks", json!({}))?)
    }

    fn swap_deck(&self, id: &str, expected: Option<Rev>, deck: Option<&SavedDeck>) -> Result<bool> {
        Ok(self.call("remarq_swap_deck", json!({ "deck_id": id, "expected": expected, "saved": deck }))?)
    }

    fn close(&self) {}
}
