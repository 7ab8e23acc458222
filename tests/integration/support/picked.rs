use serde_json::{Value, json};

use super::{Project, record_with};

/// A project with these files, and the annotation `a` on the tag at `stamp`.
pub fn picked(files: &[(&str, &str)], stamp: Option<&str>, captured: Value) -> Project {
    let project = Project::new();
    files.iter().for_each(|(name, text)| project.write(name, text));
    let mut fingerprint = json!({ "tagName": "p", "domPath": "p", "siblingIndex": 0, "stableClasses": [] });
    fingerprint["sourceLocation"] = stamp.into();
    fingerprint.as_object_mut().unwrap().extend(captured.as_object().unwrap().clone());
    let timestamp = jiff::Timestamp::now().as_millisecond() + 1;
    project.import([record_with("a", json!({ "fingerprint": fingerprint, "timestamp": timestamp }))]);
    project
}
