//! A deck: the columns of the board, saved under a name.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::column::source_rules;
use super::id::Rev;
use crate::core::base::check::Field;

pub const MAX_DECKS: usize = 200;
const MAX_COLUMNS: usize = 6;
const MAX_ID: usize = 128;
const MAX_TITLE: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedDeck {
    pub deck: Value,
    pub revision: Rev,
}

impl SavedDeck {
    pub fn id(&self) -> &str {
        self.deck["id"].as_str().unwrap_or_default()
    }
}

pub fn rules(deck: &mut Field<'_>) {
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
