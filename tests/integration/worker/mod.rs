//! `remarq watch --exec`: what a command gets, and what becomes of its result.

mod ending;
mod failures;
mod jobs;

use serde_json::{Value, json};

use crate::support::{BINARY, Process, Project, record, record_with, until};

/// Notes its start in `runs`, and lasts until the file `finish-<id>` is there or the project is gone.
const LASTING: &str = "echo $REMARQ_ANNOTATION_ID >> runs; \
    while [ -e runs ] && [ ! -e finish-$REMARQ_ANNOTATION_ID ]; do sleep 0.02; done";

fn start(project: &Project, command: &str, options: &[&str]) -> Process {
    let mut worker = project.spawn(&[&["watch", "--exec", command], options].concat());
    worker.says("Ctrl-C");
    worker
}

fn last_event(project: &Project, id: &str) -> Value {
    project.json(&["show", id])["lifecycle"].as_array_mut().unwrap().pop().unwrap()
}

fn lines_of(project: &Project, file: &str) -> Vec<String> {
    std::fs::read_to_string(project.path(file)).unwrap_or_default().lines().map(str::to_owned).collect()
}

#[track_caller]
fn until_runs(project: &Project, count: usize) -> Vec<String> {
    until("enough have started", || lines_of(project, "runs").len() >= count);
    lines_of(project, "runs")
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
fn the_commands_own_step_or_question_stands_and_it_runs_on() {
    let project = Project::with(["a", "b", "c", "d"].map(record));
    let steps = [
        "dismiss a --actor agent",
        "reply b Which? --question --actor agent",
        "claim-fix c --actor agent",
        "claim-fix d",
    ];
    for step in steps {
        // Long enough for the worker to have seen the step.
        project.ok(&["watch", "--once", "--exec", &format!("'{BINARY}' {step} && sleep 0.4 && echo on >> ran")]);
    }
    assert_eq!(lines_of(&project, "ran").len(), steps.len());
    assert_eq!(["a", "c", "d"].map(|id| project.status(id)), ["dismissed", "fixed_unverified", "fixed_unverified"]);
    assert_eq!(project.json(&["show", "b"])["awaitingAnswer"], true);
}

#[test]
fn words_said_during_a_run_get_a_run_of_their_own() {
    let project = Project::with([record("a")]);
    let _worker = start(&project, &format!("cat > ticket; {LASTING}"), &[]);
    until_runs(&project, 1);
    project.ok(&["reply", "a", "Green, not blue"]);
    project.write("finish-a", "");
    until("it is fixed", || project.status("a") == "fixed_unverified");
    assert_eq!(lines_of(&project, "runs"), ["a", "a"]);
    assert!(project.read("ticket").contains("Green, not blue"));
}

#[test]
fn a_summary_is_plain_text_of_whole_characters() {
    let project = Project::with(["a", "b"].map(record));
    let coloured =
        r"printf '5%%\r\033[2K\033[1;3'; sleep 0.05; printf '2mGr\303'; sleep 0.05; printf '\274n\033[0m\a\r\n'";
    let run = project.run(&["watch", "--once", "--exec", coloured]);
    assert_eq!(last_event(&project, "a")["summary"], "Grün");
    assert!(run.stderr.ends_with("5%\nGrün\n"), "{run:?}");

    project.write("long", "語".repeat(50_000) + "!");
    project.ok(&["watch", "--once", "--exec", "cat long"]);
    assert_eq!(last_event(&project, "b")["summary"], format!("…{}!", "語".repeat(1_499)));
}

#[test]
fn an_empty_command_and_a_wrong_time_are_refused() {
    let project = Project::with([record("a")]);
    project.run(&["watch", "--exec", " "]).fails(2, "the command is empty");
    for time in ["--timeout=soon", "--timeout=-5", "--timeout="] {
        project.run(&["watch", "--exec", "true", time]).fails(2, "such as 90s");
    }
    assert_eq!(project.status("a"), "pending");
}
