//! `remarq doctor`: each check fails for its own cause, and its remedy works.

use std::fs;
use std::net::TcpListener;

use rustix::process::Signal;
use serde_json::json;

use crate::support::{Project, record, record_with, until};

fn healthy() -> Project {
    let project = Project::with([record("a")]);
    project.shell("git init --quiet");
    project.ok(&["init", "--yes", "--editor", "claude"]);
    project
}

#[test]
fn a_working_project_passes_and_is_left_as_it_was() {
    let project = healthy();
    let files = || project.shell("find . -type f | sort | xargs cksum");
    let before = files();
    insta::assert_snapshot!(project.transcript(&[&["doctor"]]));
    assert_eq!(files(), before);

    project.ok(&["dismiss", "a"]);
    let mut agent = project.agent();
    agent.begin("claim_next", json!({}));
    let mut page = project.endpoint().socket("/live");
    while page.next("agents")["waiting"] != 1 {}
    for id in ["processes", "endpoint", "token", "origin", "refused-origin", "pages", "agents", "claims"] {
        assert_eq!(project.check(id)["status"], "ok", "{id}");
    }
}

#[test]
fn a_project_that_was_never_set_up_is_told_so_and_gets_no_files() {
    let project = Project::new();
    project.run(&["doctor"]).fails(1, "");
    project.finds("config", "fail", "remarq init");
    project.finds("editors", "blocked", "remarq init");
    assert!(!project.has(".remarq"));
}

#[test]
fn each_fault_in_the_files_has_a_remedy_that_works() {
    for (id, cause, detail) in [
        ("permissions", "chmod 644 .remarq/config.json", "other users"),
        ("gitignore", "rm .remarq/.gitignore", "would commit"),
        ("gitignore", "git add --force .remarq/config.json", "tracks the token"),
        (
            "editor-claude",
            "echo '{\"mcpServers\": {\"remarq\": {\"command\": \"/gone\"}}}' > .mcp.json",
            "not a program",
        ),
        ("config", "rm .remarq/config.json", "no .remarq/config.json"),
    ] {
        let project = healthy();
        project.shell(cause);
        project.follow(&project.finds(id, "fail", detail));
        assert_eq!(project.check(id)["status"], "ok", "{cause}");
    }
}

