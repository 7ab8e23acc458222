//! Each of the store's operations, as a call of one of the database's functions.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use parking_lot::Mutex;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::answers::{Head, PAGE, Part};
use super::client::{Client, Request};
use super::fault::Fault;
use super::poll::{POLL_INTERVAL, Poll};
use super::rows::{self, LogRow, Reader, Row};
use super::settings::Settings;
use super::{health, placements, plain};
use crate::core::annotation::deck::SavedDeck;
use crate::core::annotation::{Annotation, AnnotationId, Rev};
use crate::core::base::{Error, ErrorKind, Finding, Result, random_hex};
use crate::core::store::boundary::{Profile, Store};
use crate::core::store::change::{Change, Cursor, Pulse, Swap};
use crate::core::store::query::{Order, Page, Placement, Query};

/// Supabase ends a statement of the anonymous role after three seconds.
const WRITE_BATCH: usize = 100;

pub struct TeamStore {
    client: Client,
    /// Unknown until a request tells.
    is_migrated: Mutex<Option<bool>>,
    poll: Poll,
    reader: Reader,
}

impl TeamStore {
    pub fn new(settings: Settings) -> Self {
        let (poll, reader) = Default::default();
        Self { client: Client::new(settings), is_migrated: Mutex::new(None), poll, reader }
    }

    /// Tries the address and both keys. [`Fault::Migration`] means that not even web-remarq's tables are there.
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

    /// The poll that all of the process's waiters share.
    fn shared_pulse(&self) -> Result<Pulse, Fault> {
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
        // The functions have no such filter, and the table answers under either script.
        if query.unstamped {
            return plain::part(&self.client, query, after, limit);
        }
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

impl Store for TeamStore {
    fn profile(&self) -> Profile {
        let settings = &self.client.settings;
        Profile {
            name: settings.store_name().into(),
            platform: "supabase",
            origin: Some(settings.service.origin()),
            is_shared: true,
            poll_interval: POLL_INTERVAL,
            write_batch: WRITE_BATCH,
        }
    }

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

    fn placements(&self, path: &str) -> Result<Vec<Placement>> {
        Ok(placements::at(&self.client, path)?)
    }

    fn query_with_claim(&self, query: &Query, operation_id: Option<&str>) -> Result<(Page, Option<Annotation>)> {
        Ok(self.read(query, operation_id)?)
    }

    fn swap(&self, swaps: &[Swap<'_>]) -> Result<Option<Cursor>> {
        let write_id = random_hex::<12>()?;
        let plain = || plain::swap(&self.client, swaps).map(|won| won.then_some(0));
        self.either(|| self.swap_all(swaps, &write_id), plain).map_err(|fault| match fault {
            Fault::Unreachable { .. } => {
                Error::from(fault).with_hint("The change may have been made; look before you repeat it.")
            }
            other => other.into(),
        })
    }

    fn changes(&self, mut after: Cursor, limit: usize) -> Result<Vec<Change>> {
        let pulse = self.shared_pulse()?;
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
        bytes.map_err(|cause| Error::new(ErrorKind::Store, format!("the image {id} in Supabase is malformed: {cause}")))
    }

    fn decks(&self) -> Result<Vec<SavedDeck>> {
        Ok(self.call("remarq_decks", json!({}))?)
    }

    fn swap_deck(&self, id: &str, expected: Option<Rev>, deck: Option<&SavedDeck>) -> Result<bool> {
        Ok(self.call("remarq_swap_deck", json!({ "deck_id": id, "expected": expected, "saved": deck }))?)
    }

    fn can_hold_decks(&self) -> Result<bool> {
        Ok(self.is_migrated()?)
    }

    fn pulse(&self) -> Result<Option<Pulse>> {
        Ok(Some(self.shared_pulse()?))
    }

    fn has_answered(&self) -> bool {
        self.is_migrated.lock().is_some()
    }

    fn examine(&self) -> Vec<Finding> {
        health::findings(self.is_migrated())
    }
}
