//! Where an annotation's element is in the source.

use serde::Serialize;

use super::Core;
use super::record::{Annotation, Source};

/// What helps to fix an element, beyond its position.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SourceContext {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found_by: Option<&'static str>,
}

impl Core {
    /// Every item of a list asks this.
    pub fn locate(&self, annotation: &Annotation) -> Option<Source> {
        annotation.fingerprint.source()
    }

    pub fn source_context(&self, annotation: &Annotation) -> SourceContext {
        let is_stamped = annotation.fingerprint.text("sourceLocation").is_some();
        SourceContext { found_by: self.locate(annotation).map(|_| if is_stamped { "stamp" } else { "debug-data" }) }
    }
}
