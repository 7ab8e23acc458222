//! No word and no work is lost between a person and the agents. The core's model test holds the rules in any order.

use serde_json::{Value, json};

use crate::support::{Agent, Project, ids, record, record_with, until};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

fn next(agent: &mut Agent) -> Value {
    agent.call("claim_next", json!({ "timeoutSeconds": 0 }))["annotation"].take()
}

#[track_caller]
fn assert_refused(agent: &mut Agent, tool: &str, kind: &str, words: &[&str]) {
    let refusal = agent.fail(tool, json!({ "id": "a", "message": "Which?", "question": true }));
    assert_eq!((&refusal["code"], &refusal["kind"]), (&json!("invalid_transition"), &json!(kind)), "{refusal}");
    assert!(words.iter().all(|word| refusal["message"].as_str().unwrap().contains(word)), "{refusal}");
}

#[test]
fn whatever_a_person_adds_to_a_claim_reaches_the_agent_before_its_fix_counts() {
    let project = Project::with([record("a")]);
    let (_server, page) = project.serve();
    let mut agent = project.agent();
    next(&mut agent);

    project.ok(&["reply", "a", "green, not blue"]);
    assert_refused(&mut agent, "claim_fix", "unread", &["green, not blue"]);
    page.act("a", "edit", json!({ "previous": "More padding", "comment": "Less padding" })).ok();
    assert_refused(&mut agent, "claim_fix", "unread", &["Less padding"]);
    assert!(project.ok(&["show", "a"]).contains("edited the comment"));
    page.with("content-type", "image/png").send("PUT", "/annotations/a/images/i?kind=reference", PNG).ok();
    assert_refused(&mut agent, "claim_fix", "unread", &["1 image"]);
    assert_eq!(project.status("a"), "in_progress");

    // Neither the page's own picture nor what the agent has read holds it up.
    project.ok(&["reply", "a", "and rounder"]);
    agent.call("get_annotation", json!({ "id": "a" }));
    page.with("content-type", "image/png").send("PUT", "/annotations/a/images/b?kind=before", PNG).ok();
    assert_eq!(agent.call("claim_fix", json!({ "id": "a" }))["status"], "fixed_unverified");
    assert!(project.run(&["reply", "a", "Still blue"]).stderr.contains("`remarq reject a`"));
}

#[test]
fn an_agent_at_the_command_line_is_told_once_and_is_one_holder() {
    let project = Project::with([record("a")]);
    let report = || project.run(&["claim-fix", "a", "--actor", "agent"]);
    project.ok(&["acknowledge", "a", "--actor", "agent"]);
    project.ok(&["release", "a", "--reason", "Wrong agent"]);
    report().fails(3, "Wrong agent");

    project.ok(&["acknowledge", "a", "--actor", "agent"]);
    project.ok(&["reply", "a", "green, not blue"]);
    report().fails(3, "green, not blue");
    assert_eq!(report().code, 0);
}

#[test]
fn a_ticket_holds_every_reason_and_every_attempt_and_no_control_character() {
    let project = Project::with([record_with("a", json!({ "comment": "Red\u{1b}[2J\u{0}\u{9b}" }))]);
    let (_server, page) = project.serve();
    let mut agent = project.agent();
    let judge = |verdict, reason: &str| {
        page.act("a", verdict, json!({ "rev": 999, "reason": reason, "operationId": format!("op{reason}") })).ok()
    };
    for (summary, verdict, reason) in [("8px", "reject", "Tight"), ("20px", "reject", "Loose"), ("12px", "verify", "")]
    {
        next(&mut agent);
        agent.call("claim_fix", json!({ "id": "a", "summary": summary }));
        judge(verdict, reason);
    }
    project.ok(&["reopen", "a", "--reason", "It is back on phones"]);
    assert_eq!(next(&mut agent)["reopened"], "It is back on phones");
    agent.call("release", json!({ "id": "a", "reason": "No breakpoint" }));

    project.ok(&["tasks"]);
    let ticket = project.read(".remarq/tasks/a.md");
    for words in ["8px", "Tight", "20px", "Loose", "12px", "It is back on phones", "No breakpoint", "failed: true"] {
        assert!(ticket.contains(words), "{words} is not in {ticket}");
    }
    assert_eq!(ticket.chars().find(|&c| c.is_control() && c != '\n'), None);
}

