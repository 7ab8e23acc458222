//! A fix's diff and its undo, in real repositories.

mod generated;
mod tree;

use serde_json::{Value, json};

use crate::support::{Agent, Project, record};
use tree::Tree;

const TEN_LINES: &str = "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n";
const COMMIT: &str = "git add -A 2>/dev/null && git -c user.email=t@example.com commit -qm work 2>/dev/null";

fn repository() -> Project {
    let project = Project::with([record("a"), record("b")]);
    project.write("one.txt", TEN_LINES);
    project.write("two.txt", TEN_LINES);
    project.shell(&format!("git init -q -b main && {COMMIT}"));
    project
}

/// The agent's edit is a shell script.
fn fix(project: &Project, script: &str) -> Value {
    project.ok(&["acknowledge", "a", "--actor", "agent"]);
    project.shell(script);
    project.json(&["claim-fix", "a", "--actor", "agent"])
}

fn change(project: &Project, id: &str) -> Value {
    project.json(&["show", id])["change"].take()
}

#[test]
fn a_fix_holds_the_agents_edit_alone_and_undo_keeps_the_persons() {
    let project = repository();
    project.shell("sed -i s/^1$/before/ one.txt");
    let receipt = fix(&project, &format!("sed -i s/^5$/agent/ one.txt && {COMMIT}"));
    assert_eq!(receipt["changed"], json!({ "files": 1, "added": 1, "removed": 1 }));
    assert_eq!(change(&project, "a"), json!({ "files": [{ "file": "one.txt", "added": 1, "removed": 1 }] }));
    assert!(project.ok(&["diff", "a"]).ends_with("@@ -2,7 +2,7 @@\n 2\n 3\n 4\n-5\n+agent\n 6\n 7\n 8\n"));

    project.shell("sed -i s/^6$/later/ one.txt");
    let redo = project.json(&["undo", "a"])["redo"].take();
    assert_eq!(project.read("one.txt"), "before\n2\n3\n4\n5\nlater\n7\n8\n9\n10\n");
    assert_eq!((project.status("a").as_str(), &change(&project, "a")["undone"]), ("fixed_unverified", &json!(true)));
    project.shell(redo.as_str().unwrap());
    assert_eq!(project.read("one.txt"), "before\n2\n3\n4\nagent\nlater\n7\n8\n9\n10\n");
}

#[test]
fn a_later_edit_that_overlaps_stops_the_whole_undo() {
    let project = repository();
    fix(&project, "sed -i s/^5$/agent/ one.txt two.txt");
    project.shell("sed -i s/agent/mine/ two.txt");
    let before = Tree::of(&project.root);
    project.run(&["undo", "a"]).fails(3, "two.txt");
    assert_eq!(Tree::of(&project.root), before);
}

#[test]
fn a_claim_writes_nothing_under_git_and_runs_no_hook_or_filter() {
    let project = repository();
    project.write(".gitattributes", "*.txt filter=spy\n");
    project.write("../spy", "#!/bin/sh\ntouch ~/ran\ncat\n");
    project.shell("chmod +x ../spy; git config filter.spy.clean ~/spy; git config core.fsmonitor ~/spy; touch two.txt");
    project.shell("cp ../spy .git/hooks/post-index-change; touch ../mark; sleep 0.05");
    fix(&project, "echo more >> one.txt");
    project.ok(&["undo", "a"]);
    assert_eq!(project.shell("find .git -newer ../mark; ls ~"), "mark\nshop\nspy\n");
}

#[test]
fn ignored_files_are_no_part_of_it_even_when_the_fix_changes_what_is_ignored() {
    let project = repository();
    project.shell("echo .env > .gitignore; echo secret > .env; echo notes > notes.txt");
    fix(&project, "echo notes.txt > .gitignore; echo more >> .env");
    assert_eq!(change(&project, "a")["files"], json!([{ "file": ".gitignore", "added": 1, "removed": 1 }]));
    project.ok(&["undo", "a"]);
    assert_eq!([project.read(".env"), project.read("notes.txt")], ["secret\nmore\n", "notes\n"]);
}

#[test]
fn work_beside_another_claim_is_shared_until_both_have_named_other_files() {
    let project = repository();
    let mut agent = project.agent();
    let mut call = |tool: &str, input: Value| agent.call(tool, input);
    ["a", "b"].iter().for_each(|id| drop(call("acknowledge", json!({ "id": id }))));
    project.shell("echo a >> one.txt; echo b >> two.txt");
    assert_eq!(call("claim_fix", json!({ "id": "a", "files": [project.path("one.txt")] }))["changed"]["files"], 1);
    assert_eq!(change(&project, "a")["shared"], true);
    project.run(&["undo", "a"]).fails(3, "another claim");

    call("claim_fix", json!({ "id": "b", "files": ["./two.txt"] }));
    project.ok(&["undo", "a"]);
    assert_eq!([project.read("one.txt"), project.read("two.txt")], [TEN_LINES.to_owned(), format!("{TEN_LINES}b\n")]);
}

#[test]
fn a_change_is_shared_after_a_rival_with_no_files_a_switch_or_an_undo_beside_it() {
    let scripts = [
        "$0 acknowledge b; echo b >> two.txt; $0 claim-fix b",
        "$0 acknowledge b; echo b >> two.txt; $0 release b",
        "git checkout -q -b other",
        "$0 undo b",
    ];
    for script in scripts {
        let project = repository();
        project.shell(
            &"$0 acknowledge b; echo b >> two.txt; $0 claim-fix b; $0 dismiss b; $0 reopen b".replace("$0", BINARY),
        );
        fix(&project, &format!("echo a >> one.txt; {}", script.replace("$0", BINARY)));
        assert_eq!(change(&project, "a")["shared"], true, "{script}");
        project.run(&["undo", "a"]).fails(3, "other work");
    }
}

