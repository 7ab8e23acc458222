//! The files under `.remarq/`: what a first start reads, and what is written for others to read.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::{Project, ids, record, record_with, until};

const JSON: &str = ".remarq/annotations.json";
const OLD_STORE: &str = include_str!("fixtures/web-remarq-store.json");

#[test]
fn a_first_start_makes_a_private_config_that_git_ignores() {
    let project = Project::new();
    project.ok(&["list"]);
    assert!(!project.has(".remarq"), "reading makes nothing");
    project.agent().leave();
    let config = project.read_json(".remarq/config.json");
    assert_eq!((config["projectId"].as_str().unwrap().len(), project.token().len()), (20, 48));
    assert_eq!(fs::metadata(project.path(".remarq/config.json")).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(project.read(".remarq/.gitignore"), "*\n");
}

#[test]
fn web_remarqs_files_open_whole_however_they_were_saved() {
    let config = r#"{"projectId": "prj_00112233aabbccdd", "token": "a-token-of-my-own", "theme": "dark"}"#;
    let exports = ["", "\u{feff}"].map(|start| {
        let project = Project::new();
        let saved =
            |text: &str| start.to_owned() + &text.replace('\n', if start.is_empty() { "\n" } else { "\r\n\r\n" });
        project.write(JSON, saved(OLD_STORE));
        project.write(".remarq/config.json", saved(config));
        assert_eq!(project.ok(&["pair-token"]), "a-token-of-my-own\n");
        project.ok(&["pair-token", "--rotate"]);
        assert_eq!(project.read_json(".remarq/config.json")["theme"], "dark");
        project.json(&["export"])
    });
    assert_eq!(exports[0], exports[1]);
    let [resolved, bare, widget] = [0, 1, 2].map(|at| &exports[0]["annotations"][at]);
    assert_eq!([&resolved["status"], &resolved["lifecycle"][1]["type"]], ["verified", "migrated"]);
    assert_eq!([&bare["viewportBucket"], &bare["rev"]], [300, 1]);
    assert_eq!(bare["lifecycle"][0]["type"], "created");
    assert_eq!((&widget["rev"], &widget["lifecycle"][1]["opId"]), (&json!(4), &json!("op-7")));
}

#[test]
fn tickets_and_the_json_file_follow_the_store() {
    let project = Project::new();
    let (_server, client) = project.serve();
    project.write(".remarq/tasks/notes.md", "mine");
    client.put(&record("a")).ok();
    client.put(&record_with("private", json!({ "status": "draft" }))).ok();
    let has_both = || project.has(".remarq/tasks/a.md") && project.has(JSON);
    until("both are written", || has_both() && project.read_json(JSON) == client.store());
    assert!(!project.has(".remarq/tasks/private.md"));

    client.act("a", "dismiss", json!({})).ok();
    until("both follow", || !project.has(".remarq/tasks/a.md") && project.read_json(JSON) == client.store());
    assert_eq!(project.read(".remarq/tasks/notes.md"), "mine");
}

#[test]
fn the_next_start_repairs_the_outputs() {
    let project = Project::with(["a", "b"].map(record));
    let ticket = project.read(".remarq/tasks/a.md");
    fs::remove_file(project.path(JSON)).unwrap();
    project.write(".remarq/tasks/a.md", "");
    project.write(".remarq/tasks/gone.md", ticket.replace("id: \"a\"", "id: \"gone\""));
    let _agent = project.agent();
    until("they are repaired", || project.has(JSON) && project.read(".remarq/tasks/a.md") == ticket);
    assert!(!project.has(".remarq/tasks/gone.md"));
    assert_eq!(ids(&project.read_json(JSON)), ["a", "b"]);
}

#[test]
fn a_json_file_that_someone_else_wrote_is_set_aside() {
    let project = Project::with([record("a")]);
    project.write(JSON, json!({ "version": 1, "annotations": [record("theirs")] }).to_string());
    let notice = project.run(&["dismiss", "a"]).stderr;
    project.ok(&["import", notice.split('`').nth(1).unwrap().trim_start_matches("remarq import ")]);
    assert_eq!(ids(&project.read_json(JSON)), ["a", "theirs"]);
}

#[test]
fn a_corrupt_file_is_reported_with_its_cause_and_left_alone() {
    for (name, content, args, cause) in [
        (JSON, "{\"annotations\": [\n  {]", &["list"][..], "line 2"),
        (".remarq/config.json", "{\n\"token\": }", &["serve"], "line 2"),
        (".remarq/config.json", "{\n\"token\": }", &["pair-token", "--rotate"], "line 2"),
        (".remarq/config.json", r#"{"projectId": "prj_1", "token": "short"}"#, &["init", "--yes"], "16"),
        (".remarq/annotations.db", &"not a database ".repeat(100), &["dismiss", "a"], "not a database"),
        (".remarq/annotations.db", "", &["list"], "is empty"),
    ] {
        let project = Project::new();
        project.write(name, content);
        project.run(args).fails(1, cause);
        if !name.ends_with("config.json") {
            let error = project.agent().fail("list_annotations", json!({}));
            assert!(error["code"] == "storage_error" && error["message"].as_str().unwrap().contains(cause), "{error}");
        }
        assert_eq!(project.read(name), content);
    }
}

#[test]
fn a_database_from_a_newer_release_is_refused_untouched() {
    let project = Project::with([record("a")]);
    let mut agent = project.agent();
    agent.call("list_annotations", json!({}));
    let path = project.path(".remarq/annotations.db");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let error = agent.fail("acknowledge", json!({ "id": "a" }));
    assert!(error["message"].as_str().unwrap().contains("newer remarq"), "{error}");
    agent.leave();

    let before = fs::read(&path).unwrap();
    project.run(&["dismiss", "a"]).fails(1, "newer remarq");
    assert_eq!(fs::read(&path).unwrap(), before);
}
