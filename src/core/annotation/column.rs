//! What a column of the board shows.

use serde::Deserialize;
use strum::VariantNames;

use super::limits::MAX_TEXT;
use super::status::Status;
use crate::core::base::check::Field;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum ColumnSource {
    Search {
        query: String,
        order: Option<String>,
    },
    Status {
        #[serde(deserialize_with = "crate::core::base::check::one_or_more")]
        status: Vec<Status>,
    },
    Question {},
    Route {
        route: String,
    },
    File {
        file: String,
    },
    User {
        name: String,
    },
}

pub fn source_rules(source: &mut Field<'_>) {
    source.key("kind").one_of(&["search", "status", "question", "route", "file", "user"]);
    source.optional("platform").one_of(&["local", "supabase"]);
    let keys: &[&str] = match source.value()["kind"].as_str() {
        Some("search") => &["query", "order"],
        Some("status") => &["status"],
        Some("route") => &["route"],
        Some("file") => &["file"],
        Some("user") => &["name"],
        _ => &[],
    };
    source.only_keys(&[&["kind", "platform"], keys].concat());
    for &key in keys {
        match key {
            "order" => source.optional(key).one_of(&["Latest", "Top"]),
            "status" => source.key(key).one_or_more_of(Status::VARIANTS),
            _ => source.key(key).text(1, MAX_TEXT),
        }
    }
}
