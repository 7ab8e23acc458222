//! A further element of one comment, and how it stands to the first.

use serde::Serialize;
use serde_json::{Value, json};

use super::between::{Between, whole};
use super::origins::Origins;
use crate::core::annotation::mark::Standing;
use crate::core::annotation::{Captured, PageBox};
use crate::core::base::text;
use crate::core::locate::origins::found::Found;

const MAX_TEXT: usize = 160;
const MAX_SOURCE: usize = 400;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OtherElement {
    /// To the area or spot that the person marked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stands: Option<Standing>,
    pub tag_name: String,
    pub text: Option<String>,
    pub source: Option<String>,
    /// The source is as it was captured, and no file confirms it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stale: bool,
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Value>,
    /// The empty room between it and the first element, along each axis.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<Value>,
    #[serde(skip_serializing_if = "Origins::is_empty")]
    pub origins: Origins,
}

impl OtherElement {
    pub fn of(element: Captured<'_>, first: Captured<'_>, found: Option<&Found>, origins: Origins) -> Self {
        let source = Found::source(found, element);
        let stale = source.as_ref().is_some_and(|source| source.stale);
        let stands = element.standing();
        // A mark's container holds them all, so there is no room between to tell of.
        let boxes = first.page_box().zip(element.page_box()).filter(|_| stands.is_none());
        Self {
            stands,
            tag_name: text::abridged(element.tag_name(), MAX_TEXT),
            text: element.text().map(|words| text::abridged(words, MAX_TEXT)),
            source: source.map(|source| text::abridged(&source.to_string(), MAX_SOURCE)),
            stale,
            bounds: element.page_box().map(in_pixels),
            distance: boxes.map(|(first, own)| Between::of(first, own).distance()),
            origins,
        }
    }
}

pub fn in_pixels(PageBox { x, y, width, height }: PageBox) -> Value {
    json!({ "x": whole(x), "y": whole(y), "width": whole(width), "height": whole(height) })
}
