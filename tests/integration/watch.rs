//! `remarq watch`: the feed and the wait.

use serde_json::{Value, json};

use crate::support::{Process, Project, ids, record, record_with, until};

fn start(project: &Project, args: &[&str]) -> Process {
    let mut watch = project.spawn(&[&["watch"], args].concat());
    watch.says("Ctrl-C");
    watch
}

#[test]
fn the_feed_misses_nothing_in_a_burst_and_hosts_the_endpoint() {
    let project = Project::new();
    let mut watch = start(&project, &["--json"]);
    let page = project.endpoint();
    let ids: Vec<_> = (0..100).map(|number| format!("a{number}")).collect();
    for id in &ids {
        page.put(&record(id)).ok();
        page.act(id, "dismiss", json!({})).ok();
        page.act(id, "delete", json!({})).ok();
    }
    for (id, kind) in ids.iter().flat_map(|id| ["created", "dismissed", "deleted"].map(|kind| (id, kind))) {
        let event: Value = serde_json::from_str(&watch.line()).unwrap();
        assert_eq!([&event["id"], &event["type"]], [id.as_str(), kind]);
    }
    watch.interrupt();
}

#[test]
fn the_feed_says_who_did_what() {
    let project = Project::new();
    let mut watch = start(&project, &[]);
    project.import([record("a")]);
    project.agent().call("reply", json!({ "id": "a", "message": "Which side?", "question": true }));
    project.ok(&["reply", "a", "The left"]);
    let without_time = |_| watch.line().split_once("  ").unwrap().1.to_owned();
    insta::assert_snapshot!((0..4).map(without_time).collect::<Vec<_>>().join("\n"));
}

#[test]
fn once_waits_until_there_is_work() {
    let project = Project::with([record_with("a", json!({ "status": "draft" }))]);
    let mut watch = project.spawn(&["watch", "--once", "--json"]);
    until("it runs", || project.has(".remarq/server.lock"));
    project.ok(&["submit", "a"]);
    assert_eq!(ids(&serde_json::from_str(&watch.line()).unwrap()), ["a"]);
    assert_eq!(watch.exit_code(), 0);
}
