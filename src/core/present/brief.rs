//! An annotation as an item of a list.

use std::ops::Not;

use serde::Serialize;

use super::footprint::Footprint;
use crate::core::annotation::{AnnotationId, Score, Source, Status};
use crate::core::base::json;
use crate::core::locate::OtherBranch;

/// A list may always take this many bytes, or [`BYTES_PER_ITEM`] for each of its items if that is more.
const LIST_BYTES: usize = 24_000;
const BYTES_PER_ITEM: usize = 400;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Flags {
    #[serde(skip_serializing_if = "Not::not")]
    pub awaiting_answer: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub stalled: bool,
    /// An agent gave up, and no person has answered that.
    #[serde(skip_serializing_if = "Not::not")]
    pub failed: bool,
    /// A draft can be read, as in web-remarq, but it is not work.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub do_not_act: Option<&'static str>,
}

/// Why it is back in the queue.
#[derive(Debug, Serialize)]
pub struct Reasons<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rejection: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reopened: Option<&'a str>,
    /// Why the agent gave up, while it is `failed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<&'a str>,
}

#[derive(Debug, Serialize)]
pub struct Brief<'a> {
    pub id: &'a AnnotationId,
    pub route: &'a str,
    pub comment: &'a str,
    pub status: Status,
    pub viewport: u32,
    pub timestamp: u64,
    pub source: Option<Source>,
    /// Only for whoever hands work out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<Footprint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<OtherBranch>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quality: Option<Score>,
    #[serde(flatten)]
    pub reasons: Reasons<'a>,
    /// How many there are; the full shape has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replies: Option<usize>,
    #[serde(flatten)]
    pub flags: Flags,
}

#[derive(Debug, Serialize)]
pub struct List<'a> {
    pub annotations: Vec<Brief<'a>>,
    pub total: usize,
}

impl List<'_> {
    /// Drops items from the end until the list fits an agent's context. The first always stays, and `total` tells
    /// what was left out.
    pub fn bounded(mut self) -> Self {
        let mut used = 0;
        let fitting = self.annotations.iter().zip(1..).take_while(|(item, count)| {
            used += json::size(item) + 1;
            used <= LIST_BYTES.max(count * BYTES_PER_ITEM)
        });
        let keep = fitting.count().max(1);
        self.annotations.truncate(keep);
        self
    }
}