#[test]
fn a_draft_is_marked_wherever_an_agent_can_read_it() {
    let project = Project::with([record_with("a", json!({ "status": "draft" })), record("b")]);
    let mut agent = project.agent();
    let list = agent.call("list_annotations", json!({}));
    assert!(list["annotations"][0]["doNotAct"].is_string() && list["annotations"][1]["doNotAct"].is_null());
    assert!(agent.call("get_annotation", json!({ "id": "a" }))["doNotAct"].is_string());
}

#[test]
fn an_agent_whose_claim_was_taken_can_do_nothing_to_the_next_holder() {
    let project = Project::with([record("a")]);
    let (_server, page) = project.serve();
    let (mut first, mut second) = (project.agent(), project.agent());
    next(&mut first);
    project.ok(&["release", "a", "--reason", "Too slow"]);
    assert_refused(&mut first, "claim_fix", "claim_lost", &["taken away", "Too slow"]);
    next(&mut second);
    for tool in ["claim_fix", "release", "dismiss", "reply"] {
        assert_refused(&mut first, tool, "claim_lost", &["another agent"]);
    }
    second.call("claim_fix", json!({ "id": "a" }));
    page.act("a", "reject", json!({ "rev": 999, "reason": "Still tight" })).ok();
    assert_refused(&mut first, "claim_fix", "claim_lost", &["Still tight"]);
    assert_refused(&mut second, "claim_fix", "unread", &["Still tight"]);
    assert_eq!(project.agent().call("claim_fix", json!({ "id": "a" }))["ok"], true, "it never claimed");
}

#[test]
fn a_restarted_server_may_report_until_another_takes_the_work() {
    let project = Project::with([record("a"), record("b")]);
    let mut closed = project.agent();
    next(&mut closed);
    next(&mut closed);
    closed.leave();

    let (mut restarted, mut other) = (project.agent(), project.agent());
    assert_eq!(restarted.call("status", json!({}))["stalled"], 2);
    assert_eq!(restarted.call("claim_fix", json!({ "id": "b" }))["ok"], true);
    assert_eq!(next(&mut other)["id"], "a");
    assert_refused(&mut restarted, "claim_fix", "claim_lost", &["another agent"]);
    assert_eq!(other.call("claim_fix", json!({ "id": "a" }))["ok"], true);
}

#[test]
fn work_whose_holder_is_gone_reaches_every_way_of_asking() {
    let project = Project::with([record("a")]);
    let abandon = || {
        // A person's word keeps the abandonments from counting as a failure.
        project.ok(&["reply", "a", "Please"]);
        let mut holder = project.agent();
        assert_eq!(next(&mut holder)["id"], "a");
        holder
    };
    let (holder, mut waiting) = (abandon(), project.agent());
    let wait = waiting.begin("watch_annotations", json!({ "timeoutSeconds": 120 }));
    waiting.call("status", json!({}));
    drop(holder);
    assert_eq!(ids(&waiting.finish(wait).unwrap()), ["a"]);

    abandon().leave();
    let mut dialect = Agent::start(project.command(&["serve-mcp", "--tools", "domscribe"]));
    assert_eq!(dialect.call("domscribe.annotation.process", json!({}))["annotationId"], "a");
    dialect.leave();
    assert_eq!(project.json(&["release", "--stalled"])["ids"], json!(["a"]));

    abandon().leave();
    assert_eq!(project.json(&["acknowledge", "a", "--actor", "agent"])["status"], "in_progress");
}

