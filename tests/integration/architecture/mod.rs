//! The layout of `src/`, held against the real imports.

mod reading;
mod rules;

use std::path::Path;

use rules::breaches;

fn sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = ignore::Walk::new(&root).map(|entry| entry.unwrap().into_path());
    let read = |path: &Path| {
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        (name, std::fs::read_to_string(path).unwrap())
    };
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).map(|path| read(&path)).collect()
}

#[test]
fn the_source_keeps_its_layout() {
    assert_eq!(breaches(&sources()), Vec::<String>::new());
}

#[test]
fn each_kind_of_breach_is_found_when_it_is_put_into_the_real_source() {
    let planted = [
        (
            "core/base/clock.rs",
            "use crate::{core::{queue::Queue as Q}};",
            "core::base::clock imports core::queue, which is not below it",
        ),
        (
            "core/project/git.rs",
            "use super::super::source::*;",
            "core::project::git imports core::source, which is not below it",
        ),
        (
            "core/queue/decks.rs",
            "fn f(_: crate::core::Workspace) {}",
            "core::queue::decks imports core, which is not below it",
        ),
        (
            "mcp/input.rs",
            "fn f() { json!({ \"a\": crate::http::PREFIX }); }",
            "mcp::input imports http, which is not below it",
        ),
        (
            "core/annotation/fingerprint.rs",
            "mod inner { use super::super::record::Annotation; }",
            "core::annotation::fingerprint, core::annotation::record",
        ),
        ("cli/render/table.rs", "use super::Detail;", "cli::render::mod, cli::render::table"),
        ("core/store/boundary.rs", "use super::sqlite::Mirror;", "core::store::boundary, core::store::sqlite"),
        ("core/queue/posts.rs", "impl Queue {}", "core::queue::posts has methods of Queue, which another file defines"),
        (
            "core/queue/copy.rs",
            "use crate::core::store::team::TeamStore;",
            "core::queue::copy may not use crate::core::store::team",
        ),
        ("core/peers/signal.rs", "use std::os::unix::fs::MetadataExt;", "core::peers::signal may not use std::os"),
        ("core/peers/pairing.rs", "#[cfg(windows)] fn f() {}", "core::peers::pairing has the attribute windows"),
        ("http/body.rs", "fn f() { eprintln!(); }", "http::body prints with eprintln!"),
    ];
    let mut files = sources();
    files.push(("core/loose.rs".into(), String::new()));
    for (file, code, _) in planted {
        files.iter_mut().find(|(name, _)| name == file).expect(file).1.push_str(code);
    }
    let found = breaches(&files);
    for expected in planted.iter().map(|(.., expected)| *expected).chain(["core::loose is on no level"]) {
        let names_all = |breach: &String| expected.split(", ").all(|part| breach.contains(part));
        assert!(found.iter().any(names_all), "{expected} is not in {found:#?}");
    }
}
