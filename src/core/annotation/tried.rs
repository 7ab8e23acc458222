//! A value that the person tried on the page, and wants in the code.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::cascade::CapturedCascade;
use super::words::CapturedWords;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CapturedTry {
    /// As CSS names it, or `text`.
    pub property: String,
    pub from: String,
    pub to: String,
    /// When a utility class gave the old value.
    pub classes: Option<ClassSwap>,
    /// Whether all sides had one value.
    #[serde(default)]
    pub is_uniform: bool,
    /// For a text.
    pub words: Option<CapturedWords>,
    /// Only the rule that gave the old value.
    cascade: Option<Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassSwap {
    pub from: String,
    pub to: Vec<String>,
}

impl CapturedTry {
    pub fn cascade(&self) -> CapturedCascade {
        self.cascade.as_ref().map(CapturedCascade::of).unwrap_or_default()
    }
}
