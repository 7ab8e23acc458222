//! Output that nobody reads stops no request, no work and no signal.

use std::io::{BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::process::{Child, Stdio};

use rustix::fs::{OFlags, fcntl_setfl};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{Project, record, record_with, until};

/// A running child whose two streams are pipes that were full before it started.
struct Unread {
    child: Child,
    stdout: Option<PipeReader>,
    stderr: Option<PipeReader>,
}

impl Unread {
    fn start(project: &Project, args: &[&str]) -> Self {
        let ((stdout, results), (stderr, messages)) = (full_pipe(), full_pipe());
        let child = project.command(args).stdin(Stdio::piped()).stdout(results).stderr(messages).spawn().unwrap();
        let unread = Self { child, stdout: Some(stdout), stderr: Some(stderr) };
        let lock = || std::fs::read_to_string(project.path(".remarq/server.lock")).unwrap_or_default();
        until("it serves", || serde_json::from_str::<Value>(&lock()).is_ok_and(|lock| lock["port"].is_u64()));
        unread
    }

    fn terminate(&mut self) {
        kill_process(Pid::from_child(&self.child), Signal::TERM).unwrap();
        until("it exits", || self.child.try_wait().unwrap().is_some());
        assert_eq!(self.child.wait().unwrap().code(), Some(0));
    }
}

impl Drop for Unread {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn full_pipe() -> (PipeReader, PipeWriter) {
    let (reader, mut writer) = std::io::pipe().unwrap();
    fcntl_setfl(&writer, OFlags::NONBLOCK).unwrap();
    while writer.write(&[b'\n'; 512]).is_ok() {}
    fcntl_setfl(&writer, OFlags::empty()).unwrap();
    (reader, writer)
}

fn read(pipe: &mut Option<PipeReader>) -> impl Iterator<Item = String> + use<> {
    BufReader::new(pipe.take().unwrap()).lines().map(Result::unwrap).filter(|line| !line.is_empty())
}

fn answers_and_obeys_sigterm(args: &[&str]) {
    let project = Project::with([record("a")]);
    let mut process = Unread::start(&project, &[args, &["-v"]].concat());
    project.endpoint().put(&record("b")).ok();
    project.endpoint().get("/health").ok();
    process.terminate();
}

#[test]
fn every_server_answers_and_obeys_sigterm() {
    let commands = [&["serve"][..], &["serve-mcp"], &["board"], &["preview", ".", "--port", "0"]];
    commands.into_iter().for_each(answers_and_obeys_sigterm);
}

#[test]
fn every_watch_answers_and_obeys_sigterm() {
    let commands = [&["watch"][..], &["watch", "--once"], &["watch", "--exec", "yes"]];
    commands.into_iter().for_each(answers_and_obeys_sigterm);
}

#[test]
fn the_feed_waits_for_its_reader_and_loses_nothing() {
    let project = Project::with([record("first")]);
    let mut watch = Unread::start(&project, &["watch", "--json"]);
    let ids = Vec::from_iter((0..150).map(|number| format!("a{number}")));
    project.import(ids.iter().map(|id| record_with(id, json!({ "comment": "x".repeat(10_000) }))));
    project.endpoint().get("/health").ok();
    let id_of = |line: String| serde_json::from_str::<Value>(&line).unwrap()["id"].as_str().unwrap().to_owned();
    assert_eq!(Vec::from_iter(read(&mut watch.stdout).take(ids.len()).map(id_of)), ids);
}

#[test]
fn a_feed_that_is_stopped_unread_says_so() {
    let project = Project::with([record("a")]);
    let mut watch = Unread::start(&project, &["watch"]);
    let said = read(&mut watch.stderr);
    let said = std::thread::spawn(|| said.collect::<String>());
    project.ok(&["dismiss", "a"]);
    watch.terminate();
    assert!(said.join().unwrap().contains("before its last changes were printed"));
}

#[test]
fn a_worker_goes_on_and_counts_what_it_left_out() {
    let project = Project::with(["a", "b"].map(record));
    let line = "x".repeat(999);
    let mut worker = Unread::start(&project, &["watch", "--exec", &format!("yes {line} | head -n 1500; echo Done")]);
    until("both are fixed", || project.status("b") == "fixed_unverified");
    let history = project.json(&["show", "a"])["lifecycle"].take();
    assert!(history[2]["summary"].as_str().unwrap().ends_with("x\nDone"));

    let mut kept = 0;
    let warning = read(&mut worker.stderr).inspect(|line| kept += line.len()).find(|line| line.contains("left out"));
    assert!(warning.unwrap().contains("lines of messages") && kept < 1_200_000, "{kept}");
}

#[test]
fn a_reader_that_keeps_up_gets_all_of_a_commands_output() {
    let project = Project::with([record("a")]);
    let run = project.run(&["watch", "--once", "--exec", &format!("yes {} | head -n 2000", "x".repeat(999))]);
    assert_eq!(run.stderr.lines().filter(|line| line.len() == 999).count(), 2_000);
}
