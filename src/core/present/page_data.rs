//! What the page saw that helps whoever fixes.

use serde::Serialize;
use serde_json::{Value, json};

use crate::core::annotation::{Annotation, Captured};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spacing: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub props: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_elements: Option<Value>,
    pub viewport: &'a str,
}

impl<'a> PageData<'a> {
    pub fn of(annotation: &'a Annotation) -> Self {
        let seen = annotation.captured().observed();
        let others = annotation.captured().others().map(other_element).collect();
        Self {
            text: bounded(seen.text),
            selected_text: bounded(seen.selection),
            attributes: bounded(seen.attributes),
            styles: bounded(seen.styles),
            bounds: bounded(seen.bounds),
            spacing: bounded(seen.spacing),
            props: bounded(seen.props),
            state: bounded(seen.state),
            page: bounded(seen.page),
            other_elements: bounded(Some(&others)),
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

fn other_element(element: Captured<'_>) -> Value {
    let source = element.source().map(|source| source.to_string());
    json!({ "tagName": element.tag_name(), "text": element.text(), "source": source })
}
