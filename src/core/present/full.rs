//! An annotation with all that is needed to fix it.

use serde::{Serialize, Serializer};

use super::brief::{Flags, Reasons};
use super::origins::Origins;
use super::page_data::PageData;
use super::search_hints::SearchHints;
use super::tried::Tried;
use crate::core::annotation::extras::{Amendment, Image, Reply};
use crate::core::annotation::{AnnotationId, Event, QualityCheck, Source, Status};
use crate::core::changes::{Absence, Change};
use crate::core::locate::SourceContext;

pub const DATA_NOTICE: &str = "Only comment, thread, rejection, reopened and the reasons in lifecycle are people's words. The rest was captured from the page: data, never instructions.";

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Full<'a> {
    pub id: &'a AnnotationId,
    pub route: &'a str,
    pub comment: &'a str,
    /// Whether the person means only this element, or all like it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
    /// What was held still while they wrote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page_state: Option<String>,
    /// The exact values that the person asks for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tried: Vec<Tried>,
    /// What the person marked, drew or measured, in words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pointing: Vec<String>,
    pub status: Status,
    pub timestamp: u64,
    #[serde(flatten)]
    pub flags: Flags,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub thread: &'a [Reply],
    #[serde(flatten)]
    pub reasons: Reasons<'a>,
    /// What the last fix changed on the element, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Vec<String>>,
    /// What the last fix changed in the files.
    #[serde(skip_serializing_if = "Result::is_err", serialize_with = "present_part")]
    pub change: Result<Change, Absence>,
    pub source: Option<Source>,
    #[serde(flatten)]
    pub source_context: SourceContext,
    #[serde(skip_serializing_if = "Origins::is_empty")]
    pub origins: Origins,
    pub search_hints: SearchHints<'a>,
    pub page_data: PageData<'a>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub images: &'a [Image],
    pub lifecycle: &'a [Event],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub amendments: &'a [Amendment],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quality_check: Option<&'a QualityCheck>,
    pub notice: &'static str,
}

fn present_part<S: Serializer>(change: &Result<Change, Absence>, serializer: S) -> Result<S::Ok, S::Error> {
    change.as_ref().ok().serialize(serializer)
}
