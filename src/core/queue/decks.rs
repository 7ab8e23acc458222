//! Saved decks. A write names the revision that it replaces, and is safe to repeat.

use serde_json::{Value, json};

use super::{Queue, until_won};
use crate::core::annotation::Rev;
use crate::core::annotation::deck::{self, MAX_DECKS, SavedDeck};
use crate::core::base::json::MAX_INTEGER;
use crate::core::base::{Error, ErrorKind, Result, check};

pub fn all(queue: &Queue) -> Result<Vec<SavedDeck>> {
    queue.store.decks()
}

/// Takes `{deck, expectedRevision?}`.
pub fn save(queue: &Queue, id: &str, mut request: Value) -> Result<SavedDeck> {
    check::object(&request, "the request", |request| {
        request.key("deck").object(|fields| {
            deck::rules(fields);
            fields.key("id").satisfies("the id in the address", |given| given == id);
        });
        request.optional("expectedRevision").integer(1, MAX_INTEGER);
    })?;
    let expected = request["expectedRevision"].as_u64();
    let saved = SavedDeck { deck: request["deck"].take(), revision: expected.map_or(1, |revision| revision + 1) };
    until_won(|| {
        let decks = all(queue)?;
        match decks.iter().find(|current| current.id() == id) {
            Some(current) if *current == saved => Ok(Some(())),
            current if current.map(|current| current.revision) != expected => Err(conflict(current)),
            None if decks.len() >= MAX_DECKS => {
                Err(Error::invalid(format!("a project keeps at most {MAX_DECKS} decks")).with_hint("delete one first"))
            }
            _ => Ok(queue.store.swap_deck(id, expected, Some(&saved))?.then_some(())),
        }
    })?;
    Ok(saved)
}

/// Succeeds when the deck is already gone.
pub fn delete(queue: &Queue, id: &str, expected: Option<Rev>) -> Result<()> {
    until_won(|| match all(queue)?.iter().find(|current| current.id() == id) {
        None => Ok(Some(())),
        Some(current) if Some(current.revision) != expected => Err(conflict(Some(current))),
        Some(_) => Ok(queue.store.swap_deck(id, expected, None)?.then_some(())),
    })
}

fn conflict(current: Option<&SavedDeck>) -> Error {
    Error::new(ErrorKind::DeckConflict, "someone else changed this deck")
        .with_hint("load their version and repeat the change")
        .with_details(json!({ "current": current }))
}
