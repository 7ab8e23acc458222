//! What the database answers to a read.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use super::rows::Row;
use crate::core::annotation::Status;
use crate::core::store::change::{Cursor, Pulse};

/// The most rows that one request asks for.
pub const PAGE: usize = 500;

#[derive(Deserialize)]
pub struct Head {
    pub cursor: Cursor,
    totals: HashMap<String, usize>,
}

impl Head {
    pub fn pulse(&self) -> Pulse {
        let pending = self.totals.get(<&str>::from(Status::Pending));
        Pulse { cursor: self.cursor, has_pending: pending.is_some_and(|&count| count > 0) }
    }
}

/// As much of a query's answer as one request brings.
#[derive(Deserialize)]
pub struct Part {
    pub rows: Vec<Row>,
    pub total: usize,
    /// Where the next part starts. It names a place in the order, so changes meanwhile shift nothing.
    pub next: Option<Value>,
    pub head: Option<Head>,
    pub standing: Option<Row>,
}
