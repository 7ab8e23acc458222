//! What the short commands print.

use std::process::Stdio;

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Output, Project, record, record_with};

fn backlog() -> Project {
    let wide = json!({ "comment": "按钮太小了，请把左右的内边距加大一些，和旁边的按钮保持一致", "route": "/cart" });
    let mut unplaced = record_with("ann-1700000000002-b7m2pd", wide);
    unplaced["fingerprint"] = json!({ "tagName": "a", "domPath": "a", "siblingIndex": 0, "stableClasses": [] });
    let draft = record_with("ann-1700000000003-c5t8wz", json!({ "status": "draft", "comment": "Two\nlines" }));
    Project::with([record("ann-1700000000001-k3x9qa"), unplaced, draft])
}

#[test]
fn an_empty_project_says_what_to_do() {
    assert_snapshot!(Project::new().transcript(&[&["list"], &["list", "--json"], &["tasks"], &["show", "a"]]));
}

#[test]
fn lists_fit_the_terminal() {
    let mut project = backlog();
    let at = |width| {
        project.set("COLUMNS", width);
        format!("# {width} columns\n{}", project.transcript(&[&["list"], &["tasks"]]))
    };
    assert_snapshot!([100, 50].map(at).join("\n"));
}

#[test]
fn lists_filter_and_take_any_spelling_of_a_status() {
    let project = backlog();
    project.ok(&["acknowledge", "k3x9qa"]);
    assert_snapshot!(project.transcript(&[
        &["list", "--status", "in-progress", "--status", "Draft"],
        &["list", "--status", "Pending", "--route", "/cart", "--viewport", "1280"],
        &["list", "--file", "Form", "--limit", "1"],
        &["list", "--search", "按钮"],
        &["list", "--search", "nothing"],
        &["list", "--status", "open"],
    ]));
}

#[test]
fn an_annotation_goes_through_its_lifecycle() {
    assert_snapshot!(backlog().transcript(&[
        &["acknowledge", "k3x9qa", "--actor", "agent", "--operation-id", "op"],
        &["acknowledge", "k3x9qa", "--actor", "agent", "--operation-id", "op"],
        &["acknowledge", "k3x9qa"],
        &["reply", "k3x9qa", "Which side?", "--question", "--actor", "agent"],
        &["list", "--limit", "1"],
        &["reply", "k3x9qa", "Left and right"],
        &["acknowledge", "k3x9qa", "--json"],
        &["release", "k3x9qa", "--reason", "Out of time"],
        &["claim-fix", "k3x9qa", "--actor", "agent", "--summary", "Padding is now 16px"],
        &["verify", "k3x9qa"],
        &["dismiss", "k3x9qa", "--reason", "As designed"],
        &["tasks", "k3x9qa"],
        &["reopen", "k3x9qa"],
        &["submit", "c5t8wz"],
        &["show", "k3x9qa"],
        &["show", "ann-17"],
    ]));
}

#[test]
fn a_ticket_and_a_report_hold_all_that_is_needed() {
    let project = Project::with([record("a")]);
    assert_snapshot!(project.transcript(&[&["tasks", "a"], &["export", "--format", "md"]]));
    assert_eq!(project.ok(&["tasks", "a"]), project.read(".remarq/tasks/a.md"));
}

#[test]
fn json_has_the_shapes_of_the_tools() {
    let project = backlog();
    let (mut agent, id) = (project.agent(), "ann-1700000000001-k3x9qa");
    assert_eq!(project.json(&["list"]), agent.call("list_annotations", json!({})));
    let full = agent.call("get_annotation", json!({ "id": id }));
    assert_eq!(project.json(&["show", id]), full);

    let export: serde_json::Value = serde_json::from_str(&project.ok(&["export", "--format", "agent"])).unwrap();
    assert_eq!((&export["format"], &export["annotations"][0]), (&json!("agent"), &full));
    assert_eq!(export["annotations"].as_array().unwrap().len(), 2, "a draft is private");
    project.run(&["release", id, "--json"]).fails(3, r#"{"code":"invalid_transition""#);
}

#[test]
fn an_import_says_what_it_did_and_is_harmless_to_repeat() {
    let project = Project::with([record_with("newer", json!({ "rev": 5 })), record("older")]);
    let records = [
        record("new"),
        record_with("newer", json!({ "rev": 2 })),
        record_with("older", json!({ "rev": 2, "status": "dismissed" })),
        record_with("broken", json!({ "viewport": "wide" })),
    ];
    project.write("store.json", json!({ "version": 1, "annotations": records }).to_string());
    project.write("cut.json", "{\"annotations\": [");
    let import = |file| project.transcript(&[&["import", file]]);
    assert_snapshot!(["store.json", "store.json", "cut.json", "missing.json"].map(import).join("\n"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let text = "a\u{1b}]0;title\u{7}\u{1b}[2J\u{9b}\r\u{202e}b";
    let mut hostile = record_with("a", json!({ "comment": text, "route": text }));
    hostile["fingerprint"]["textContent"] = text.into();
    hostile["fingerprint"]["sourceLocation"] = format!("{text}:1:0").into();
    hostile["lifecycle"][0]["actorName"] = text.into();
    let project = Project::with([hostile]);
    project.ok(&["reply", "a", text]);
    let calls: [&[&str]; 6] =
        [&["list"], &["show", "a"], &["tasks", "a"], &["export"], &["export", "--format", "md"], &["watch", "--once"]];
    for args in calls {
        let output = project.ok(&[args, &["--color", "always"]].concat());
        let is_raw = output.contains(['\u{7}', '\u{9b}', '\r', '\u{202e}']) || output.contains("\u{1b}[2J");
        assert!(!is_raw && output.contains("\\u001b"), "{args:?}: {output:?}");
    }
    assert_eq!(project.json(&["show", "a"])["comment"], text);
}

#[test]
fn colour_is_for_terminals_unless_asked_for() {
    let project = backlog();
    assert!(!project.ok(&["list"]).contains('\u{1b}'));
    assert!(project.ok(&["list", "--color", "always"]).contains("\u{1b}[33mpending"));
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let project = backlog();
    for args in [&["list"][..], &["export"], &["completions", "zsh"]] {
        let (_, writer) = std::io::pipe().unwrap();
        let output = project.command(args).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn a_token_is_set_from_a_pipe_or_without_echo() {
    let project = Project::new();
    let set = |input| Output::of(project.command(&["pair-token", "--set"]), input);
    set("short\n").fails(2, "at least 16");
    assert_eq!(set("\u{feff}a-token-from-a-pipe\r\n").code, 0);
    assert_eq!(project.ok(&["pair-token"]), "a-token-from-a-pipe\n");

    let mut terminal = project.terminal(&["pair-token", "--set"]);
    terminal.shows("New token:");
    terminal.press("a-token-typed-by-hand\n");
    let (shown, code) = terminal.finish();
    assert_eq!((code, shown.contains("typed"), &*project.token()), (0, false, "a-token-typed-by-hand"));
}