#[test]
fn an_operation_id_replays_for_its_own_server_or_once_that_has_ended() {
    let project = Project::with([record("a"), record("b"), record("c")]);
    let claim = |agent: &mut Agent| {
        agent.call("claim_next", json!({ "timeoutSeconds": 0, "operationId": "op-1" }))["annotation"]["id"].take()
    };
    let (mut first, mut second) = (project.agent(), project.agent());
    assert_eq!([claim(&mut first), claim(&mut second), claim(&mut second), claim(&mut first)], ["a", "b", "b", "a"]);
    assert_eq!(second.fail("acknowledge", json!({ "id": "a", "operationId": "op-1" }))["code"], "invalid_transition");

    first.leave();
    let mut restarted = project.agent();
    assert_eq!([claim(&mut second), claim(&mut restarted)], ["b", "a"]);
    assert_eq!(
        [next(&mut second)["id"].take(), next(&mut second)],
        [json!("c"), Value::Null],
        "the replay made it a holder"
    );
}

#[test]
fn what_an_agent_gives_up_goes_to_others_and_then_to_the_person() {
    let project = Project::with([record("a")]);
    let mut agents = [(); 4].map(|()| project.agent());
    for agent in &mut agents[..3] {
        assert_eq!(next(agent)["id"], "a");
        agent.call("release", json!({ "id": "a", "reason": "It is in a package" }));
        agent.call("reply", json!({ "id": "a", "message": "Sorry" }));
        assert_eq!(next(agent), Value::Null);
    }
    assert_eq!(next(&mut agents[3]), Value::Null);
    assert_eq!(agents[0].call("watch_annotations", json!({ "timeoutSeconds": 1 }))["timedOut"], true);
    assert_eq!(agents[0].call("status", json!({}))["failed"], 1);
    let listed = &project.json(&["list"])["annotations"][0];
    assert_eq!((&listed["failed"], &listed["failure"]), (&json!(true), &json!("It is in a package")));
    assert!(project.ok(&["show", "a"]).contains("could not do it"));

    assert_eq!(project.json(&["retry"])["ids"], json!(["a"]));
    assert_eq!(next(&mut agents[0])["id"], "a");
}

#[test]
fn a_cancellation_that_arrives_after_the_answer_gives_the_claim_back() {
    let project = Project::with([record("a")]);
    let mut agent = project.agent();
    let call = agent.begin("claim_next", json!({}));
    agent.finish(call).unwrap();
    agent.send(json!({ "method": "notifications/cancelled", "params": { "requestId": call } }));
    until("it is pending again", || project.status("a") == "pending");
    assert_eq!(next(&mut agent)["id"], "a", "that was no giving up");
}

#[test]
fn the_instructions_put_an_agent_on_duty_and_no_two_waits_are_alike() {
    let project = Project::new();
    let mut agent = project.agent();
    let instructions = agent.greeting["instructions"].as_str().unwrap().to_owned();
    assert!(["watch remarq", "claim_next", "`after`", "claim_fix"].iter().all(|word| instructions.contains(word)));
    let first = agent.call("claim_next", json!({ "timeoutSeconds": 0 }))["next"].take();
    let second = agent.call("watch_annotations", json!({ "timeoutSeconds": 1, "after": first }))["next"].take();
    let third = agent.call("claim_next", json!({ "timeoutSeconds": 0, "after": second }))["next"].take();
    assert!(first.is_string() && first != second && second != third && first != third);
}

#[test]
fn a_question_is_refused_when_the_history_has_no_room_for_its_answer() {
    let of_length = |id, length| {
        let event = json!({ "type": "created", "actor": "designer", "timestamp": 1 });
        record_with(id, json!({ "lifecycle": vec![event; length] }))
    };
    let project = Project::with([of_length("a", 488), of_length("b", 489)]);
    let ask = |id| project.run(&["reply", id, "Which side?", "--question", "--actor", "agent"]);
    assert_eq!(ask("a").code, 0);
    assert_eq!(project.json(&["reply", "a", "Left"])["status"], "pending");
    assert!(ask("b").stderr.contains("its history has 489"));
    assert_eq!(project.status("b"), "pending");
}
