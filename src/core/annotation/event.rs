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
    /// On a fix, how many files and lines it changed.
    pub const CHANGED: &str = "changed";
    pub const REV: &str = "rev";
    pub const RELEASED: &str = "released";
    /// The long-running process that made a claim, or gave it back.
    pub const SERVER: &str = "server";
    /// The worker whose command took the step.
    pub const WORKER: &str = "worker";
    /// On a claim, a digest of all that people had said by then.
    pub const HEARD: &str = "heard";
    /// Tells apart steps of one type, such as the release that an answer makes.
    pub const LABEL: &str = "label";
    pub const ANSWERED: &str = "answered";
    /// A worker's command failed.
    pub const FAILED: &str = "failed";
    /// The work was cut short, which says nothing about the annotation.
    pub const STOPPED: &str = "stopped";
    /// A person said more than the agent had read.
    pub const AMENDED: &str = "amended";
    /// The claim's holder was gone.
    pub const ABANDONED: &str = "abandoned";
    /// remarq made the edit itself.
    pub const APPLIED: &str = "applied";
    /// An agent freed a claim that was not its own.
    pub const RETURNED: &str = "returned";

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

    pub fn label(&self) -> Option<&str> {
        self.text(Self::LABEL)
    }

    pub fn is_by_agent(&self) -> bool {
        self.actor == Some(Actor::Agent)
    }

    /// Whether this only records that a reply answered a question. The reply itself says more.
    pub fn is_answer(&self) -> bool {
        self.label() == Some(Self::ANSWERED)
    }

    /// What its actor did, such as "rejected the fix".
    pub fn deed(&self) -> &'static str {
        match self.kind {
            EventKind::Created => "commented",
            EventKind::Migrated => "migrated it",
            EventKind::Submitted => "submitted it",
            EventKind::Acknowledged => "claimed it",
            EventKind::FixClaimed => "reported a fix",
            EventKind::Dismissed => "dismissed it",
            EventKind::Reopened if self.is_giving_up() => "could not do it",
            EventKind::Reopened if self.is_release() => "returned it to the queue",
            EventKind::Reopened => "reopened it",
            EventKind::Verified => "verified the fix",
            EventKind::Rejected => "rejected the fix",
        }
    }

    /// Its summary or its reason.
    pub fn words(&self) -> Option<&str> {
        self.text(Self::SUMMARY).or(self.reason.as_deref())
    }

    /// For an agent, on one line, such as `A person rejected the fix: "Too dark"`.
    pub fn in_words(&self) -> String {
        let who = if self.is_by_agent() { "An agent" } else { "A person" };
        let words = self.words().map(|words| format!(": {}", Value::from(words)));
        format!("{who} {}{}", self.deed(), words.unwrap_or_default())
    }

    /// Whether an agent gave back its own claim because it could not do the work.
    pub fn is_giving_up(&self) -> bool {
        self.is_release() && self.is_by_agent() && matches!(self.label(), None | Some(Self::FAILED))
    }

    /// A release and a reopening share the `reopened` type.
    pub fn is_release(&self) -> bool {
        self.extra.get(Self::RELEASED) == Some(&Value::Bool(true))
    }
}
