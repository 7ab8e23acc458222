//! Several processes on one store: races, the endpoint's owner, and finding the project.

use std::collections::BTreeSet;
use std::fs::File;
use std::net::TcpListener;
use std::path::Path;
use std::thread;

use serde_json::{Value, json};

use crate::support::{Agent, Output, Project, ids, record, record_with, until};

fn owner(project: &Project) -> Value {
    serde_json::from_str(&project.read(".remarq/server.lock")).unwrap_or_default()
}

#[test]
fn sixteen_claims_from_four_processes_have_one_winner() {
    let ids: Vec<_> = (0..30).map(|trial| format!("a{trial}")).collect();
    let project = Project::with(ids.iter().map(|id| record(id)));
    let mut agents = [(); 4].map(|()| project.agent());
    for id in &ids {
        let calls: Vec<_> = (0..16).map(|at| agents[at % 4].begin("acknowledge", json!({ "id": id }))).collect();
        let refusals: Vec<_> = (0..16).filter_map(|at| agents[at % 4].finish(calls[at]).err()).collect();
        assert_eq!(refusals.len(), 15, "{id}");
        assert!(refusals.iter().all(|refusal| refusal["code"] == "invalid_transition"), "{refusals:?}");
    }
}

#[test]
fn four_agents_drain_two_hundred_annotations_each_exactly_once() {
    let all: Vec<_> = (0..200).map(|number| format!("a{number:03}")).collect();
    let project = Project::with(all.iter().map(|id| record(id)));
    let drain = |mut agent: Agent| {
        let mut fixed = Vec::new();
        while let Some(id) = agent.call("claim_next", json!({ "timeoutSeconds": 0 }))["annotation"]["id"].as_str() {
            agent.call("claim_fix", json!({ "id": id }));
            fixed.push(id.to_owned());
        }
        fixed
    };
    let workers = [(); 4].map(|()| project.agent()).map(|agent| thread::spawn(move || drain(agent)));
    let shares = workers.map(|worker| worker.join().unwrap());
    assert!(shares.iter().all(|share| share.is_sorted()), "oldest first");
    let mut fixed = shares.concat();
    fixed.sort();
    assert_eq!(fixed, all);
}

#[test]
fn a_second_server_takes_over_the_port_when_the_first_is_killed() {
    let project = Project::new();
    let first = project.agent();
    let port = owner(&project)["port"].take();
    let mut second = project.agent();
    assert_eq!(owner(&project)["pid"], first.process.child.id());

    drop(first);
    until("the second serves", || owner(&project)["pid"] == second.process.child.id());
    assert_eq!(owner(&project)["port"], port);
    project.endpoint().put(&record("a")).ok();
    assert_eq!(ids(&second.call("watch_annotations", json!({}))), ["a"]);
}

#[test]
fn an_exclusive_start_names_the_owner() {
    let project = Project::new();
    let (server, _) = project.serve();
    for args in [&["serve"][..], &["serve-mcp", "--exclusive"]] {
        project.run(args).fails(1, &format!("pid {}", server.child.id()));
    }
}

#[test]
fn tools_work_while_a_stranger_holds_the_port_and_the_endpoint_follows() {
    let stranger = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = stranger.local_addr().unwrap().port();
    let mut project = Project::with([record("a")]);
    project.set("REMARQ_PORT", port);
    project.run(&["serve"]).fails(1, &format!("cannot listen on port {port}"));

    let mut agent = project.agent();
    agent.process.says(&format!("cannot listen on port {port}"));
    assert_eq!(agent.call("claim_next", json!({}))["found"], true);
    drop(stranger);
    until("the endpoint starts", || owner(&project)["port"] == port);
}

#[test]
fn a_running_web_remarq_server_keeps_its_store() {
    let project = Project::new();
    let file = json!({ "version": 1, "annotations": [record("a")] }).to_string();
    project.write(".remarq/annotations.json", &file);
    project.write(".remarq/server.lock", json!({ "pid": std::process::id(), "port": 1, "startedAt": 1 }).to_string());
    project.run(&["serve"]).fails(1, "web-remarq server");
    project.run(&["dismiss", "a"]).fails(1, "web-remarq server");
    assert_eq!(project.read(".remarq/annotations.json"), file);
    assert!(!project.has(".remarq/annotations.db"));
}

