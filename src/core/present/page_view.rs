use serde::Serialize;

use crate::core::annotation::Annotation;
use crate::core::annotation::extras::{Amendment, Comparison, Image, Reply};

/// An annotation as the overlay and the board get it. They hold no rules, so it says what they may offer.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageView<'a> {
    pub annotation: &'a Annotation,
    pub actions: Vec<&'static str>,
    pub thread: &'a [Reply],
    pub images: &'a [Image],
    pub comparison: Option<&'a Comparison>,
    pub awaiting_answer: bool,
    pub stalled: bool,
    pub failed: bool,
    pub amendments: &'a [Amendment],
}
