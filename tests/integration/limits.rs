//! Callers that send too much, too slowly or not at all. The server runs under a memory cap, and keeps serving.

use std::io::{Read, Write};
use std::net::TcpStream;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::json;

use crate::support::{Agent, Client, PATIENCE, Process, Project, record, record_with, until};

/// In KiB. Threads' stacks count too.
const MEMORY_CAP: &str = "-d 262144";

fn capped_server(project: &Project) -> (Process, Client) {
    project.listening(Process::start(project.limited(MEMORY_CAP, &["serve"])), "")
}

fn connect(client: &Client, first_words: &str) -> TcpStream {
    let mut stream = TcpStream::connect(("127.0.0.1", client.port)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(first_words.as_bytes()).unwrap();
    stream
}

fn put_head(project: &Project, length: &str) -> String {
    let credential = format!("authorization: Bearer {}\r\ncontent-type: application/json", project.token());
    format!("PUT /annotations/a HTTP/1.1\r\nhost: localhost\r\n{credential}\r\n{length}\r\n\r\n")
}

#[test]
fn a_thousand_idle_or_slow_connections_are_dropped_while_calls_go_on() {
    let maximum = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: Some(maximum.unwrap_or(8_192).min(8_192)), maximum }).unwrap();
    let project = Project::new();
    let (_server, client) = capped_server(&project);
    let openings = ["", "GET /store HTTP/1.1\r\nhost: loc", &(put_head(&project, "content-length: 500000") + "{")];
    let idlers: Vec<_> = (0..1_000).map(|number| connect(&client, openings[number % 3])).collect();
    let mut silent = client.bare_socket("/live");

    client.put(&record("b")).ok();
    assert_eq!(silent.close_code(), 4401);
    for mut idler in idlers {
        idler.read_to_end(&mut Vec::new()).expect("the server should close it");
    }
}

#[test]
fn an_endless_body_is_cut_off() {
    let project = Project::new();
    let (_server, client) = capped_server(&project);
    let mut sender = connect(&client, &put_head(&project, "transfer-encoding: chunked"));
    let chunk = format!("10000\r\n{}\r\n", " ".repeat(0x10000));
    until("the server hangs up", || sender.write_all(chunk.as_bytes()).is_err());
    client.put(&record("a")).ok();
}

#[test]
fn a_socket_that_never_reads_is_dropped() {
    let long = |number| record_with(&format!("a{number}"), json!({ "comment": "é".repeat(10_000) }));
    let project = Project::with((0..600).map(long));
    let (_server, client) = capped_server(&project);
    let _deaf = client.socket("/live");
    until("the page is counted", || project.count_of("pages") == 1);
    client.put(&record("b")).ok();
    until("the page is dropped", || project.count_of("pages") == 0);
}

#[test]
fn deep_nesting_is_refused_everywhere() {
    let nested = "[".repeat(100_000) + &"]".repeat(100_000);
    let project = Project::new();
    let (_server, client) = capped_server(&project);
    client.send("PUT", "/annotations/a", &nested).refused(400, "invalid_json");
    client.send("POST", "/import", &nested).refused(400, "invalid_input");
    project.write("nested.json", &nested);
    project.run(&["import", "nested.json"]).fails(1, "recursion limit");
    project.write(".mcp.json", &nested);
    project.write(".codex/config.toml", format!("key = {nested}"));
    project.run(&["init", "--yes"]).fails(1, "cannot be parsed");

    let mut agent = Agent::start(project.limited(MEMORY_CAP, &["serve-mcp"]));
    agent.send_line(&format!(r#"{{"jsonrpc": "2.0", "id": "deep", "method": "tools/call", "params": {nested}}}"#));
    assert_eq!(agent.call("list_annotations", json!({}))["total"], 0);
}

#[test]
fn an_endless_line_on_standard_input_is_skipped() {
    let project = Project::new();
    let mut agent = Agent::start(project.limited(MEMORY_CAP, &["serve-mcp"]));
    let mebibyte = vec![b' '; 1 << 20];
    (0..300).for_each(|_| agent.process.child.stdin.as_mut().unwrap().write_all(&mebibyte).unwrap());
    agent.send_line("");
    assert_eq!(agent.call("list_annotations", json!({}))["total"], 0);
}
