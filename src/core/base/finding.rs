//! What `doctor` learned from one check.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Ok,
    Fail,
    /// Waits for a person, such as to restart an editor.
    Blocked,
    Skipped,
}

#[derive(Debug, Serialize)]
pub struct Finding {
    pub id: String,
    pub status: Verdict,
    pub detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

impl Finding {
    fn new(id: &str, status: Verdict, detail: impl Into<String>, hint: Option<String>) -> Self {
        Self { id: id.to_owned(), status, detail: detail.into(), hint }
    }

    pub fn ok(id: &str, detail: impl Into<String>) -> Self {
        Self::new(id, Verdict::Ok, detail, None)
    }

    pub fn skipped(id: &str, detail: impl Into<String>) -> Self {
        Self::new(id, Verdict::Skipped, detail, None)
    }

    pub fn fail(id: &str, detail: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(id, Verdict::Fail, detail, Some(hint.into()))
    }

    pub fn blocked(id: &str, detail: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(id, Verdict::Blocked, detail, Some(hint.into()))
    }
}
