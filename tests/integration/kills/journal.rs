//! What each process sent, and what it was told.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

pub const STALE_VERDICT: &str = "stale_verdict";

/// What a run must include to prove anything.
const KINDS: [&str; 18] = [
    "create",
    "verify",
    "reject",
    "reopen",
    "dismiss",
    "reply",
    "edit",
    "attach",
    "replace image",
    "delete",
    "acknowledge",
    "claim_next",
    "claim_fix",
    "release",
    "question",
    "terminal step",
    "terminal reply",
    STALE_VERDICT,
];

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// Its process died first, so it may or may not have been stored.
    Unanswered,
    /// With the annotation's revision afterwards. A deletion has none.
    Accepted(Option<u64>),
    Refused(String),
}

#[derive(Clone, Debug)]
pub struct Write {
    /// Also the text of a reply, the last word of an edit and the id of an image.
    pub operation: String,
    pub id: String,
    pub kind: &'static str,
    /// For a verdict, how many fixes its sender had seen.
    pub fixes_seen: usize,
    pub outcome: Outcome,
}

impl Write {
    pub fn is_accepted(&self) -> bool {
        matches!(self.outcome, Outcome::Accepted(_))
    }

    pub fn is_stale(&self) -> bool {
        matches!(&self.outcome, Outcome::Refused(code) if code == STALE_VERDICT)
    }
}

#[derive(Default)]
pub struct Journal {
    operations: AtomicUsize,
    writes: Mutex<Vec<Write>>,
}

impl Journal {
    pub fn begin(&self, kind: &'static str, id: String) -> Write {
        let operation = format!("op{}", self.operations.fetch_add(1, Ordering::Relaxed));
        Write { operation, id, kind, fixes_seen: 0, outcome: Outcome::Unanswered }
    }

    /// Gives whether its process is still alive.
    pub fn end(&self, write: Write) -> bool {
        let is_answered = write.outcome != Outcome::Unanswered;
        self.writes.lock().unwrap().push(write);
        is_answered
    }

    pub fn writes(&self) -> Vec<Write> {
        self.writes.lock().unwrap().clone()
    }

    /// Accepted writes and stale verdicts by kind. What a deletion may have erased cannot be audited, so is left out.
    pub fn tally(&self) -> BTreeMap<&'static str, usize> {
        let writes = self.writes();
        let deletions = writes.iter().filter(|write| write.kind == "delete");
        let erased: BTreeSet<_> = deletions.map(|write| &write.id).collect();
        let mut tally = BTreeMap::new();
        for write in writes.iter().filter(|write| write.kind == "delete" || !erased.contains(&write.id)) {
            if write.is_accepted() {
                *tally.entry(write.kind).or_default() += 1;
            } else if write.is_stale() {
                *tally.entry(STALE_VERDICT).or_default() += 1;
            }
        }
        tally
    }

    pub fn missing_kinds(&self) -> Vec<&'static str> {
        let tally = self.tally();
        KINDS.into_iter().filter(|kind| !tally.contains_key(kind)).collect()
    }
}

/// A PNG signature, then enough to fill several pages of the database.
pub fn image_of(operation: &str) -> Vec<u8> {
    [b"\x89PNG\r\n\x1a\n", operation.repeat(2000).as_bytes()].concat()
}

pub fn fixes_in(history: &[serde_json::Value]) -> usize {
    history.iter().filter(|event| event["type"] == "fix_claimed").count()
}
