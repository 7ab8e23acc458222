//! Builders for the unit tests.

use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::core::annotation::{Annotation, validate};
use crate::core::project::Project;
use crate::core::store::Choice;
use crate::core::workspace::Workspace;

pub fn record_json(id: &str) -> Value {
    json!({
        "id": id,
        "comment": "More padding",
        "fingerprint": {
            "tagName": "button", "domPath": "main > button.btn", "siblingIndex": 0, "stableClasses": ["btn"],
            "dataTestId": "save", "textContent": "Save", "sourceLocation": "src/Form.tsx:24:6", "componentName": "Form",
        },
        "route": "/",
        "viewport": "1280x720",
        "viewportBucket": 1200,
        "timestamp": 1000,
        "status": "pending",
        "lifecycle": [{ "type": "created", "actor": "designer", "timestamp": 1000 }],
    })
}

pub fn annotation(id: &str) -> Annotation {
    validate::annotation(record_json(id), 1).unwrap()
}

pub fn scratch_workspace() -> (TempDir, Arc<Workspace>) {
    let folder = TempDir::new().unwrap();
    let workspace = Workspace::open_on(Project::with_defaults(folder.path()), Choice::Local).unwrap();
    (folder, workspace)
}
