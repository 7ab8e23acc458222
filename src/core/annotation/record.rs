//! The annotation, in the wire format that web-remarq reads too.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::captured::Captured;
use super::event::{Event, EventKind};
use super::extras::{Comparison, Extras, Reply, Unknown};
use super::fingerprint::Fingerprint;
use super::id::{AnnotationId, Rev};
use super::status::Status;
use crate::core::base::{Error, ErrorKind};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Annotation {
    pub id: AnnotationId,
    pub comment: String,
    pub fingerprint: Fingerprint,
    pub route: String,
    pub viewport: String,
    pub viewport_bucket: u32,
    pub timestamp: u64,
    pub status: Status,
    pub lifecycle: Vec<Event>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quality_check: Option<QualityCheck>,
    pub rev: Rev,
    #[serde(skip)]
    pub extras: Extras,
    /// The store keeps them. Pages never get them, since web-remarq's would send them back and be refused.
    #[serde(flatten, skip_serializing)]
    pub unknown: Unknown,
}

impl Annotation {
    pub fn captured(&self) -> Captured<'_> {
        self.fingerprint.captured()
    }

    /// The rejection that no later fix has answered.
    pub fn rejection(&self) -> Option<&Event> {
        use EventKind::{FixClaimed, Rejected, Verified};
        let latest = self.lifecycle.iter().rfind(|event| matches!(event.kind, Rejected | FixClaimed | Verified));
        latest.filter(|event| event.kind == Rejected)
    }

    /// A person's reopening that no later fix has answered.
    pub fn reopening(&self) -> Option<&Event> {
        let is_reopening = |event: &Event| event.kind == EventKind::Reopened && !event.is_release();
        let latest = self.lifecycle.iter().rfind(|event| is_reopening(event) || event.kind == EventKind::FixClaimed);
        latest.filter(|event| is_reopening(event) && !event.is_by_agent())
    }

    pub fn last_fix(&self) -> Option<&Event> {
        self.lifecycle.get(self.last_fix_position()?)
    }

    pub fn last_fix_position(&self) -> Option<usize> {
        self.lifecycle.iter().rposition(|event| event.kind == EventKind::FixClaimed)
    }

    /// A fix that another client recorded has no revision, so any change since `seen` may be that fix.
    pub fn was_fixed_after(&self, seen: Rev) -> bool {
        self.last_fix().is_some_and(|fix| fix.rev().unwrap_or(self.rev).min(self.rev) > seen)
    }

    /// What the last fix changed, once a page has measured it.
    pub fn comparison(&self) -> Option<&Comparison> {
        self.extras.comparison.as_ref().filter(|comparison| Some(comparison.fix) == self.last_fix_position())
    }

    /// Any step closes a question, and an answer is a step.
    pub fn is_awaiting_answer(&self) -> bool {
        let is_open = |reply: &Reply| reply.question && reply.events == self.lifecycle.len();
        self.status == Status::InProgress && self.extras.thread.iter().any(is_open)
    }

    pub fn author(&self) -> Option<&str> {
        self.lifecycle.iter().find(|event| event.kind == EventKind::Created)?.actor_name.as_deref()
    }

    /// Its place in the queue.
    pub fn pending_since(&self) -> Option<u64> {
        let came_back = self.lifecycle.last().filter(|event| event.kind != EventKind::Created);
        (self.status == Status::Pending).then(|| came_back.map_or(self.timestamp, |event| event.timestamp))
    }

    /// The operation id of the claim that stands.
    pub fn claimed_by(&self) -> Option<&str> {
        self.lifecycle.last().filter(|_| self.status == Status::InProgress)?.op_id.as_deref()
    }

    /// Notes on the fix that was just reported how many files and lines it changed.
    pub fn note_counts(&mut self, counts: Value) {
        if let Some(fix) = self.lifecycle.last_mut() {
            fix.extra.insert(Event::CHANGED.to_owned(), counts);
        }
    }

    pub fn next_revision(&self) -> Self {
        Self { rev: self.rev + 1, ..self.clone() }
    }
}

/// A write was meant for another revision than `current`, which is nothing when the record is gone.
pub fn conflict(current: Option<&Annotation>) -> Error {
    Error::new(ErrorKind::Conflict, "the annotation changed since it was read")
        .with_hint("read it again and repeat the change")
        .with_details(json!({ "current": current, "rev": current.map(|current| current.rev) }))
}

pub fn not_found(id: &str) -> Error {
    Error::new(ErrorKind::NotFound, format!("no annotation has the id {id:?}"))
        .with_hint("list the annotations to see their ids")
}

/// The result of the page's own check of a comment, kept as sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QualityCheck {
    pub score: Score,
    #[serde(flatten)]
    pub findings: Map<String, Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Score {
    Clear,
    Ambiguous,
    Unactionable,
}

/// The width of a `1280x720` viewport, if that is its form.
pub fn viewport_width(viewport: &str) -> Option<u32> {
    let (width, height) = viewport.split_once('x')?;
    let is_size = |part: &str| (1..=5).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    width.parse().ok().filter(|_| is_size(width) && is_size(height))
}

/// For a record that has not been checked yet.
pub fn bucket_in(record: &Value) -> u32 {
    record["viewport"].as_str().and_then(viewport_width).map_or(0, bucket_of)
}

pub fn bucket_of(width: u32) -> u32 {
    width / 100 * 100
}
