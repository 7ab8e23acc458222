//! Several runs at once, and no two agents on one file.

use serde_json::{Value, json};

use super::{LASTING, last_event, lines_of, start, until_runs};
use crate::support::{Project, ids, record_with, until};

const SHEETS: [(&str, &str); 3] = [
    ("cards.css", ".card { padding: 4px }\n"),
    ("base.css", "body { color: var(--ink) }\n"),
    ("theme.css", ":root { --ink: #222 }\n"),
];

/// On the one element of `<id>.html`. Each inherits a colour from a token, and those of the class `card` share a rule.
fn on_own_page(project: &Project, id: &str, class: &str) -> Value {
    project.write(&format!("{id}.html"), format!("<p class=\"{class}\">Words of {id}</p>\n"));
    let mut rules = vec![json!({ "sheet": 1, "selector": "body", "on": "ancestor", "won": { "color": "var(--ink)" } })];
    rules.extend((class == "card").then(|| json!({ "sheet": 0, "selector": ".card", "won": { "padding": "4px" } })));
    let cascade = json!({
        "sheets": SHEETS.map(|(name, _)| json!({ "kind": "file", "name": project.path(name) })),
        "rules": rules,
        "tokens": [{ "sheet": 2, "selector": ":root", "won": { "--ink": "#222" } }],
    });
    let fingerprint = json!({
        "tagName": "p", "domPath": "p", "siblingIndex": 0, "stableClasses": [class],
        "textContent": format!("Words of {id}"), "sourceLocation": format!("{id}.html:1:0"), "cascade": cascade,
    });
    record_with(id, json!({ "fingerprint": fingerprint }))
}

fn nowhere(id: &str) -> Value {
    let fingerprint = json!({ "tagName": "canvas", "domPath": "canvas", "siblingIndex": 0, "stableClasses": [] });
    record_with(id, json!({ "fingerprint": fingerprint }))
}

/// Takes each annotation's id and class. One with no class is in no file.
fn project_with(elements: &[(&str, &str)]) -> Project {
    let project = Project::new();
    SHEETS.iter().for_each(|(name, text)| project.write(name, text));
    let record =
        |&(id, class): &(&str, &str)| if class.is_empty() { nowhere(id) } else { on_own_page(&project, id, class) };
    project.import(elements.iter().map(record));
    project
}

fn sorted(mut runs: Vec<String>) -> Vec<String> {
    runs.sort();
    runs
}

#[test]
fn jobs_bound_the_runs_and_ctrl_c_gives_their_claims_back() {
    let project = project_with(&[("a", "plain"), ("b", "plain"), ("c", "plain")]);
    let mut worker = start(&project, LASTING, &["--jobs", "2"]);
    until_runs(&project, 2);
    assert_eq!(project.status("c"), "pending");
    worker.interrupt();
    assert_eq!(ids(&project.json(&["list", "--status", "pending"])), ["a", "b", "c"]);
    assert_eq!(last_event(&project, "a")["label"], "stopped");
    assert_eq!(sorted(lines_of(&project, "runs")), ["a", "b"]);
}

#[test]
fn different_sources_with_one_rule_take_turns_in_one_worker_or_two() {
    for workers in [1, 2] {
        let project = project_with(&[("a", "card"), ("b", "card"), ("c", "plain")]);
        let jobs = if workers == 1 { "3" } else { "1" };
        let mut running = vec![start(&project, LASTING, &["--jobs", jobs])];
        until_runs(&project, 1);
        running.extend((1..workers).map(|_| start(&project, LASTING, &["--jobs", "2"])));
        assert_eq!(sorted(until_runs(&project, 2)), ["a", "c"]);
        assert_eq!(project.status("b"), "pending");
        project.ok(&["dismiss", "a"]);
        assert_eq!(until_runs(&project, 3)[2], "b");
    }
}

#[test]
fn an_annotation_with_no_certain_place_runs_alone() {
    let project = project_with(&[("a", "plain"), ("lost", ""), ("b", "plain")]);
    let _worker = start(&project, LASTING, &["--jobs", "3"]);
    assert_eq!(sorted(until_runs(&project, 2)), ["a", "b"]);
    ["finish-a", "finish-b"].iter().for_each(|name| project.write(name, ""));
    assert_eq!(until_runs(&project, 3)[2], "lost");

    project.import([on_own_page(&project, "c", "plain")]);
    project.write("finish-lost", "");
    until("c is claimed", || project.status("c") == "in_progress");
    assert_eq!(project.status("lost"), "fixed_unverified");
}

#[test]
fn a_dispatcher_gets_the_same_files() {
    let project = project_with(&[("a", "card"), ("b", "plain"), ("lost", "")]);
    let origins = project.json(&["show", "b"])["origins"].take();
    assert_eq!([&origins["styles"][0]["file"], &origins["tokens"][0]["file"]], ["base.css", "theme.css"]);

    let waiting = project.agent().call("watch_annotations", json!({}));
    let files = Vec::from_iter(waiting["annotations"].as_array().unwrap().iter().map(|item| item["files"].clone()));
    assert_eq!(json!(files), json!([["a.html", "cards.css"], ["b.html"], []]));
}
