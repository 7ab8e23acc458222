//! Protocol 2, as web-remarq's widget speaks it.

use serde_json::json;

use crate::support::{Project, ids, record, record_with, until};

#[test]
fn a_record_is_created_updated_and_deleted() {
    let project = Project::new();
    let (_server, client) = project.serve();
    let mut sent = record_with("a", json!({ "rev": 40 }));
    sent["fingerprint"]["custom"] = json!({ "kept": [1, null] });
    let created = client.put(&sent).ok();
    sent["rev"] = 1.into();
    assert_eq!(created["annotation"], sent);

    sent["status"] = "verified".into();
    assert_eq!(client.with("if-match", "1").put(&sent).ok()["annotation"]["rev"], 2);
    assert_eq!(client.with("if-match", "\"2\"").put(&sent).ok()["annotation"]["rev"], 3);
    let store = client.get("/store");
    assert_eq!(store.header("cache-control"), Some("no-store"));
    assert_eq!((&store.json["protocol"], &store.json["store"]["version"]), (&json!(2), &json!(1)));

    let deleted = client.send("DELETE", "/annotations/a", "").ok();
    assert!(deleted["rev"].as_u64() > store.json["rev"].as_u64());
    assert_eq!(client.send("DELETE", "/annotations/a", "").ok(), deleted);
    let gone = client.with("if-match", "3").put(&sent).refused(409, "conflict");
    assert_eq!(gone.json["details"]["current"], json!(null));
}

#[test]
fn the_stores_revision_survives_a_restart() {
    let project = Project::new();
    let (server, client) = project.serve();
    let before = client.put(&record("a")).ok()["rev"].as_u64();
    drop(server);
    let (_server, client) = project.serve();
    assert!(client.put(&record("b")).ok()["rev"].as_u64() > before);
}

#[test]
fn each_refusal_names_its_cause_and_changes_nothing() {
    let project = Project::with([record("a")]);
    let (_server, client) = project.serve();
    let state = || (client.get("/store").ok(), project.read(".remarq/tasks/a.md"));
    let before = state();
    let body = record("a").to_string();

    client.send("PUT", "/annotations/..%2Fa", &body).refused(400, "invalid_id");
    client.send("PUT", "/annotations/%FF", &body).refused(400, "bad_url");
    client.send("PUT", "/annotations/b", &body).refused(400, "id_mismatch");
    client.send("PUT", "/annotations/a", "{").refused(400, "invalid_json");
    client.with("if-match", "W/1").put(&record("a")).refused(400, "invalid_if_match");
    client.with("content-type", "text/plain").put(&record("b")).refused(415, "unsupported_media_type");
    client.send("PUT", "/annotations/b", " ".repeat((512 << 10) + 1)).refused(413, "payload_too_large");
    client.send("POST", "/store", "").refused(404, "not_found");
    client.with("if-match", "7").send("DELETE", "/annotations/a", "").refused(409, "conflict");
    for (reply, status, code) in [
        (client.put(&record("a")), 428, "precondition_required"),
        (client.with("if-match", "7").put(&record("a")), 409, "conflict"),
    ] {
        let details = reply.refused(status, code).json["details"].take();
        assert_eq!((&details["rev"], &details["current"]["id"]), (&json!(1), &json!("a")));
    }
    let bad = record_with("b", json!({ "viewport": "wide", "status": "done", "extra": 1 }));
    let problems = client.put(&bad).refused(400, "invalid_annotation").json["details"].to_string();
    assert!(["viewport", "status", "extra"].iter().all(|field| problems.contains(field)), "{problems}");

    assert_eq!(state(), before);
}

#[test]
fn half_an_emoji_and_any_spelling_of_the_media_type_are_accepted() {
    let project = Project::new();
    let (_server, client) = project.serve();
    let body = record("a").to_string().replace("\"Save\"", r#""Save\ud83d""#);
    let saved = client.with("content-type", "Application/JSON; charset=UTF-8").send("PUT", "/annotations/a", body).ok();
    assert_eq!(saved["annotation"]["fingerprint"]["textContent"], "Save\u{fffd}");
}

#[test]
fn a_cleared_store_can_be_brought_back() {
    let project = Project::with([record("a"), record("b")]);
    let (mut server, client) = project.serve();
    client.send("DELETE", "/annotations", "").ok();
    assert_eq!(client.store()["annotations"], json!([]));
    until("the tickets are gone", || !project.has(".remarq/tasks/a.md"));

    let notice = server.says("remarq import");
    project.ok(&["import", notice.split('`').nth(1).unwrap().trim_start_matches("remarq import ")]);
    assert_eq!(ids(&client.store()), ["a", "b"]);
}
