//! Holds the store against the journal, once every process is dead.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::Value;

use super::journal::{Outcome, Write, fixes_in, image_of};
use crate::support::{Client, Project, until};

pub fn check(project: &Project, writes: &[Write]) {
    let (_server, client) = project.serve();
    let store = client.store();
    let ids: BTreeSet<_> = list(&store["annotations"]).iter().map(|annotation| text(&annotation["id"])).collect();
    let by_operation = writes.iter().map(|write| (write.operation.as_str(), write)).collect();
    let mut views = Vec::new();
    for id in &ids {
        let view = client.get(&format!("/annotations/{id}")).ok()["view"].take();
        let own: Vec<_> = writes.iter().filter(|write| write.id == *id).collect();
        let history = list(&view["annotation"]["lifecycle"]);
        // A second winner of a claim would be a step from in_progress to in_progress, or a write that is missing.
        assert_eq!(view["annotation"]["status"], walk(history));
        check_writes(&view, &own, &by_operation);
        check_verdicts(history, &own);
        for image in list(&view["images"]) {
            check_image(&client, id, text(&image["id"]));
        }
        views.push(view);
    }
    check_deletions(&ids, writes);
    check_outputs(project, &store, &views);
    assert_eq!(project.check("store")["status"], "ok");
}

/// The status that a history leads to, by the table in docs/annotations.md.
fn walk(history: &[Value]) -> &'static str {
    history.iter().fold("", |status, event| match (status, text(&event["type"])) {
        ("", "created") | ("fixed_unverified", "rejected") | ("in_progress" | "verified" | "dismissed", "reopened") => {
            "pending"
        }
        ("pending", "acknowledged") => "in_progress",
        ("pending" | "in_progress", "fix_claimed") => "fixed_unverified",
        ("pending" | "in_progress" | "fixed_unverified", "dismissed") => "dismissed",
        ("in_progress" | "fixed_unverified", "verified") => "verified",
        step => panic!("{step:?} is not a legal step in {history:?}"),
    })
}

/// The operations that left a trace. A step that a reply caused has no operation of its own.
fn traces(view: &Value) -> Vec<&str> {
    let steps = list(&view["annotation"]["lifecycle"]).iter().filter_map(|event| event["opId"].as_str());
    let replies = list(&view["thread"]).iter().map(|reply| text(&reply["message"]));
    let images = list(&view["images"]).iter().map(|image| text(&image["id"]));
    let edits = text(&view["annotation"]["comment"]).split(' ').filter(|word| word.starts_with("op"));
    steps.chain(replies).chain(images).chain(edits).collect()
}

fn check_writes(view: &Value, own: &[&Write], by_operation: &BTreeMap<&str, &Write>) {
    let traces = traces(view);
    assert_eq!(BTreeSet::from_iter(&traces).len(), traces.len(), "a write was applied twice: {view}");
    for write in traces.iter().map(|operation| by_operation[operation]) {
        assert!(!matches!(write.outcome, Outcome::Refused(_)), "{write:?} was stored: {view}");
    }

    let (present, absent): (Vec<&Write>, Vec<_>) = own.iter().partition(|write| traces.contains(&&*write.operation));
    let replacement = present.iter().find(|write| write.kind == "replace image");
    let (mut replaced, mut perhaps_replaced) = (0, 0);
    for write in absent {
        if write.is_accepted() {
            let is_superseded = write.kind == "replace image" && replacement.is_some_and(|last| follows(last, write));
            assert!(is_superseded, "{write:?} is lost: {view}");
            replaced += 1;
        } else if write.kind == "replace image" && write.outcome == Outcome::Unanswered {
            perhaps_replaced += 1;
        }
    }

    let fewest = (traces.len() + replaced) as u64;
    // A killed server's claim goes back in a write of its own, or in the one that claims it again.
    let returns = list(&view["annotation"]["lifecycle"]).iter().filter(|event| event["actorName"] == "remarq").count();
    let rev = view["annotation"]["rev"].as_u64().unwrap();
    assert!(
        (fewest..=fewest + perhaps_replaced + returns as u64).contains(&rev),
        "{fewest} writes made revision {rev}: {view}"
    );
    let told: Vec<_> = own.iter().filter_map(|write| revision(write)).collect();
    assert_eq!(BTreeSet::from_iter(&told).len(), told.len(), "two writes were told one revision: {own:#?}");
}

fn revision(write: &Write) -> Option<u64> {
    if let Outcome::Accepted(rev) = write.outcome { rev } else { None }
}

/// One that was never answered may have come at any time.
fn follows(later: &Write, earlier: &Write) -> bool {
    later.outcome == Outcome::Unanswered || revision(later) > revision(earlier)
}

fn check_verdicts(history: &[Value], own: &[&Write]) {
    for verdict in own.iter().filter(|write| ["verify", "reject"].contains(&write.kind)) {
        if let Some(place) = history.iter().position(|event| event["opId"] == verdict.operation) {
            assert_eq!(
                fixes_in(&history[..place]),
                verdict.fixes_seen,
                "{verdict:?} judged an unseen fix: {history:?}"
            );
        } else if verdict.is_stale() {
            assert!(fixes_in(history) > verdict.fixes_seen, "{verdict:?} had seen every fix: {history:?}");
        }
    }
}

fn check_image(client: &Client, id: &str, image: &str) {
    let reply = client.get(&format!("/annotations/{id}/images/{image}"));
    assert!(reply.bytes == image_of(image), "image {image} of {id} differs, with status {}", reply.status);
}

fn check_deletions(stored: &BTreeSet<&str>, writes: &[Write]) {
    let deletions = writes.iter().filter(|write| write.kind == "delete");
    let erased: BTreeSet<_> = deletions.map(|write| write.id.as_str()).collect();
    for write in writes.iter().filter(|write| write.is_accepted()) {
        let is_stored = stored.contains(write.id.as_str());
        if write.kind == "delete" {
            assert!(!is_stored, "{write:?} was undone");
        } else {
            assert!(is_stored || erased.contains(write.id.as_str()), "{write:?} is lost with its annotation");
        }
    }
}

fn check_outputs(project: &Project, store: &Value, views: &[Value]) {
    let read = |name: &str| fs::read_to_string(project.path(".remarq").join(name)).unwrap_or_default();
    let is_actionable = |annotation: &&Value| ["pending", "in_progress"].contains(&text(&annotation["status"]));
    let actionable: Vec<_> = list(&store["annotations"]).iter().filter(is_actionable).collect();
    let has_current_ticket = |annotation: &&Value| {
        let ticket = read(&format!("tasks/{}.md", text(&annotation["id"])));
        ticket.contains(&format!("status: {}\n", text(&annotation["status"])))
            && ticket.contains(text(&annotation["comment"]))
    };
    until("the outputs match the store", || {
        let file: Value = serde_json::from_str(&read("annotations.json")).unwrap_or_default();
        let tickets = fs::read_dir(project.path(".remarq/tasks")).map_or(0, Iterator::count);
        let has_extras = |view: &Value| {
            let extras = &file["extras"][text(&view["annotation"]["id"])];
            ["thread", "images"]
                .iter()
                .all(|key| extras[key].as_array().map_or(&[][..], Vec::as_slice) == list(&view[key]))
        };
        file["version"] == store["version"]
            && file["annotations"] == store["annotations"]
            && views.iter().all(has_extras)
            && tickets == actionable.len()
            && actionable.iter().all(has_current_ticket)
    });
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
