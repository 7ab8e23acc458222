//! A further element of one comment, and how it stands to the first.

use serde::Serialize;
use serde_json::{Value, json};

use super::origins::Origins;
use crate::core::annotation::{Captured, PageBox};
use crate::core::base::text;
use crate::core::locate::origins::found::Found;

const MAX_TEXT: usize = 160;
const MAX_SOURCE: usize = 400;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OtherElement {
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
        Self {
            tag_name: text::abridged(element.tag_name(), MAX_TEXT),
            text: element.text().map(|words| text::abridged(words, MAX_TEXT)),
            source: source.map(|source| text::abridged(&source.to_string(), MAX_SOURCE)),
            stale,
            bounds: element.page_box().map(in_pixels),
            distance: first.page_box().zip(element.page_box()).map(|(first, own)| distance(first, own)),
            origins,
        }
    }
}

pub fn in_pixels(PageBox { x, y, width, height }: PageBox) -> Value {
    json!({ "x": whole(x), "y": whole(y), "width": whole(width), "height": whole(height) })
}

fn distance(a: PageBox, b: PageBox) -> Value {
    let gap = |a: f64, a_size: f64, b: f64, b_size: f64| whole((a - b - b_size).max(b - a - a_size).max(0.0));
    json!({ "x": gap(a.x, a.width, b.x, b.width), "y": gap(a.y, a.height, b.y, b.height) })
}

fn whole(pixels: f64) -> i64 {
    pixels.round() as i64
}
