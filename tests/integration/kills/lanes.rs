//! One life of a page's server, of an agent and of a terminal. Each writes until it is killed.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use fastrand::Rng;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::journal::{Journal, Outcome, Write, fixes_in, image_of};
use crate::support::{Client, Process, Project, Reply, record};

/// Few enough that processes keep meeting on one annotation.
const RECENT: usize = 6;
const ON_A_PAGE: [&str; 10] =
    ["create", "verify", "reject", "reject", "reopen", "dismiss", "reply", "edit", "attach", "replace image"];

pub struct Run {
    pub project: Project,
    pub journal: Journal,
    created: AtomicUsize,
    /// Each annotation as a page last read it, which may be before the last fix.
    shown: Mutex<HashMap<String, Value>>,
}

impl Run {
    pub fn new(project: Project) -> Self {
        Self { project, journal: Journal::default(), created: AtomicUsize::new(0), shown: Mutex::default() }
    }

    /// Ids have one length, since a command takes a part of an id for the whole.
    fn begin(&self, kind: &'static str, random: &mut Rng) -> Write {
        let number = match kind {
            "create" => self.created.fetch_add(1, Ordering::Relaxed) + 1,
            _ => self.created.load(Ordering::Relaxed).saturating_sub(random.usize(..RECENT)),
        };
        self.journal.begin(kind, format!("a{number:07}"))
    }

    pub fn over_http(&self, span: Duration, random: &mut Rng) {
        let (server, page) = self.project.preview(".");
        let killer = kill_after(span, &server);
        loop {
            let kind = if random.u8(..50) == 0 { "delete" } else { random.choice(ON_A_PAGE).unwrap() };
            let mut write = self.begin(kind, random);
            let Some(seen) = self.look_at(&page, &write.id, random.bool()) else { break };
            if seen.is_null() && kind != "create" {
                continue;
            }
            write.fixes_seen = seen["lifecycle"].as_array().map_or(0, |history| fixes_in(history));
            if let Some(reply) = send(&page, &write, &seen) {
                write.outcome = outcome_on_a_page(&reply);
            }
            if !self.journal.end(write) {
                break;
            }
        }
        killer.join().unwrap();
    }

    /// Null when the annotation is not there, and `None` when the server has died.
    fn look_at(&self, page: &Client, id: &str, afresh: bool) -> Option<Value> {
        let earlier = self.shown.lock().unwrap().get(id).cloned();
        if earlier.is_some() && !afresh {
            return earlier;
        }
        let mut reply = page.try_send("GET", &format!("/__remarq/annotations/{id}"), b"")?;
        if reply.status == 404 {
            return Some(Value::Null);
        }
        assert_eq!(reply.status, 200, "{}", reply.text());
        let annotation = reply.json["view"]["annotation"].take();
        self.shown.lock().unwrap().insert(id.to_owned(), annotation.clone());
        Some(annotation)
    }

    pub fn over_mcp(&self, span: Duration, random: &mut Rng) {
        let mut agent = self.project.agent();
        let killer = kill_after(span, &agent.process);
        loop {
            let kind = random.choice(["acknowledge", "claim_next", "claim_fix", "release", "question"]).unwrap();
            let mut write = self.begin(kind, random);
            let (id, operation) = (&write.id, &write.operation);
            let call = match kind {
                "claim_next" => agent.begin(kind, json!({ "operationId": operation, "timeoutSeconds": 0 })),
                "question" => agent.begin(
                    "reply",
                    json!({ "id": id, "operationId": operation, "message": operation, "question": true }),
                ),
                _ => agent.begin(kind, json!({ "id": id, "operationId": operation })),
            };
            match agent.try_finish(call) {
                None => {}
                Some(Err(error)) => write.outcome = refusal(&error),
                Some(Ok(done)) if done["found"] == false => continue,
                Some(Ok(done)) if kind == "claim_next" => {
                    write.id = done["annotation"]["id"].as_str().unwrap().to_owned();
                    write.outcome = Outcome::Accepted(done["annotation"]["rev"].as_u64());
                }
                Some(Ok(done)) => write.outcome = Outcome::Accepted(done["rev"].as_u64()),
            }
            if !self.journal.end(write) {
                break;
            }
        }
        killer.join().unwrap();
    }

    /// A command is short, so one after another runs until a kill meets one that is alive.
    pub fn at_the_terminal(&self, span: Duration, random: &mut Rng) {
        let deadline = Instant::now() + span;
        loop {
            let step = random.choice(["acknowledge", "claim-fix", "release", "reopen", "reply"]).unwrap();
            let mut write = self.begin(if step == "reply" { "terminal reply" } else { "terminal step" }, random);
            let mut args = vec![step, &write.id, "--operation-id", &write.operation, "--json"];
            args.extend((step == "reply").then_some(write.operation.as_str()));
            let mut command = self.project.spawn(&args);
            while Instant::now() < deadline && command.child.try_wait().unwrap().is_none() {
                thread::sleep(Duration::from_millis(1));
            }
            command.child.kill().unwrap();
            write.outcome = match command.child.wait().unwrap().code() {
                None => Outcome::Unanswered,
                Some(0) => Outcome::Accepted(printed(&mut command)["rev"].as_u64()),
                Some(_) => refusal(&serde_json::from_str(&command.says(r#""code""#)).unwrap()),
            };
            if !self.journal.end(write) {
                break;
            }
        }
    }
}

fn send(page: &Client, write: &Write, seen: &Value) -> Option<Reply> {
    let Write { id, operation, kind, .. } = write;
    let address = format!("/__remarq/annotations/{id}");
    let attach =
        |kind| page.try_send("PUT", &format!("{address}/images/{operation}?kind={kind}"), &image_of(operation));
    let mut action = match *kind {
        "attach" => return attach("reference"),
        "replace image" => return attach("before"),
        "create" => json!({ "annotation": record(id) }),
        "reply" => json!({ "message": operation }),
        // Each edit adds a word, so the comment lists those that it has absorbed.
        "edit" => {
            let previous = seen["comment"].as_str().unwrap();
            json!({ "previous": previous, "comment": format!("{previous} {operation}") })
        }
        _ => json!({ "rev": seen["rev"] }),
    };
    action["action"] = json!(kind);
    action["operationId"] = json!(operation);
    page.try_send("POST", &format!("{address}/actions"), action.to_string().as_bytes())
}

fn outcome_on_a_page(reply: &Reply) -> Outcome {
    if reply.status == 200 {
        return Outcome::Accepted(reply.json["view"]["annotation"]["rev"].as_u64());
    }
    refusal(&reply.json)
}

/// A lost race and a full annotation are the only reasons to refuse any of these writes.
fn refusal(error: &Value) -> Outcome {
    let code = error["code"].as_str().unwrap_or_default();
    let expected = ["annotation_not_found", "invalid_transition", "conflict", "stale_verdict", "history_full"];
    let is_full =
        ["holds at most 8 images", "the thread is full"].iter().any(|words| error.to_string().contains(words));
    assert!(expected.contains(&code) || is_full, "{error}");
    Outcome::Refused(code.to_owned())
}

fn printed(command: &mut Process) -> Value {
    let text: String = std::iter::from_fn(|| command.next_line()).collect();
    serde_json::from_str(&text).unwrap()
}

fn kill_after(span: Duration, process: &Process) -> thread::JoinHandle<()> {
    let pid = Pid::from_child(&process.child);
    thread::spawn(move || {
        thread::sleep(span);
        kill_process(pid, Signal::KILL).unwrap();
    })
}
