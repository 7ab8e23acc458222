//! Imports point one way: `cli → {mcp, http, setup} → core`.

use std::path::Path;

/// Each layer, and what its code may not mention.
const LAYERS: [(&str, &[&str]); 4] = [
    ("core", &["crate::cli", "crate::mcp", "crate::http", "crate::setup", "clap", "axum", "rmcp"]),
    ("setup", &["crate::cli", "crate::mcp", "crate::http", "clap"]),
    ("mcp", &["crate::cli", "crate::http", "crate::setup", "clap", "axum"]),
    ("http", &["crate::cli", "crate::mcp", "crate::setup", "clap", "rmcp"]),
];
/// Only `cli` prints or prompts. The last two would hide an import from this test.
const FOR_CLI_ALONE: [&str; 5] = ["println!", "print!", "dialoguer", "use crate::{", "super::super::"];

#[test]
fn no_layer_reaches_upward_or_prints() {
    let mut breaches = Vec::new();
    for (layer, forbidden) in LAYERS {
        let files = ignore::Walk::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
        let files: Vec<_> = files.map(|entry| entry.unwrap().into_path()).collect();
        assert!(files.len() > 1, "src/{layer} is missing");
        for path in files.iter().filter(|path| path.extension().is_some_and(|extension| extension == "rs")) {
            let code = std::fs::read_to_string(path).unwrap();
            let found = forbidden.iter().chain(&FOR_CLI_ALONE).filter(|name| code.contains(**name));
            breaches.extend(found.map(|name| format!("{} mentions {name}", path.display())));
        }
    }
    assert_eq!(breaches, Vec::<String>::new());
}
