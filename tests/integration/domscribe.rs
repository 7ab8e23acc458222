//! `--tools domscribe`: other names for the same operations.

use serde_json::{Value, json};

use crate::support::{Agent, Project, ids, record, record_with};

fn start(project: &Project) -> Agent {
    Agent::start(project.command(&["serve-mcp", "--tools", "domscribe"]))
}

fn update(agent: &mut Agent, id: &str, status: &str) -> Value {
    let call = agent.begin("domscribe.annotation.updateStatus", json!({ "id": id, "status": status }));
    agent.finish(call).map_or_else(|mut error| error["code"].take(), |mut done| done["status"].take())
}

#[test]
fn an_annotation_is_processed_and_answered() {
    let project = Project::with([record_with("private", json!({ "status": "draft" })), record("a")]);
    let mut agent = start(&project);
    let next = agent.call("domscribe.annotation.process", json!({}));
    assert_eq!([&next["annotationId"], &next["userIntent"]], ["a", "More padding"]);
    assert_eq!((&next["sourceLocation"]["line"], &next["element"]["innerText"]), (&json!(2), &json!("Save")));
    assert_eq!(agent.call("domscribe.annotation.process", json!({})), json!({ "found": false }));

    agent.call("domscribe.annotation.respond", json!({ "id": "a", "response": "Now 16px" }));
    let done = agent.call("domscribe.annotation.get", json!({ "id": "a" }));
    assert_eq!([&done["status"], &done["response"]], ["PROCESSED", "Now 16px"]);
    assert_eq!(project.status("a"), "fixed_unverified");

    assert_eq!(ids(&agent.call("domscribe.annotation.list", json!({}))), ["a"]);
    assert_eq!(ids(&agent.call("domscribe.annotation.search", json!({ "query": "padding" }))), ["a"]);
    assert_eq!(agent.fail("domscribe.annotation.get", json!({ "id": "private" }))["code"], "annotation_not_found");
}

#[test]
fn statuses_change_only_as_the_lifecycle_allows() {
    let project = Project::with(["a", "b", "c"].map(record));
    let mut agent = start(&project);
    for status in ["PROCESSING", "QUEUED", "FAILED", "QUEUED", "FAILED"] {
        assert_eq!(update(&mut agent, "a", status), status);
    }
    assert_eq!(update(&mut agent, "b", "ARCHIVED"), "ARCHIVED");
    assert_eq!(update(&mut agent, "b", "QUEUED"), "invalid_transition");
    assert_eq!(update(&mut agent, "c", "PROCESSED"), "PROCESSED");
    assert_eq!(update(&mut agent, "c", "ARCHIVED"), "invalid_transition");

    assert_eq!(ids(&agent.call("domscribe.annotation.list", json!({ "status": "FAILED" }))), ["a"]);
    let counts = json!({ "QUEUED": 0, "PROCESSING": 0, "PROCESSED": 1, "FAILED": 1, "ARCHIVED": 1 });
    assert_eq!(agent.call("domscribe.status", json!({}))["queueCounts"], counts);
}

#[test]
fn a_fix_that_awaits_its_verdict_outlasts_every_later_status() {
    let project = Project::with([record("a")]);
    let mut agent = start(&project);
    agent.call("domscribe.annotation.process", json!({}));
    agent.call("domscribe.annotation.respond", json!({ "id": "a", "response": "Now 16px" }));
    assert_eq!(update(&mut agent, "a", "processed"), "PROCESSED");
    for status in ["FAILED", "failed", "archived", "queued", "processing"] {
        assert_eq!(update(&mut agent, "a", status), "invalid_transition", "{status}");
    }
    let shown = project.json(&["show", "a"]);
    assert_eq!((&shown["status"], shown["lifecycle"].as_array().unwrap().len()), (&json!("fixed_unverified"), 3));
}

#[test]
fn an_earlier_attempts_message_does_not_describe_a_later_fix() {
    let project = Project::with([record("a")]);
    let mut agent = start(&project);
    agent.call("domscribe.annotation.process", json!({}));
    agent.call("domscribe.annotation.respond", json!({ "annotationId": "a", "message": "Now 16px" }));
    update(&mut agent, "a", "processed");
    project.endpoint().act("a", "reject", json!({ "rev": 999, "reason": "Too wide" })).ok();
    agent.call("domscribe.annotation.process", json!({}));
    assert_eq!(update(&mut agent, "a", "processed"), "PROCESSED");
    assert_eq!(agent.call("domscribe.annotation.get", json!({ "annotationId": "a" }))["response"], Value::Null);
}

#[test]
fn a_list_keeps_its_released_values_for_a_released_call() {
    let project = Project::with([record("a")]);
    let mut agent = start(&project);
    let mut first = |input| agent.call("domscribe.annotation.list", input)["annotations"][0].take();
    let (released, own) = (first(json!({})), first(json!({ "status": ["queued"] })));
    assert_eq!([&released["status"], &own["status"]], ["QUEUED", "queued"]);
    assert!(released["timestamp"].is_u64() && own["timestamp"].is_string());
}
