use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use strum::{Display, VariantNames};

use super::id::Rev;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum EventKind {
    Created,
    Migrated,
    Submitted,
    Acknowledged,
    FixClaimed,
    Dismissed,
    Reopened,
    Verified,
    Rejected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Actor {
    Designer,
    Agent,
    Developer,
}

/// One step of an annotation's history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Event {
    #[serde(rename = "type")]
    pub kind: EventKind,
    pub actor: Option<Actor>,
    pub timestamp: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actor_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub op_id: Option<String>,
    /// Keys beyond web-remarq's. They are kept as sent, so even remarq's own may hold any value.
    #[serde(flatten)]
    pub extra: Map<String, Value>,
}

impl Event {
    pub const SUMMARY: &str = "summary";
    pub const REV: &str = "rev";
    pub const RELEASED: &str = "released";
    /// The long-running process that made a claim.
    pub const SERVER: &str = "server";
    /// Tells apart steps of one type, such as the release that an answer makes.
    pub const LABEL: &str = "label";
    pub const ANSWERED: &str = "answered";

    pub fn new(kind: EventKind, actor: Option<Actor>, timestamp: u64) -> Self {
        Self { kind, actor, timestamp, actor_name: None, reason: None, op_id: None, extra: Map::new() }
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.extra.get(key)?.as_str()
    }

    /// The revision that a claimed fix or a release made.
    pub fn rev(&self) -> Option<Rev> {
        self.extra.get(Self::REV)?.as_u64()
    }

    /// Whether this only records that a reply answered a question. The reply itself says more.
    pub fn is_answer(&self) -> bool {
        self.text(Self::LABEL) == Some(Self::ANSWERED)
    }

    /// A release and a reopening share the `reopened` type.
    pub fn is_release(&self) -> bool {
        self.extra.get(Self::RELEASED) == Some(&Value::Bool(true))
    }
}
