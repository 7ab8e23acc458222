//! The side that has the folder on its own disk, while another system writes the store. The `mounts` suite has the
//! side that mounts it.

use std::fs;

use serde_json::json;

use crate::support::{Project, ids, record};

const WRITER: &str = ".remarq/annotations.db-writer";

fn store_files(project: &Project) -> [Option<Vec<u8>>; 4] {
    ["db", "db-wal", "db-shm", "json"]
        .map(|ending| fs::read(project.path(&format!(".remarq/annotations.{ending}"))).ok())
}

#[test]
fn a_store_that_another_system_writes_is_read_and_left_untouched() {
    let project = Project::with([record("a")]);
    // Its last write is then only in the log.
    let (server, client) = project.serve();
    client.put(&record("b")).ok();
    drop(server);
    project.write(WRITER, "linux-box\n");
    let before = store_files(&project);

    assert_eq!(ids(&project.json(&["list"])), ["a", "b"]);
    assert_eq!(ids(&serde_json::from_str(&project.ok(&["export"])).unwrap()), ["a", "b"]);
    assert_eq!(ids(&project.json(&["list", "--search", "padding"])).len(), 2);
    project.run(&["dismiss", "a"]).fails(1, "is written by linux-box");
    let hint = project.finds("shared-folder", "fail", "another system writes the store");
    assert!(store_files(&project) == before);

    project.follow(&hint);
    project.ok(&["dismiss", "b"]);
    project.finds("store", "ok", "intact, with 2 annotations");
}

#[test]
fn a_running_process_lets_go_of_a_store_that_was_taken_over() {
    let project = Project::with([record("a"), record("b")]);
    let mut agent = project.agent();
    agent.call("dismiss", json!({ "id": "a" }));
    project.write(WRITER, "linux-box\n");

    let refusal = agent.fail("acknowledge", json!({ "id": "b" }));
    assert!(refusal["hint"].as_str().unwrap().contains("remarq take-store"), "{refusal}");
    assert_eq!(agent.call("get_annotation", json!({ "id": "a" }))["status"], "dismissed");
    agent.leave();
    assert!(project.has(".remarq/annotations.db-wal"), "the log is the other system's");
}

#[test]
fn a_json_file_alone_is_read_without_making_a_database() {
    let project = Project::new();
    project.write(".remarq/annotations.json", json!({ "version": 1, "annotations": [record("a")] }).to_string());
    project.write(WRITER, "linux-box\n");
    assert_eq!(ids(&project.json(&["list"])), ["a"]);
    assert!(!project.has(".remarq/annotations.db"));
}
