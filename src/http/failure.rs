//! A refusal or a fault as protocol 2 reports it: `{error, code, details?}`.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::core::Error;
use crate::core::lifecycle::Obstacle;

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
        let (status, code, details) = match &error {
            Error::NotFound(_) => (StatusCode::NOT_FOUND, "annotation_not_found", None),
            Error::Refused(refusal) => {
                let code = match refusal.obstacle {
                    Obstacle::WrongStatus | Obstacle::AwaitsVerdict => "invalid_transition",
                    Obstacle::HistoryFull => "history_full",
                    Obstacle::NewerFix => "stale_verdict",
                };
                (StatusCode::CONFLICT, code, Some(refusal.details()))
            }
            Error::Conflict(current) => {
                let rev = current.as_ref().map(|current| current.rev);
                (StatusCode::CONFLICT, "conflict", Some(json!({ "current": current, "rev": rev })))
            }
            Error::DeckConflict(current) => {
                (StatusCode::CONFLICT, "deck_conflict", Some(json!({ "current": current })))
            }
            Error::Invalid(problems) => (StatusCode::BAD_REQUEST, "invalid_input", Some(json!(problems))),
            Error::Storage(_) | Error::Outage(_) => (StatusCode::INTERNAL_SERVER_ERROR, "internal", None),
        };
        let mut failure = Self::new(status, code, error.to_string());
        if let Some(details) = details {
            failure.body["details"] = details;
        }
        failure
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, [("cache-control", "no-store")], Json(self.body)).into_response()
    }
}
