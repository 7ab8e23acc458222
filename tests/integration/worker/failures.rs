//! A command that fails, and a disk that does.

use super::{last_event, lines_of, start};
use crate::support::{BINARY, Project, ids, record, until};

fn reason(project: &Project, id: &str) -> String {
    last_event(project, id)["reason"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_failed_annotation_waits_until_someone_changes_it() {
    let project = Project::with([record("a")]);
    let _worker = start(&project, "echo $REMARQ_ANNOTATION_ID >> runs; echo No such file >&2; exit 7", &[]);
    let has_failed = |id| reason(&project, id).contains("7)\nNo such file");
    until("a has failed", || has_failed("a"));
    project.import([record("b")]);
    until("b has failed", || has_failed("b"));
    assert_eq!((&*project.read("runs"), &*project.status("a")), ("a\nb\n", "pending"));
    project.ok(&["reply", "a", "It is in Form.tsx"]);
    until("a runs again", || project.read("runs") == "a\nb\na\n");
}

#[test]
fn a_mistyped_command_stops_after_three_and_one_step_retries_them() {
    let project = Project::with((0..6).map(|number| record(&format!("a{number}"))));
    let mistyped = project.run(&["watch", "--exec", "claud -p"]);
    for words in ["3 failures in a row", "claud", "3 annotations have failed", "`remarq retry`"] {
        mistyped.fails(1, words);
    }
    assert_eq!(last_event(&project, "a3")["type"], "created");

    let mut corrected = start(&project, "true", &[]);
    assert!(corrected.says("3 annotations have failed").contains("`remarq retry`"));
    let pending = || project.json(&["list", "--status", "pending"]);
    until("the others are done", || project.status("a5") == "fixed_unverified");
    assert_eq!(ids(&pending()), ["a0", "a1", "a2"]);
    project.ok(&["retry"]);
    until("all are taken", || ids(&pending()).is_empty());
}

#[test]
fn a_success_starts_the_count_again() {
    let project = Project::with(["a", "b", "good", "c", "d", "last"].map(record));
    let mut worker = start(&project, "case $REMARQ_ANNOTATION_ID in ?) exit 1; esac", &[]);
    until("the last is fixed", || project.status("last") == "fixed_unverified");
    worker.interrupt();
}

#[test]
fn a_command_that_keeps_releasing_is_not_paid_for_ever() {
    for actor in ["agent", "developer"] {
        let project = Project::with(["a", "b", "c", "d"].map(record));
        let command =
            format!("echo run >> runs; '{BINARY}' release $REMARQ_ANNOTATION_ID --actor {actor} --reason Lost");
        project.run(&["watch", "--exec", &command]).fails(1, "gave the annotation back\nLost");
        assert_eq!(lines_of(&project, "runs").len(), 3);
    }
}

#[test]
fn once_fails_with_its_run_and_neither_stream_hides_the_other() {
    let project = Project::with(["a", "b"].map(record));
    let noise = "yes warning: deprecated | head -n 2000";
    let cause = "echo Credit balance is too low";
    for (id, command) in
        [("a", format!("{cause}; {noise} >&2; exit 1")), ("b", format!("{cause} >&2; {noise}; exit 1"))]
    {
        project.run(&["watch", "--once", "--exec", &command]).fails(1, "error: the command failed");
        let reason = reason(&project, id);
        assert!(reason.contains("Credit balance is too low") && reason.contains("deprecated"), "{reason}");
    }
}

#[test]
fn a_command_that_wants_the_terminal_fails_with_a_message() {
    let project = Project::with([record("a")]);
    let (shown, code) = project.terminal(&["watch", "--once", "--exec", "read answer < /dev/tty"]).finish();
    assert!(code == 1 && shown.contains("has no terminal"), "{code}: {shown}");
    assert!(reason(&project, "a").contains("/dev/tty"));
}

/// A limit on file size makes writes fail as a full disk does, and Linux lets a test move another process's limit.
#[cfg(target_os = "linux")]
mod full_disk {
    use rustix::process::{Pid, Resource, Rlimit, Signal, prlimit};

    use super::super::{LASTING, until_runs};
    use super::*;
    use crate::support::Process;

    fn limit_files(worker: &Process, bytes: Option<u64>) {
        prlimit(Some(Pid::from_child(&worker.child)), Resource::Fsize, Rlimit { current: bytes, maximum: None })
            .unwrap();
    }

    fn with_a_report_that_waits(project: &Project) -> Process {
        let command = format!("{LASTING}; echo Made it wider");
        let mut worker = Process::start(project.limited("-f unlimited", &["watch", "--exec", &command]));
        until_runs(project, 1);
        limit_files(&worker, Some(0));
        project.write("finish-a", "");
        assert!(worker.says("will keep trying").contains("disk has room"));
        worker
    }

    #[test]
    fn a_report_waits_for_room() {
        let project = Project::with([record("a")]);
        let worker = with_a_report_that_waits(&project);
        assert_eq!(project.status("a"), "in_progress");
        limit_files(&worker, None);
        until("it is recorded", || last_event(&project, "a")["summary"] == "Made it wider");
        assert_eq!(lines_of(&project, "runs"), ["a"]);
    }

    #[test]
    fn a_report_that_never_finds_room_is_printed() {
        let project = Project::with([record("a")]);
        let mut worker = with_a_report_that_waits(&project);
        worker.signal(Signal::TERM);
        assert_eq!(worker.exit_code(), 1);
        assert!(worker.everything_said().contains("`remarq claim-fix a` reports. It said:\nMade it wider"));
    }
}