#[test]
fn a_server_started_in_the_home_folder_uses_the_folder_that_the_editor_names() {
    let project = Project::with([record("a")]);
    let at_home = || {
        let mut command = project.command(&["serve-mcp"]);
        command.current_dir(&project.home);
        command
    };
    let error = Agent::start(at_home()).fail("list_annotations", json!({}));
    assert!(error["message"].as_str().unwrap().contains("--project"), "{error}");

    let mut claude = at_home();
    claude.env("CLAUDE_PROJECT_DIR", &project.root);
    assert_eq!(Agent::start(claude).call("list_annotations", json!({}))["total"], 1);

    let mut cursor = Agent::with_capabilities(at_home(), json!({ "roots": {} }));
    let question = cursor.receive(|message| message["method"] == "roots/list").unwrap();
    let uri = url::Url::from_directory_path(&project.root).unwrap().to_string();
    cursor.send(json!({ "id": question["id"], "result": { "roots": [{ "uri": uri }] } }));
    assert_eq!(cursor.call("list_annotations", json!({}))["total"], 1);
    assert!(!project.home.join(".remarq").exists());
}

#[test]
fn a_relative_data_file_means_the_same_from_any_subfolder() {
    let mut project = Project::new();
    project.set("REMARQ_DATA_FILE", "feedback/notes.json");
    project.import([record("a")]);
    project.write("src/deep/file.txt", "");
    let mut list = project.command(&["list"]);
    list.current_dir(project.path("src/deep"));
    assert!(Output::of(list, "").stdout.contains("More padding"));
    assert!(project.has("feedback/tasks/a.md") && project.has("feedback/notes.db"));
    assert!(!project.has("feedback/.gitignore"), "only .remarq/ is hidden from git");
}

/// remarq 0.1 locks the very files that hold its data, and knows no others.
fn lock_as_first_release(project: &Project, name: &str, content: &Value) -> File {
    project.write(name, content.to_string());
    let file = File::open(project.path(name)).unwrap();
    file.lock().unwrap();
    file
}

fn is_locked(path: &Path) -> bool {
    File::open(path).unwrap().try_lock_shared().is_err()
}

#[test]
fn a_running_first_release_is_seen_and_is_taken_over_from() {
    let claim = json!([{ "type": "acknowledged", "actor": "agent", "timestamp": jiff::Timestamp::now().as_millisecond(), "server": "7-ab" }]);
    let project = Project::with([record_with("a", json!({ "status": "in_progress", "lifecycle": claim }))]);
    let process = json!({
        "id": "7-ab", "pid": 7, "role": "serve-mcp", "version": "0.1.0", "store": project.path(".remarq/annotations.db"),
        "port": 0, "waiting": 0, "pages": 1, "refusedOrigin": null,
    });
    let its_locks = [
        lock_as_first_release(&project, ".remarq/run/7-ab.json", &process),
        lock_as_first_release(&project, ".remarq/server.lock", &json!({ "pid": 7, "port": 0, "server": "remarq" })),
    ];
    project.run(&["serve"]).fails(1, "pid 7");
    let mut agent = project.agent();
    assert_eq!(agent.call("status", json!({}))["browserConnected"], true);
    assert_eq!(project.json(&["show", "a"])["stalled"], Value::Null);

    drop(its_locks);
    until("the new one serves", || owner(&project)["pid"] == agent.process.child.id());
    until("its claim has stalled", || project.json(&["show", "a"])["stalled"] == true);
}

#[test]
fn a_process_holds_a_lock_apart_from_its_data_and_the_one_that_the_first_release_looks_for() {
    let project = Project::new();
    let run_files = || {
        let entries = project.path(".remarq/run").read_dir().unwrap().map(|entry| entry.unwrap().path());
        entries.collect::<BTreeSet<_>>()
    };
    drop(project.agent());
    let (_server, _) = project.serve();
    let [data, lock] = Vec::from_iter(run_files()).try_into().expect("the killed one's files are gone");
    assert_eq!(lock, data.with_extension("json.held"));
    for path in [data, lock, project.path(".remarq/server.lock"), project.path(".remarq/server.lock.held")] {
        assert!(is_locked(&path), "{}", path.display());
    }
}
