//! What the page saw that helps whoever fixes.

use serde::Serialize;
use serde_json::{Value, json};

use super::other_element::{self, OtherElement};
use crate::core::annotation::Annotation;
use crate::core::base::json;

/// A page can send half a megabyte under any key.
const MAX_DATUM_BYTES: usize = 4_000;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageData<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected_text: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attributes: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub styles: Option<Value>,
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Value>,
    /// From the box's top left corner.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clicked_at: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spacing: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub props: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_elements: Vec<OtherElement>,
    pub viewport: &'a str,
}

impl<'a> PageData<'a> {
    pub fn of(annotation: &'a Annotation, other_elements: Vec<OtherElement>) -> Self {
        let captured = annotation.captured();
        let (seen, page_box) = (captured.observed(), captured.page_box());
        let clicked_at = captured.pin().filter(|_| captured.mark().is_none()).zip(page_box).map(|(pin, bounds)| {
            json!({ "x": (pin.x * bounds.width).round() as i64, "y": (pin.y * bounds.height).round() as i64 })
        });
        Self {
            text: bounded(seen.text),
            selected_text: bounded(seen.selection),
            attributes: bounded(seen.attributes),
            styles: bounded(seen.styles),
            bounds: page_box.map(other_element::in_pixels).or_else(|| bounded(seen.bounds)),
            clicked_at,
            spacing: bounded(seen.spacing),
            props: bounded(seen.props),
            state: bounded(seen.state),
            page: bounded(seen.page),
            other_elements,
            viewport: &annotation.viewport,
        }
    }
}

/// Leaves out what is empty, and says so of what is too large.
fn bounded(datum: Option<&Value>) -> Option<Value> {
    let datum = datum.filter(|datum| **datum != json!([]) && **datum != json!({}))?;
    Some(match json::size(datum) {
        ..=MAX_DATUM_BYTES => datum.clone(),
        size => format!("({size} bytes, left out)").into(),
    })
}
