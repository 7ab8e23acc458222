//! What happened to the working tree since a pick. It decides how much a changed element must show to be the picked one.

use std::fmt;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::Serialize;

use crate::core::annotation::{Annotation, EventKind};
use crate::core::project::Checkout;
use crate::core::source::Kinship;

/// The comment was made on another branch than the one that is checked out.
#[derive(Clone, Debug, Serialize)]
pub struct OtherBranch {
    pub picked: String,
    pub now: String,
    #[serde(skip)]
    since: SystemTime,
}

impl OtherBranch {
    pub fn between(picked: String, now: Checkout) -> Option<Self> {
        (picked != now.branch).then_some(Self { picked, now: now.branch, since: now.since })
    }
}

impl fmt::Display for OtherBranch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the comment was made on {}, and {} is checked out", self.picked, self.now)
    }
}

#[derive(Default)]
pub struct History {
    pub other_branch: Option<OtherBranch>,
    /// From when on an edit may be an agent's work on this annotation.
    worked_since: Option<SystemTime>,
}

impl History {
    pub fn of(annotation: &Annotation, other_branch: Option<OtherBranch>) -> Self {
        let first = |kind| annotation.lifecycle.iter().find(|event| event.kind == kind);
        let claimed = first(EventKind::Acknowledged).map(|event| event.timestamp);
        // A fix may be reported without a claim.
        let worked_since = first(EventKind::FixClaimed).map(|_| annotation.timestamp).or(claimed);
        Self { other_branch, worked_since: worked_since.map(moment) }
    }

    /// For an element of a file that was last written then.
    pub fn least_kinship(&self, modified: SystemTime) -> Kinship {
        let came_with_switch = self.other_branch.as_ref().is_some_and(|branch| modified <= branch.since);
        let may_be_the_fix = self.worked_since.is_some_and(|since| since <= modified) && !came_with_switch;
        match self.other_branch {
            _ if may_be_the_fix => Kinship::Place,
            Some(_) => Kinship::Identity,
            None => Kinship::Looks,
        }
    }
}

pub fn moment(milliseconds: u64) -> SystemTime {
    // The end of the year 9999. A page may name any time, and that of Windows overflows.
    const LATEST: u64 = 253_402_300_799_999;
    UNIX_EPOCH + Duration::from_millis(milliseconds.min(LATEST))
}
