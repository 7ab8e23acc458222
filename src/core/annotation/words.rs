//! The words that an element showed.

use serde::Deserialize;

/// As one author wrote them: the text of one element, or one attribute.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CapturedWords {
    pub text: String,
    /// `text`, or the attribute's kind.
    #[serde(rename = "as")]
    pub kind: String,
    /// Whether they are a descendant's.
    pub inner: bool,
    /// That descendant's stamp.
    pub source_location: Option<String>,
    pub data_ds: Option<String>,
}

impl CapturedWords {
    pub fn is_attribute(&self) -> bool {
        !matches!(self.kind.as_str(), "text" | "")
    }

    pub fn stamped_file(&self) -> Option<&str> {
        self.source_location.as_ref()?.rsplitn(3, ':').nth(2)
    }
}
