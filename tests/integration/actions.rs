//! What remarq's own pages do: actions, images and the live socket.

use serde_json::{Value, json};

use crate::support::{Project, record};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

fn new_comment() -> Value {
    let mut annotation = record("a");
    annotation.as_object_mut().unwrap().retain(|key, _| !["id", "lifecycle", "viewportBucket"].contains(&&**key));
    json!({ "annotation": annotation })
}

#[test]
fn a_repeated_create_never_brings_back_a_deleted_annotation() {
    let project = Project::new();
    let (_server, page) = project.serve();
    let created = page.act("a", "create", new_comment()).ok();
    assert_eq!(created["view"]["annotation"]["lifecycle"][0]["actorName"], "Tester");
    assert_eq!(page.act("a", "create", new_comment()).ok()["replayed"], true);
    page.act("a", "delete", json!({})).ok();
    assert_eq!(page.act("a", "create", new_comment()).ok()["view"], json!(null));
    assert_eq!(page.store()["annotations"], json!([]));
}

#[test]
fn a_verdict_on_an_older_fix_is_refused() {
    let project = Project::with([record("a")]);
    let (_server, page) = project.serve();
    let seen = project.json(&["claim-fix", "a"])["rev"].take();
    page.act("a", "reject", json!({ "rev": seen, "reason": "Still tight" })).ok();
    let newer = project.json(&["claim-fix", "a"])["rev"].take();
    page.act("a", "verify", json!({ "rev": seen })).refused(409, "stale_verdict");
    assert_eq!(page.act("a", "verify", json!({ "rev": newer })).ok()["view"]["annotation"]["status"], "verified");
}

#[test]
fn an_edit_and_an_agents_claim_are_both_kept() {
    let project = Project::with([record("a")]);
    let (_server, page) = project.serve();
    project.ok(&["acknowledge", "a"]);
    let edited = page.act("a", "edit", json!({ "comment": "Use 16px", "previous": "More padding" })).ok();
    let annotation = &edited["view"]["annotation"];
    assert_eq!((&annotation["comment"], &annotation["status"]), (&json!("Use 16px"), &json!("in_progress")));
    page.act("a", "edit", json!({ "comment": "Use 8px", "previous": "More padding" })).refused(409, "conflict");
}

#[test]
fn an_action_for_another_project_or_for_an_agent_is_refused() {
    let project = Project::with([record("a")]);
    let (_server, page) = project.serve();
    page.act("a", "dismiss", json!({ "projectId": "prj_0000000000000000" })).refused(409, "wrong_project");
    page.act("a", "claimFix", json!({})).refused(400, "invalid_input");
    page.act("b", "dismiss", json!({})).refused(404, "annotation_not_found");
    assert_eq!(project.status("a"), "pending");
}

#[test]
fn a_page_hears_of_other_processes_writes_and_of_waiting_agents() {
    let project = Project::with([record("a")]);
    let (_server, page) = project.serve();
    let mut socket = page.socket("/live");
    assert_eq!(socket.next("snapshot")["views"][0]["annotation"]["id"], "a");

    let mut agent = project.agent();
    agent.call("acknowledge", json!({ "id": "a" }));
    let view = socket.next("changes")["views"][0].take();
    assert_eq!((&view["annotation"]["status"], &view["stalled"]), (&json!("in_progress"), &json!(false)));
    agent.begin("claim_next", json!({}));
    while socket.next("agents")["waiting"] != 1 {}

    drop(agent);
    assert_eq!(socket.next("changes")["views"][0]["stalled"], true);
    assert_eq!(project.status("a"), "in_progress", "a stalled claim is shown, not released");
}

#[test]
fn images_are_judged_by_content_and_go_with_their_annotation() {
    let project = Project::with([record("a")]);
    let (_server, page) = project.serve();
    let attach = |name: &str, bytes: &[u8]| page.send("PUT", &format!("/annotations/a/images/{name}"), bytes);
    attach("drawing", b"<svg xmlns='http://www.w3.org/2000/svg'/>").refused(400, "invalid_input");
    attach("huge", &[PNG, &vec![0; 4 << 20]].concat()).refused(413, "payload_too_large");
    (0..8).for_each(|number| drop(attach(&format!("i{number}"), PNG).ok()));
    attach("ninth", PNG).refused(400, "invalid_input");

    let image = page.get("/annotations/a/images/i0");
    assert_eq!(image.header("content-type"), Some("image/png"));
    assert_eq!((image.header("x-content-type-options"), &*image.bytes), (Some("nosniff"), PNG));

    let mut agent = project.agent();
    let mut blocks = |name: &str, arguments| {
        agent.request("tools/call", json!({ "name": name, "arguments": arguments }))["result"]["content"].take()
    };
    assert_eq!(blocks("get_annotation", json!({ "id": "a", "includeImages": true }))[8]["mimeType"], "image/png");
    assert_eq!(blocks("get_annotation", json!({ "id": "a" }))[1], json!(null));
    assert_eq!(blocks("list_annotations", json!({}))[1], json!(null));

    page.act("a", "delete", json!({})).ok();
    let database = rusqlite::Connection::open(project.path(".remarq/annotations.db")).unwrap();
    assert_eq!(database.query_row("SELECT count(*) FROM images", [], |row| row.get(0)), Ok(0));
}

#[test]
fn an_export_carries_threads_and_images_to_another_project() {
    let project = Project::with([record("a")]);
    let (_server, page) = project.serve();
    page.send("PUT", "/annotations/a/images/mock", PNG).ok();
    project.ok(&["reply", "a", "Which side?", "--question", "--actor", "agent"]);

    let other = Project::new();
    other.write("backup.json", project.ok(&["export"]));
    assert_eq!(other.json(&["import", "backup.json"])["added"], 1);
    assert_eq!(other.ok(&["export"]), project.ok(&["export"]));
    assert_eq!(other.json(&["show", "a"])["awaitingAnswer"], true);
    let (_server, page) = other.serve();
    assert_eq!(page.get("/annotations/a/images/mock").bytes, PNG);
}

#[test]
fn a_rejection_hands_the_comparison_back() {
    let project = Project::with([record("a")]);
    let (_server, page) = project.serve();
    let rev = project.json(&["claim-fix", "a"])["rev"].take();
    let changes = json!([{ "property": "padding", "before": "8px", "after": "9px" }]);
    page.act("a", "compare", json!({ "rev": rev, "changes": changes })).ok();
    assert!(project.ok(&["show", "a"]).contains("padding 8px → 9px"));
    page.act("a", "reject", json!({ "rev": rev, "reason": "More" })).ok();

    let next = project.agent().call("claim_next", json!({}))["annotation"].take();
    assert_eq!((&next["rejection"], &next["comparison"]), (&json!("More"), &json!(["padding 8px → 9px"])));
}