#[test]
fn unreadable_settings_are_named_with_their_position() {
    let project = healthy();
    project.write(".mcp.json", "{\n,}");
    project.write(".cursor/mcp.json", r#"{"mcpServers": {"web-remarq": {"command": "npx"}}}"#);
    project.write(".remarq/config.json", "{\n\n,}");
    project.finds("editor-claude", "fail", "line 2");
    project.finds("editor-cursor", "fail", "starts web-remarq");
    project.finds("config", "fail", "line 3");
}

#[test]
fn the_home_folder_is_no_project_and_a_server_needs_a_scratch_folder() {
    let mut project = Project::new();
    project.set("TMPDIR", "/nonexistent");
    project.root = project.home.clone();
    project.finds("project", "fail", "home folder");
    project.finds("handshake", "fail", "scratch project");
}

#[test]
fn the_ports_holder_is_named() {
    let mut project = healthy();
    let stranger = TcpListener::bind("127.0.0.1:0").unwrap();
    project.set("REMARQ_PORT", stranger.local_addr().unwrap().port());
    project.finds("endpoint", "fail", "held by another program");

    project.set("REMARQ_PORT", 0);
    let (server, _) = project.serve();
    server.signal(Signal::STOP);
    project.finds("endpoint", "fail", &format!("pid {} holds port", server.child.id()));
}

#[test]
fn an_endpoint_of_another_project_or_with_no_origin_is_found_by_asking_it() {
    let (project, other) = (healthy(), Project::new());
    let (_server, _) = project.serve();
    project.configure("allowedOrigins", json!([]));
    project.finds("origin", "fail", "no origin is allowed");

    let (_other, elsewhere) = other.serve();
    project.alter_process("port", elsewhere.port.into());
    project.finds("token", "fail", "does not accept");
}

#[test]
fn processes_that_disagree_are_named() {
    let mut project = healthy();
    let (_server, _) = project.serve();
    project.alter_process("version", "0.0.1".into());
    project.finds("processes", "blocked", "version 0.0.1");
    project.set("REMARQ_DATA_FILE", "other.json");
    project.finds("processes", "fail", "another store");
}

#[test]
fn what_waits_for_a_person_is_blocked_not_failed() {
    let project = healthy();
    let (_server, client) = project.serve();
    client.with("origin", "https://staging.test").get("/store").refused(403, "forbidden_origin");
    project.finds("refused-origin", "blocked", "https://staging.test");
    project.finds("pages", "blocked", "no page");
    project.finds("agents", "blocked", "no agent");

    let mut agent = project.agent();
    agent.call("claim_next", json!({}));
    project.finds("agents", "blocked", "not waiting");
    agent.leave();
    assert!(project.ok(&["list"]).contains("stalled"));
    project.follow(&project.finds("claims", "blocked", "1 claim stalled"));
    assert_eq!(project.status("a"), "pending");
    project.ok(&["doctor"]);
}

#[test]
fn no_output_but_pair_tokens_shows_a_secret() {
    let project = Project::with([record_with("a", json!({ "comment": "PRIVATE-COMMENT" }))]);
    let other_server = r#"{"mcpServers": {"other": {"env": {"KEY": "PRIVATE-KEY"}}}}"#;
    project.write(".mcp.json", other_server);
    project.write(".cursor/mcp.json", &other_server[..50]);
    project.write(".codex/config.toml", "key = \"PRIVATE-KEY");
    project.configure("token", "PRIVATE-TOKEN-0123456789".into());
    let mut server = project.spawn(&["serve", "-v"]);
    let address = server.line();
    project.endpoint().get("/store").ok();

    let home = project.home.to_str().unwrap();
    let check = |args: &[&str], secrets: &[&str]| {
        let output = format!("{:?}", project.run(&[args, &["-v"]].concat()));
        assert!(!secrets.iter().any(|secret| output.contains(secret)), "{args:?}: {output}");
    };
    let doctor = || [&["doctor"][..], &["doctor", "--json"]].map(|args| check(args, &["PRIVATE", home]));
    doctor();
    for command in ["list", "show a", "tasks a", "export", "board", "serve", "init --dry-run", "init", "watch --once"] {
        check(&Vec::from_iter(command.split(' ')), &["PRIVATE-TOKEN", "PRIVATE-KEY"]);
    }
    server.interrupt();
    assert!(!(address + &server.everything_said()).contains("PRIVATE"));

    fs::remove_file(project.path(".remarq/annotations.db")).unwrap();
    project.write(".remarq/annotations.json", r#"{"annotations": "PRIVATE-COMMENT"}"#);
    for config in [r#"{"projectId": "prj_1", "token": "PRIVATE TOKEN"}"#, r#"{"token": PRIVATE}"#, r#""PRIVATE""#] {
        project.write(".remarq/config.json", config);
        doctor();
        check(&["serve"], &["PRIVATE"]);
    }
}

#[test]
fn a_folder_deleted_under_a_running_server_is_rescued() {
    let project = healthy();
    let mut agent = project.agent();
    let page = project.endpoint();
    page.put(&record("b")).ok();
    until("the outputs are written", || project.read(".remarq/annotations.json").contains("\"b\""));
    project.shell("git clean -qfdx");

    let error = agent.fail("acknowledge", json!({ "id": "a" }));
    assert!(error["message"].as_str().unwrap().contains("deleted or replaced"), "{error}");
    page.put(&record("c")).refused(500, "internal");
    agent.process.says("remarq import");
    agent.leave();

    project.follow(&project.finds("config", "fail", "no .remarq/config.json"));
    project.follow(&project.finds("rescued", "blocked", "deleted"));
    assert_eq!(project.json(&["list"])["total"], 2);
    project.ok(&["doctor"]);
}
