use std::fmt::Display;
use std::path::Path;

use serde_json::{Value, json};

use super::board::SavedDeck;
use super::lifecycle::Refusal;
use super::record::Annotation;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no annotation has the id {0:?}; list the annotations to see their ids")]
    NotFound(String),
    #[error("{0}")]
    Refused(Box<Refusal>),
    /// Holds the record as it is now, or nothing when it is gone.
    #[error("the annotation changed since it was read; read it again and repeat the change")]
    Conflict(Option<Box<Annotation>>),
    #[error("someone else changed this deck; load their version and repeat the change")]
    DeckConflict(Option<Box<SavedDeck>>),
    /// Each problem names its field.
    #[error("{}", .0.join("; "))]
    Invalid(Vec<String>),
    #[error("{0}")]
    Storage(String),
    /// The team's store cannot be reached. That may pass, so a wait goes on.
    #[error("{0}")]
    Outage(String),
}

impl Error {
    pub fn invalid(problem: impl Into<String>) -> Self {
        Self::Invalid(vec![problem.into()])
    }

    /// For `map_err`: says what could not be done to which file.
    pub fn file<E: Display>(verb: &str, path: &Path) -> impl FnOnce(E) -> Self {
        move |cause| Self::Storage(format!("cannot {verb} {}: {cause}", path.display()))
    }

    /// The failure as agents and `--json` callers receive it.
    pub fn report(&self) -> Value {
        let code = match self {
            Self::NotFound(_) => "annotation_not_found",
            Self::Refused(_) | Self::Conflict(_) | Self::DeckConflict(_) => "invalid_transition",
            Self::Invalid(_) => "validation_error",
            Self::Storage(_) | Self::Outage(_) => "storage_error",
        };
        let mut report = json!({ "code": code, "message": self.to_string() });
        if let Self::Refused(refusal) = self {
            report["details"] = refusal.details();
        }
        report
    }
}