const BINARY: &str = env!("CARGO_BIN_EXE_remarq");

#[test]
fn where_there_is_no_change_the_person_is_told_why() {
    let project = repository();
    assert_eq!(fix(&project, "touch one.txt")["changed"], json!({ "files": 0, "added": 0, "removed": 0 }));
    assert_eq!(change(&project, "a"), json!({ "files": [] }));
    assert!(project.ok(&["show", "a"]).contains("No file was changed."));
    project.ok(&["claim-fix", "b"]);
    assert_eq!(change(&project, "b"), Value::Null);
    project.run(&["undo", "b"]).fails(3, "no claim before it");

    let outside = Project::with([record("a")]);
    assert_eq!(fix(&outside, "echo x > x")["changed"], Value::Null);
    outside.run(&["diff", "a"]).fails(1, "not in a git repository");
}

#[test]
fn a_file_over_the_limit_is_listed_and_left() {
    let project = repository();
    fix(&project, "echo a >> one.txt; head -c 5242881 /dev/zero > film.bin");
    assert_eq!(
        change(&project, "a")["files"][0],
        json!({ "file": "film.bin", "added": 0, "removed": 0, "tooLarge": true })
    );
    assert_eq!(project.json(&["undo", "a"])["left"], json!(["film.bin"]));
    assert!(project.has("film.bin") && project.read("one.txt") == TEN_LINES);
}

#[test]
fn undo_never_writes_through_a_link() {
    let project = repository();
    fix(&project, "rm src/Form.tsx");
    project.shell("rmdir src; mkdir ../elsewhere; ln -s ../elsewhere src");
    project.run(&["undo", "a"]).fails(3, "src/Form.tsx");
    assert_eq!(project.shell("ls ../elsewhere"), "");
}

#[test]
fn an_agent_in_a_worktree_shares_the_queue_and_has_its_own_files() {
    let project = repository();
    project.shell("git worktree add -q ../side");
    let side = project.home.join("side");
    let mut command = project.command(&["serve-mcp"]);
    command.current_dir(side.join("src"));
    let mut agent = Agent::start(command);
    assert_eq!(agent.call("claim_next", json!({}))["annotation"]["id"], "a");
    project.shell("echo agent >> ../side/one.txt; echo person >> two.txt");
    agent.call("claim_fix", json!({ "id": "a" }));
    assert_eq!(change(&project, "a"), json!({ "files": [{ "file": "one.txt", "added": 1, "removed": 0 }] }));
    project.ok(&["undo", "a"]);
    assert_eq!((project.read("../side/one.txt").as_str(), side.join(".remarq").exists()), (TEN_LINES, false));

    project.shell(&format!("cd ../side; {BINARY} init --yes"));
    assert_eq!(project.json(&["--project", "../side", "list"])["total"], 0);
}

#[test]
fn only_a_page_of_this_machine_sees_the_diff_or_undoes() {
    let project = repository();
    let (_server, page) = project.serve();
    let rev = fix(&project, "sed -i s/^5$/agent/ one.txt")["rev"].take();
    let rejection = json!({ "rev": rev, "undo": true });
    for stranger in [page.with("x-forwarded-for", "192.0.2.7"), page.with("origin", "http://localhost:5173")] {
        stranger.get("/annotations/a/change").refused(403, "not_local");
        stranger.act("a", "reject", rejection.clone()).refused(403, "not_local");
        assert!(!stranger.get("/annotations/a").text().contains("one.txt"));
    }
    assert_eq!(page.get("/annotations/a/change").ok()["change"]["files"][0]["hunks"][0]["lines"][4], "+agent");
    page.act("a", "reject", json!({ "rev": 1, "undo": true })).refused(409, "stale_verdict");
    assert_ne!(project.read("one.txt"), TEN_LINES);

    page.act("a", "reject", rejection.clone()).ok();
    assert_eq!((project.status("a").as_str(), project.read("one.txt").as_str()), ("pending", TEN_LINES));
    assert!(project.ok(&["tasks", "a"]).contains("This has been undone."));
    fix(&project, "echo again >> two.txt");
    assert_eq!(page.act("a", "reject", rejection).ok()["replayed"], true);
    assert!(project.read("two.txt").ends_with("again\n"), "a repeat does not undo the next fix");
}

#[test]
fn review_shows_the_diff_and_rejects_with_an_undo() {
    let project = repository();
    fix(&project, "printf 'agent\\033[2J\\n' >> one.txt");
    let mut terminal = project.terminal(&["review"]);
    assert!(terminal.shows("Stop reviewing").contains(r"+agent\u001b[2J"));
    terminal.press("jjj\r");
    terminal.shows("What is still wrong?");
    terminal.press("All of it\r");
    terminal.shows("git apply");
    assert_eq!(terminal.finish().1, 0);
    assert_eq!((project.status("a").as_str(), project.read("one.txt").as_str()), ("pending", TEN_LINES));
}

#[test]
fn snapshots_do_not_pile_up_and_old_changes_go() {
    let project = repository();
    for round in 0..4 {
        fix(&project, &format!("echo {round} >> one.txt"));
        project.shell(&format!("{BINARY} dismiss a; {BINARY} reopen a"));
    }
    let count = |folder: &str| project.path(".remarq/changes").join(folder).read_dir().unwrap().count();
    assert_eq!([count("snapshots"), count("ended")], [1, 4]);
    project.shell("git checkout -q one.txt; cd .remarq/changes; touch -t 200001010000 swept ended/*");
    fix(&project, "true");
    assert_eq!([count("snapshots"), count("ended"), count("objects")], [1, 1, 0]);
}
