//! What to search the source for, when no line is known or the line has moved.

use serde::Serialize;

use crate::core::annotation::Captured;
use crate::core::locate::origins::found::{Confidence, Hint};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SearchHints<'a> {
    pub grep_queries: Vec<GrepQuery>,
    pub dom_context: &'a str,
    pub tag_name: &'a str,
    pub classes: Vec<&'a str>,
}

#[derive(Debug, Serialize)]
pub struct GrepQuery {
    pub query: String,
    pub glob: String,
    pub confidence: Confidence,
}

impl<'a> SearchHints<'a> {
    pub fn of(captured: Captured<'a>, hints: &[Hint]) -> Self {
        let query =
            |hint: &Hint| GrepQuery { query: hint.query.clone(), glob: hint.glob.clone(), confidence: hint.confidence };
        Self {
            grep_queries: hints.iter().map(query).collect(),
            dom_context: captured.dom_path().unwrap_or_default(),
            tag_name: captured.tag_name(),
            classes: captured.classes(),
        }
    }
}
