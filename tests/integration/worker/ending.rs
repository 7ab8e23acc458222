//! A command ends with its claim, its time or its worker, and takes along all that it started.

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::json;

use super::{last_event, lines_of, start, until_runs};
use crate::support::{Project, record, until};

/// Starts a child in its own group and one in another, and notes the pids of all three in `runs`.
const FAMILY: &str = "lasting='echo $$ >> runs; while [ -e runs ]; do sleep 0.05; done'; \
    sh -c \"$lasting\" & bash -c 'set -m; sh -c \"$0\" &' \"$lasting\"; eval \"$lasting\"";
/// Ignores SIGTERM, and notes in `overlaps` each earlier run that still lives.
const STUBBORN: &str = "trap '' TERM; touch runs; \
    for earlier in $(cat runs); do ps -o stat= -p $earlier | grep -v Z >> overlaps; done; \
    echo $$ >> runs; while [ -e runs ]; do sleep 0.05; done";

fn pid(text: &str) -> Pid {
    Pid::from_raw(text.trim().parse().unwrap()).unwrap()
}

/// One that has ended may wait a while for its parent to collect it.
fn lives(project: &Project, process: &str) -> bool {
    test_kill_process(pid(process)).is_ok()
        && !project.shell(&format!("ps -o stat= -p {process} | grep -v Z || true")).is_empty()
}

#[track_caller]
fn until_gone(project: &Project, processes: &[String]) {
    until("the command is gone", || !processes.iter().any(|process| lives(project, process)));
}

#[test]
fn a_claim_that_another_ends_takes_its_command_along() {
    let endings: [fn(&Project); 5] = [
        |project| drop(project.ok(&["dismiss", "a"])),
        |project| drop(project.ok(&["release", "a"])),
        |project| drop(project.ok(&["claim-fix", "a"])),
        |project| drop(project.agent().call("dismiss", json!({ "id": "a", "reason": "A duplicate" }))),
        |project| drop(project.endpoint().act("a", "delete", json!({})).ok()),
    ];
    for end in endings {
        let project = Project::with([record("a")]);
        let mut worker = start(&project, FAMILY, &["--once"]);
        let family = until_runs(&project, 3);
        end(&project);
        worker.says("its claim is over");
        assert!(!family.iter().any(|process| lives(&project, process)));
        assert_eq!(worker.exit_code(), 0);
    }
}

#[test]
fn a_command_that_outlasts_the_timeout_has_failed() {
    let project = Project::with([record("a")]);
    let command = format!("echo Thinking; {FAMILY}");
    project.run(&["watch", "--once", "--timeout", "1", "--exec", &command]).fails(1, "timed out after 1s");
    assert!(!until_runs(&project, 3).iter().any(|process| lives(&project, process)));
    let release = last_event(&project, "a");
    assert_eq!(
        [&release["label"], &release["reason"]],
        ["failed", "the command timed out after 1s (--timeout)\nThinking"]
    );
}

#[test]
fn a_worker_takes_its_command_along_however_it_ends() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::KILL] {
        let project = Project::with([record("a")]);
        let worker = start(&project, FAMILY, &[]);
        let family = until_runs(&project, 3);
        worker.signal(signal);
        until_gone(&project, &family);
        project.ok(&["watch", "--once", "--exec", "true"]);
        assert_eq!(project.status("a"), "fixed_unverified");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_daemon_does_not_escape() {
    let project = Project::with([record("a")]);
    let command = "(setsid sh -c 'echo $$ >> runs; while [ -e runs ]; do sleep 0.05; done' &); sleep 60";
    let worker = start(&project, command, &[]);
    let daemon = until_runs(&project, 1);
    drop(worker);
    until_gone(&project, &daemon);
}

#[test]
fn a_command_does_not_outlive_a_killed_keeper() {
    let project = Project::with([record("a")]);
    let mut worker = start(&project, &format!("echo $PPID > keeper; {FAMILY}"), &["--once"]);
    let family = until_runs(&project, 3);
    kill_process(pid(&project.read("keeper")), Signal::KILL).unwrap();
    assert_eq!(worker.exit_code(), 1);
    assert!(!family.iter().any(|process| lives(&project, process)));
}

#[test]
fn one_annotation_never_runs_twice_at_once() {
    let project = Project::with([record("a")]);
    let first = start(&project, STUBBORN, &["--jobs", "2"]);
    until_runs(&project, 1);
    let _second = start(&project, STUBBORN, &["--jobs", "2"]);
    drop(first);
    until_runs(&project, 2);
    let _third = start(&project, STUBBORN, &[]);
    project.ok(&["release", "a"]);
    assert_eq!(until_runs(&project, 3).len(), 3);
    assert_eq!(lines_of(&project, "overlaps"), [""; 0]);
}
