//! A refusal or a fault as protocol 2 reports it: `{error, code, details?}`.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::core::base::{Error, ErrorKind, Result};

pub type Answer<T = Json<Value>> = Result<T, Failure>;

pub struct Failure {
    status: StatusCode,
    body: Box<Value>,
}

impl Failure {
    pub fn new(status: StatusCode, code: &str, message: impl Into<String>) -> Self {
        Self { status, body: json!({ "error": message.into(), "code": code }).into() }
    }

    pub fn bad_request(code: &str, message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, code, message)
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", "there is no such route")
    }

    /// The same failure under another name.
    pub fn called(mut self, status: StatusCode, code: &str) -> Self {
        self.status = status;
        self.body["code"] = code.into();
        self
    }

    pub fn invalid_annotation(error: Error) -> Self {
        Self::from(error).called(StatusCode::BAD_REQUEST, "invalid_annotation")
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let (status, code) = match error.kind {
            ErrorKind::NotFound => (StatusCode::NOT_FOUND, "annotation_not_found"),
            ErrorKind::Invalid => (StatusCode::BAD_REQUEST, "invalid_input"),
            ErrorKind::WrongStatus | ErrorKind::ClaimLost | ErrorKind::Unread => {
                (StatusCode::CONFLICT, "invalid_transition")
            }
            ErrorKind::CannotUndo => (StatusCode::CONFLICT, "cannot_undo"),
            ErrorKind::HistoryFull => (StatusCode::CONFLICT, "history_full"),
            ErrorKind::StaleVerdict => (StatusCode::CONFLICT, "stale_verdict"),
            ErrorKind::Conflict => (StatusCode::CONFLICT, "conflict"),
            ErrorKind::DeckConflict => (StatusCode::CONFLICT, "deck_conflict"),
            ErrorKind::Settings
            | ErrorKind::Port
            | ErrorKind::File
            | ErrorKind::Store
            | ErrorKind::Unwritable
            | ErrorKind::Outage
            | ErrorKind::Behind
            | ErrorKind::System => (StatusCode::INTERNAL_SERVER_ERROR, "internal"),
        };
        let mut failure = Self::new(status, code, error.to_string());
        if let Some(details) = error.details() {
            failure.body["details"] = details.clone();
        }
        failure
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, [("cache-control", "no-store")], Json(self.body)).into_response()
    }
}
