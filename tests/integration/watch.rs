//! `remarq watch`: the feed, the wait, and the worker.

use serde_json::{Value, json};

use crate::support::{BINARY, Process, Project, ids, record, record_with, until};

fn start(project: &Project, args: &[&str]) -> Process {
    let mut watch = project.spawn(&[&["watch"], args].concat());
    watch.says("Ctrl-C");
    watch
}

fn last_event(project: &Project, id: &str) -> Value {
    project.json(&["show", id])["lifecycle"].as_array_mut().unwrap().pop().unwrap()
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

#[test]
fn a_worker_gets_the_ticket_as_input_and_its_success_is_a_fix() {
    let project = Project::with([record_with("a", json!({ "comment": "$(touch owned) `touch owned`" }))]);
    project.ok(&["watch", "--once", "--exec", "cat > \"ticket-$REMARQ_ANNOTATION_ID\"; echo Made it wider"]);
    let ticket = project.read("ticket-a");
    assert!(ticket.contains("$(touch owned)") && ticket.contains("already claimed") && !project.has("owned"));
    let fix = last_event(&project, "a");
    assert_eq!([&fix["type"], &fix["summary"]], ["fix_claimed", "Made it wider"]);
}

#[test]
fn a_failed_annotation_waits_until_someone_changes_it() {
    let project = Project::with([record("a")]);
    let _watch = start(&project, &["--exec", "echo $REMARQ_ANNOTATION_ID >> runs; echo No such file >&2; exit 7"]);
    let has_failed = |id| last_event(&project, id)["reason"].as_str().is_some_and(|it| it.contains("7)\nNo such file"));
    until("a has failed", || has_failed("a"));
    project.import([record("b")]);
    until("b has failed", || has_failed("b"));
    assert_eq!((&*project.read("runs"), &*project.status("a")), ("a\nb\n", "pending"));
    project.ok(&["reply", "a", "It is in Form.tsx"]);
    until("a runs again", || project.read("runs") == "a\nb\na\n");
}

#[test]
fn the_commands_own_step_or_question_stands() {
    let project = Project::with(["a", "b"].map(record));
    for step in ["dismiss a", "reply b Which? --question"] {
        project.ok(&["watch", "--once", "--exec", &format!("'{BINARY}' {step} --actor agent")]);
    }
    assert_eq!(project.status("a"), "dismissed");
    assert_eq!(project.json(&["show", "b"])["awaitingAnswer"], true);
}

#[test]
fn jobs_bound_the_runs_and_ctrl_c_gives_their_claims_back() {
    let project = Project::with(["a", "b", "c"].map(record));
    let mut watch = start(&project, &["--jobs", "2", "--exec", "touch started-$REMARQ_ANNOTATION_ID; sleep 600"]);
    until("two run", || project.has("started-a") && project.has("started-b"));
    assert_eq!(project.status("c"), "pending");
    watch.interrupt();
    assert_eq!(ids(&project.json(&["list", "--status", "pending"])), ["a", "b", "c"]);
    assert!(!project.has("started-c"));
}
