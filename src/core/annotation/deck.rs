//! Saved decks. A write names the revision that it replaces, and is safe to repeat.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::column::source_rules;
use crate::core::operations::until_won;
use crate::core::record::Rev;
use crate::core::record::validate::{self, Field, MAX_INTEGER};
use crate::core::{Core, Error, Result};

const MAX_DECKS: usize = 200;
const MAX_COLUMNS: usize = 6;
const MAX_ID: usize = 128;
const MAX_TITLE: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedDeck {
    pub deck: Value,
    pub revision: Rev,
}

fn deck_rules(deck: &mut Field<'_>) {
    deck.only_keys(&["id", "title", "columns"]);
    deck.key("id").text(1, MAX_ID);
    deck.key("title").text(0, MAX_TITLE);
    deck.key("columns").list(0, MAX_COLUMNS, |column| {
        column.object(|column| {
            column.only_keys(&["id", "title", "connectionId", "source"]);
            column.key("id").text(1, MAX_ID);
            column.key("title").text(0, MAX_TITLE);
            column.key("connectionId").text(1, MAX_ID);
            column.key("source").object(source_rules);
        });
    });
}

impl Core {
    pub fn decks(&self) -> Result<Vec<SavedDeck>> {
        self.store.decks()
    }

    /// Takes `{deck, expectedRevision?}`.
    pub fn save_deck(&self, id: &str, mut request: Value) -> Result<SavedDeck> {
        validate::check(&request, "the request", |request| {
            request.key("deck").object(|deck| {
                deck_rules(deck);
                deck.key("id").satisfies("the id in the address", |given| given == id);
            });
            request.optional("expectedRevision").integer(1, MAX_INTEGER);
        })?;
        let expected = request["expectedRevision"].as_u64();
        let saved = SavedDeck { deck: request["deck"].take(), revision: expected.map_or(1, |revision| revision + 1) };
        until_won(|| {
            let decks = self.decks()?;
            match decks.iter().find(|current| current.deck["id"] == id) {
                Some(current) if *current == saved => Ok(Some(())),
                current if current.map(|current| current.revision) != expected => Err(conflict(current)),
                None if decks.len() >= MAX_DECKS => {
                    Err(Error::invalid(format!("a project keeps at most {MAX_DECKS} decks; delete one first")))
                }
                _ => Ok(self.store.swap_deck(id, expected, Some(&saved))?.then_some(())),
            }
        })?;
        Ok(saved)
    }

    /// Succeeds when the deck is already gone.
    pub fn delete_deck(&self, id: &str, expected: Option<Rev>) -> Result<()> {
        until_won(|| match self.decks()?.iter().find(|current| current.deck["id"] == id) {
            None => Ok(Some(())),
            Some(current) if Some(current.revision) != expected => Err(conflict(Some(current))),
            Some(_) => Ok(self.store.swap_deck(id, expected, None)?.then_some(())),
        })
    }
}

fn conflict(current: Option<&SavedDeck>) -> Error {
    Error::DeckConflict(current.cloned().map(Box::new))
}
