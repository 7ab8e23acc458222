//! A disk, a folder, a database or a clock that fails. Each gets a clear message, and nothing is lost unseen.

use serde_json::json;

use crate::support::{Process, Project, ids, record, record_with};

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

#[test]
fn a_read_only_folder_is_named_and_the_remedy_works() {
    // Root ignores permissions unless this thread's children lack the capability. Nobody else has it to lose.
    #[cfg(target_os = "linux")]
    rustix::thread::remove_capability_from_bounding_set(rustix::thread::CapabilitySet::DAC_OVERRIDE).ok();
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
