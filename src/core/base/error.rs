//! A failure: what kind it is, what happened, and what to do about it.

use std::fmt::{self, Display};
use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorKind {
    NotFound,
    /// What the caller gave breaks a rule.
    Invalid,
    /// The annotation's status does not allow the step.
    WrongStatus,
    HistoryFull,
    /// A newer fix was claimed since the person looked.
    StaleVerdict,
    /// The agent's claim has passed to someone else.
    ClaimLost,
    /// A person has said something that the agent must read before it reports.
    Unread,
    /// A fix's change cannot be taken out of the files.
    CannotUndo,
    /// The annotation changed since it was read.
    Conflict,
    DeckConflict,
    /// A config file, a variable or an editor's entry is wrong.
    Settings,
    Port,
    File,
    Store,
    /// The store's disk is full, or this process or system may not write there.
    #[serde(rename = "store")]
    Unwritable,
    /// The store cannot be reached. That may pass, so a wait goes on.
    Outage,
    /// The changes that a follower has yet to read are no longer kept.
    Behind,
    /// The operating system did not give what was asked of it.
    System,
}

impl ErrorKind {
    /// Whether the lifecycle refused a step.
    pub fn is_refusal(self) -> bool {
        matches!(
            self,
            Self::WrongStatus
                | Self::HistoryFull
                | Self::StaleVerdict
                | Self::ClaimLost
                | Self::Unread
                | Self::CannotUndo
        )
    }

    /// Clients know four codes, so several kinds share one.
    fn code(self) -> &'static str {
        match self {
            Self::NotFound => "annotation_not_found",
            Self::Invalid => "validation_error",
            Self::WrongStatus
            | Self::HistoryFull
            | Self::StaleVerdict
            | Self::ClaimLost
            | Self::Unread
            | Self::CannotUndo
            | Self::Conflict
            | Self::DeckConflict => "invalid_transition",
            Self::Settings
            | Self::Port
            | Self::File
            | Self::Store
            | Self::Unwritable
            | Self::Outage
            | Self::Behind
            | Self::System => "storage_error",
        }
    }
}

#[derive(Debug)]
pub struct Error {
    pub kind: ErrorKind,
    message: String,
    /// A sentence, or a clause in lower case.
    hint: Option<String>,
    details: Option<Box<Value>>,
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), hint: None, details: None }
    }

    pub fn invalid(problem: impl Into<String>) -> Self {
        Self::invalid_fields(vec![problem.into()])
    }

    /// Each problem names its field.
    pub fn invalid_fields(problems: Vec<String>) -> Self {
        Self::new(ErrorKind::Invalid, problems.join("; ")).with_details(problems.into())
    }

    /// For `map_err`: says what could not be done to which file.
    pub fn file<E: Display>(verb: &str, path: &Path) -> impl FnOnce(E) -> Self {
        move |cause| Self::new(ErrorKind::File, format!("cannot {verb} {}: {cause}", path.display()))
    }

    /// Says what to do next.
    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Adds what a program needs in order to react.
    pub fn with_details(self, details: Value) -> Self {
        Self { details: Some(details.into()), ..self }
    }

    /// Without the hint.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    pub fn details(&self) -> Option<&Value> {
        self.details.as_deref()
    }

    /// The failure as agents and `--json` callers receive it. `message` holds the hint too, for those who read no more.
    pub fn report(&self) -> Value {
        let mut report = json!({ "code": self.kind.code(), "message": self.to_string() });
        if let Some(details) = self.details().filter(|_| self.kind.is_refusal()) {
            report["details"] = details.clone();
        }
        report["kind"] = json!(self.kind);
        if let Some(hint) = self.hint() {
            report["hint"] = hint.into();
        }
        report
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)?;
        match self.hint() {
            Some(clause) if clause.starts_with(char::is_lowercase) => write!(out, "; {clause}"),
            Some(sentence) => write!(out, ". {sentence}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}
