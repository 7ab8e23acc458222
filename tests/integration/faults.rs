//! A disk, a folder, a database or a clock that fails. Each gets a clear message, and nothing is lost unseen.

use std::process::Command;

use serde_json::json;

use crate::support::{Agent, Output, Process, Project, ids, record, record_with, until};

#[test]
fn a_full_disk_fails_the_one_write_and_loses_nothing_earlier() {
    let project = Project::with([record("first")]);
    // A limit on file size makes writes fail as a full disk does, and needs no root.
    let (server, client) = project.listening(Process::start(project.limited("-f 1024", &["serve"])), "");
    let mut answered = vec!["first".to_owned()];
    let failure = loop {
        let id = format!("a{}", answered.len());
        match client.put(&record_with(&id, json!({ "comment": "x".repeat(10_000) }))) {
            reply if reply.status == 200 => answered.push(id),
            reply => break reply.refused(500, "internal").text(),
        }
    };
    assert!(answered.len() > 2 && failure.contains("disk has room"), "{failure}");
    assert_eq!(ids(&client.store()), answered, "reading goes on");

    drop(server);
    let (_server, client) = project.serve();
    assert_eq!(ids(&client.store()), answered);
    client.put(&record("later")).ok();
}

/// Root ignores permissions unless this thread's children lack the capability. Nobody else has it to lose.
fn obey_permissions() {
    #[cfg(target_os = "linux")]
    rustix::thread::remove_capability_from_bounding_set(rustix::thread::CapabilitySet::DAC_OVERRIDE).ok();
}

#[test]
fn a_read_only_folder_is_named_and_the_remedy_works() {
    obey_permissions();
    let project = Project::with([record("a")]);
    project.ok(&["init"]);
    project.shell("chmod -R a-w .remarq");
    project.run(&["dismiss", "a"]).fails(1, "may write");
    assert_eq!(project.agent().fail("acknowledge", json!({ "id": "a" }))["code"], "storage_error");
    project.follow(&project.finds("project", "fail", "may not write"));
    assert_eq!(project.json(&["dismiss", "a"])["rev"], 2);
}

#[test]
fn a_truncated_database_is_rebuilt_the_way_doctor_says() {
    let project = Project::with((0..50).map(|number| record(&format!("a{number}"))));
    project.ok(&["reply", "a0", "Which side?", "--question", "--actor", "agent"]);
    let before = project.ok(&["export"]);
    let database = std::fs::File::options().write(true).open(project.path(".remarq/annotations.db")).unwrap();
    database.set_len(database.metadata().unwrap().len() / 2).unwrap();

    project.run(&["export"]).fails(1, "malformed");
    assert_eq!(project.agent().fail("list_annotations", json!({}))["code"], "storage_error");
    project.follow(&project.finds("store", "fail", "damaged"));
    assert_eq!(project.ok(&["export"]), before);
}

#[test]
fn a_clock_that_jumped_back_stops_nothing_and_hides_no_claim() {
    let tomorrow = jiff::Timestamp::now().as_millisecond() + 86_400_000;
    let event = |kind| json!({ "type": kind, "actor": "agent", "timestamp": tomorrow });
    let claimed = json!({ "timestamp": tomorrow, "status": "in_progress", "lifecycle": [event("created"), event("acknowledged")] });
    let project = Project::with([record_with("a", claimed)]);
    project.finds("clock", "blocked", "ahead of this machine's clock");
    assert_eq!(project.json(&["show", "a"])["stalled"], true);

    project.ok(&["release", "a"]);
    let mut agent = project.agent();
    assert_eq!(agent.call("claim_next", json!({}))["annotation"]["id"], "a");
    agent.call("claim_fix", json!({ "id": "a" }));
    assert!(project.ok(&["show", "a"]).trim_end().ends_with("reported a fix"), "the history keeps its order");
}

const READS: [&[&str]; 7] = [
    &["export"],
    &["list"],
    &["list", "--search", "padding"],
    &["show", "a"],
    &["export", "--format", "md"],
    &["tasks"],
    &["tasks", "a"],
];

/// Stores that hold `a` and `b`: in the database, partly in the log of a killed server, and in the JSON file alone.
fn stores() -> [Project; 3] {
    let [closed, killed, unopened] =
        [["a", "b"].as_slice(), &["a"], &["a", "b"]].map(|ids| Project::with(ids.iter().map(|id| record(id))));
    let (server, client) = killed.serve();
    client.put(&record("b")).ok();
    drop(server);
    unopened.shell("rm .remarq/annotations.db");
    [closed, killed, unopened]
}

fn reads_everything(command: impl Fn(&[&str]) -> Command) {
    for args in READS {
        let output = Output::of(command(args), "");
        let wanted = if args.contains(&"a") { 1 } else { 2 };
        assert!(output.code == 0 && output.stdout.matches("More padding").count() >= wanted, "{args:?}: {output:#?}");
    }
    let mut agent = Agent::start(command(&["serve-mcp"]));
    assert_eq!(ids(&agent.call("list_annotations", json!({}))), ["a", "b"]);
    assert_eq!(agent.fail("acknowledge", json!({ "id": "a" }))["code"], "storage_error");
}

#[test]
fn a_disk_with_no_room_at_all_can_be_read() {
    for project in stores() {
        reads_everything(|args| project.limited("-f 0", args));
        assert_eq!(project.json(&["dismiss", "b"])["rev"], 2);
    }
}

#[test]
fn a_read_only_folder_can_be_read() {
    obey_permissions();
    for project in stores() {
        project.shell("chmod -R a-w .remarq");
        reads_everything(|args| project.command(args));
        project.shell("chmod -R u+w .remarq");
        assert_eq!(project.json(&["dismiss", "b"])["rev"], 2);
    }
}

#[test]
fn a_list_points_to_what_was_rescued() {
    let project = Project::with([record("a")]);
    let mut agent = project.agent();
    agent.call("acknowledge", json!({ "id": "a" }));
    until("the copy is written", || project.read(".remarq/annotations.json").contains("in_progress"));
    project.shell("rm -r .remarq");
    agent.leave();
    for args in [&["list"][..], &["list", "--json"], &["export"]] {
        let said = project.run(args).stderr;
        assert!(said.contains("rescued-") && !said.contains("No annotations yet"), "{said}");
    }
}

#[test]
fn a_utf16_file_is_named_as_such() {
    let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for (file, text, args) in [
        ("backup.json", r#"{"version":1,"annotations":[]}"#, &["import", "backup.json"][..]),
        (".remarq/annotations.json", r#"{"version":1,"annotations":[]}"#, &["list"]),
        (".remarq/config.json", r#"{"projectId":"prj_1234"}"#, &["pair-token"]),
        (".remarq/config.json", r#"{"cloud":{}}"#, &["list"]),
        (".mcp.json", "{}", &["init", "--yes"]),
        ("src/Form.tsx", "<b/>", &["manifest"]),
        ("index.html", "<b></b>", &["manifest"]),
    ] {
        let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for (content, name) in [(little(&format!("\u{feff}{text}")), "UTF-16LE"), (big, "UTF-16BE")] {
            let project = Project::new();
            project.write(file, &content);
            let said = project.run(args).stderr;
            assert!(said.contains(name) && said.contains(file), "{file}: {said}");
            assert_eq!(std::fs::read(project.path(file)).unwrap(), content);
        }
    }
}
