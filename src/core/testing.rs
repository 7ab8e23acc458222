//! Builders for the unit tests.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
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

/// A failure can be repeated. `PROPTEST_CASES` makes a longer run.
pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Holds a property over generated input. It says which way each case went, and both ways must occur: a property that
/// no case reaches proves nothing.
#[track_caller]
pub fn holds_both_ways<S: Strategy>(inputs: S, property: impl Fn(S::Value) -> Result<bool, TestCaseError>) {
    let ways = RefCell::new(HashSet::new());
    let outcome =
        TestRunner::new(seeded()).run(&inputs, |input| property(input).map(|way| _ = ways.borrow_mut().insert(way)));
    outcome.unwrap();
    assert_eq!(ways.take().len(), 2, "every case went the same way");
}
