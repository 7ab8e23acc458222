//! Domscribe's statuses, and which of remarq's each stands for.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::core::annotation::{Actor, Annotation, Event, Status};

/// Domscribe's, and the same in capitals.
pub const SPELLINGS: &[&str] = &[
    "queued",
    "processing",
    "processed",
    "failed",
    "archived",
    "QUEUED",
    "PROCESSING",
    "PROCESSED",
    "FAILED",
    "ARCHIVED",
];

#[derive(Clone, Copy, PartialEq, Serialize, strum::EnumString, strum::IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
pub enum State {
    Queued,
    Processing,
    Processed,
    Failed,
    Archived,
}

impl State {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn statuses(self) -> &'static [Status] {
        match self {
            Self::Queued => &[Status::Pending],
            Self::Processing => &[Status::InProgress],
            Self::Processed => &[Status::FixedUnverified, Status::Verified],
            Self::Failed | Self::Archived => &[Status::Dismissed],
        }
    }

    /// A draft has none.
    pub fn of(annotation: &Annotation) -> Option<Self> {
        let has_failed =
            |last: &Event| last.actor == Some(Actor::Agent) && last.label() == Some(Self::Failed.capitals());
        match annotation.status {
            Status::Dismissed if annotation.lifecycle.last().is_some_and(has_failed) => Some(Self::Failed),
            Status::Dismissed => Some(Self::Archived),
            status => Self::ALL.iter().copied().find(|state| state.statuses().contains(&status)),
        }
    }

    pub fn capitals(self) -> &'static str {
        self.into()
    }
}

/// A state as a caller wrote it.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct GivenState {
    pub state: State,
    pub is_in_capitals: bool,
}

impl TryFrom<String> for GivenState {
    type Error = strum::ParseError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(|state: State| Self { state, is_in_capitals: text == state.capitals() })
    }
}
