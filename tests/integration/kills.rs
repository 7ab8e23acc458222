//! Eight processes work on one store over HTTP, MCP and the CLI, and are killed at random.
//!
//! `REMARQ_KILLS` sets how many kills there are in all, and `REMARQ_SEED` the choices.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{env, fs, thread};

use fastrand::Rng;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{Process, Project, record, until};

/// Few enough that processes keep meeting on one annotation.
const RECENT: usize = 6;

struct Run {
    project: Project,
    created: AtomicUsize,
    operations: AtomicUsize,
    /// Each answered write: its annotation and its operation id.
    answered: Mutex<Vec<(String, String)>>,
}

impl Run {
    /// Gives `attempt` a recent annotation and a new operation id, until it says that its process has died.
    fn repeat(&self, random: &mut Rng, mut attempt: impl FnMut(&mut Rng, &mut String, &str) -> Option<bool>) {
        loop {
            let mut id = format!("a{}", self.created.load(Ordering::Relaxed).saturating_sub(random.usize(..RECENT)));
            let operation = format!("op{}", self.operations.fetch_add(1, Ordering::Relaxed));
            match attempt(random, &mut id, &operation) {
                Some(true) => self.answered.lock().unwrap().push((id, operation)),
                Some(false) => {}
                None => return,
            }
        }
    }

    fn over_http(&self, random: &mut Rng) {
        let (server, page) = self.project.preview(".");
        let killer = kill_soon(&server, random);
        self.repeat(random, |random, id, operation| {
            let action = random.choice(["create", "verify", "reject", "reopen", "dismiss"]).unwrap();
            if action == "create" {
                *id = format!("a{}", self.created.fetch_add(1, Ordering::Relaxed) + 1);
            }
            let body = json!({ "action": action, "operationId": operation, "rev": 9_999, "annotation": record(id) });
            let reply =
                page.try_send("POST", &format!("/__remarq/annotations/{id}/actions"), body.to_string().as_bytes())?;
            assert!([200, 404, 409].contains(&reply.status), "{}", reply.text());
            Some(reply.status == 200)
        });
        killer.join().unwrap();
    }

    fn over_mcp(&self, random: &mut Rng) {
        let mut agent = self.project.agent();
        let killer = kill_soon(&agent.process, random);
        self.repeat(random, |random, id, operation| {
            let tool = random.choice(["acknowledge", "claim_next", "claim_fix", "release"]).unwrap();
            let call = agent.begin(tool, json!({ "id": id, "operationId": operation, "timeoutSeconds": 0 }));
            let answer = agent.try_finish(call)?;
            assert!(answer.as_ref().err().is_none_or(|error| error["code"] != "storage_error"), "{answer:?}");
            if let Some(claimed) = answer.as_ref().ok().and_then(|done| done["annotation"]["id"].as_str()) {
                *id = claimed.to_owned();
            }
            Some(answer.is_ok_and(|done| done["found"] != false))
        });
        killer.join().unwrap();
    }

    /// A command is short, so one after another runs until a kill meets one that is alive.
    fn at_the_terminal(&self, random: &mut Rng) {
        self.repeat(random, |random, id, operation| {
            let step = random.choice(["acknowledge", "claim-fix", "release", "reopen"]).unwrap();
            let mut command = self.project.spawn(&[step, id, "--operation-id", operation]);
            thread::sleep(Duration::from_millis(random.u64(..80)));
            command.child.kill().unwrap();
            let code = command.child.wait().unwrap().code()?;
            let said = command.everything_said();
            assert!(code != 1 || said.contains("no annotation has the id"), "{said}");
            // An id that is not there yet may be part of one that is.
            Some(code == 0 && command.line().starts_with(&format!("{id} ")))
        });
    }
}

fn kill_soon(process: &Process, random: &mut Rng) -> thread::JoinHandle<()> {
    let (pid, delay) = (Pid::from_child(&process.child), Duration::from_millis(random.u64(..500)));
    thread::spawn(move || {
        thread::sleep(delay);
        kill_process(pid, Signal::KILL).unwrap();
    })
}

/// The status that a history leads to, by the table in docs/annotations.md.
fn walk(history: &[Value]) -> &'static str {
    history.iter().fold("", |status, event| match (status, event["type"].as_str().unwrap()) {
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

#[test]
fn no_answered_write_is_lost_and_every_history_is_legal() {
    let setting = |name, default| env::var(name).map_or(default, |text| text.parse::<u64>().unwrap());
    let (kills, seed) = (setting("REMARQ_KILLS", 64), setting("REMARQ_SEED", 1));
    let (created, operations, answered) = Default::default();
    let run = &Run { project: Project::new(), created, operations, answered };
    thread::scope(|scope| {
        for lane in 0..8 {
            let mut random = Rng::with_seed(seed * 8 + lane);
            let life = [Run::over_http, Run::over_mcp, Run::at_the_terminal][lane as usize % 3];
            scope.spawn(move || (0..kills.div_ceil(8)).for_each(|_| life(run, &mut random)));
        }
    });

    let (_server, client) = run.project.serve();
    let store = client.store();
    let (mut stored, mut actionable) = (BTreeSet::new(), BTreeSet::new());
    for annotation in store["annotations"].as_array().unwrap() {
        let (id, history) = (annotation["id"].as_str().unwrap(), annotation["lifecycle"].as_array().unwrap());
        // A second winner of a claim would be a step from in_progress to in_progress, or a write that is missing.
        assert_eq!(annotation["status"], walk(history));
        assert_eq!(annotation["rev"], history.len());
        assert!(history.iter().all(|event| stored.insert((id.to_owned(), event["opId"].as_str().unwrap().to_owned()))));
        actionable
            .extend(["pending", "in_progress"].contains(&walk(history)).then(|| (format!("{id}.md"), walk(history))));
    }
    let answered = run.answered.lock().unwrap();
    let lost: Vec<_> = answered.iter().filter(|write| !stored.contains(write)).collect();
    assert!(answered.len() > 20 && lost.is_empty(), "of {} answered writes, these are lost: {lost:?}", answered.len());

    let read = |name: &str| fs::read_to_string(run.project.path(".remarq").join(name)).unwrap_or_default();
    until("the outputs match the store", || {
        let is_current =
            |(name, status): &(String, &str)| read(&format!("tasks/{name}")).contains(&format!("status: {status}\n"));
        serde_json::from_str::<Value>(&read("annotations.json")).is_ok_and(|file| file == store)
            && fs::read_dir(run.project.path(".remarq/tasks")).map_or(0, Iterator::count) == actionable.len()
            && actionable.iter().all(is_current)
    });
    assert_eq!(run.project.check("store")["status"], "ok");
    println!("{kills} kills, {} answered writes, {} annotations", answered.len(), run.created.load(Ordering::Relaxed));
}
