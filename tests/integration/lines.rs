//! A line is right, or marked as not certain, on every surface.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Client, Project, ids, record_with, until};

const SAVE: &str = r#"<button data-testid="save">Save</button>"#;
const DELETE: &str = r#"<button data-testid="delete">Delete account</button>"#;
const APP: &str = "src/App.vue";

/// Its first child is on line 3.
fn component(children: &str) -> String {
    format!("<template>\n<main class=\"host\">\n{children}\n</main>\n</template>\n")
}

fn repository(children: &str) -> Project {
    let project = Project::new();
    project.write(APP, component(children));
    project.shell("git init -qb main && git config user.email t@example.com && git add src && git commit -qm One");
    project
}

/// What a stamp says of the first tag on a line.
fn stamp(project: &Project, file: &str, line: u32) -> Value {
    let entries = project.json(&["manifest", "--file", file])["entries"].take();
    let entry = entries.as_array().unwrap().iter().find(|entry| entry["start"]["line"] == line).unwrap();
    let location = format!("{file}:{line}:{}", entry["start"]["column"]);
    json!({ "sourceLocation": location, "dataDs": entry["id"], "tagName": entry["tagName"] })
}

fn with(mut fields: Value, more: Value) -> Value {
    fields.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    fields
}

fn picked_now(id: &str, captured: Value) -> Value {
    let bare = json!({ "tagName": "button", "domPath": "button", "siblingIndex": 0, "stableClasses": [] });
    let timestamp = jiff::Timestamp::now().as_millisecond() + 1;
    record_with(id, json!({ "fingerprint": with(bare, captured), "timestamp": timestamp }))
}

fn comment(page: &Client, id: &str, captured: Value) {
    let mut annotation = picked_now(id, captured);
    annotation.as_object_mut().unwrap().retain(|key, _| !["id", "lifecycle", "viewportBucket"].contains(&&**key));
    page.act(id, "create", json!({ "annotation": annotation })).ok();
}

/// As `file:line`, with a `?` when it is stale.
fn source(project: &Project, id: &str) -> String {
    let source = project.json(&["show", id])["source"].take();
    let Some(file) = source["file"].as_str() else { return "none".to_owned() };
    format!("{file}:{}{}", source["line"], if source["stale"] == true { "?" } else { "" })
}

#[test]
fn after_a_switch_of_branch_every_surface_doubts_the_line_and_names_both() {
    let project = repository(SAVE);
    let (_server, page) = project.serve();
    let captured = with(stamp(&project, APP, 3), json!({ "dataTestId": "save", "textContent": "Save" }));
    comment(&page, "a", captured.clone());
    page.put(&picked_now("widget", captured)).ok();
    assert_eq!(page.get("/annotations/a").ok()["view"]["annotation"]["fingerprint"]["gitBranch"], "main");
    assert_eq!(project.json(&["show", "a"]).get("branch"), None);

    project.shell("git checkout -qb other");
    project.write(APP, component(DELETE));
    project.shell("git commit -qam Two");
    let (branch, words) = (json!({ "picked": "main", "now": "other" }), "made on main, and other is checked out");
    until("the ticket says so", || project.read(".remarq/tasks/a.md").contains("src/App.vue:3:0 (stale)"));
    assert!(project.read(".remarq/tasks/a.md").contains(words));

    let mut agent = project.agent();
    let listed = agent.call("list_annotations", json!({}))["annotations"].take();
    let full = agent.call("get_annotation", json!({ "id": "a" }));
    let exported: Value = serde_json::from_str(&project.ok(&["export", "--format", "agent"])).unwrap();
    for shown in [&listed[0], &listed[1], &full, &exported["annotations"][0], &page.get("/annotations/a").ok()] {
        assert_eq!((&shown["source"]["stale"], &shown["branch"]), (&json!(true), &branch), "{shown}");
    }
    assert!(!full.to_string().contains("Delete"), "{full}");
    let posts = page.post("/posts", json!({ "source": { "kind": "file", "file": "App" } })).ok();
    assert_eq!(posts["sources"][0]["stale"], true);
    let list = project.run(&["list"]);
    assert!(list.stdout.contains("src/App.vue:3:0 (stale)") && list.stderr.contains(words), "{list:?}");
    assert!(project.ok(&["show", "a"]).contains(words));

    project.shell("git checkout -q main");
    assert_eq!(source(&project, "a"), "src/App.vue:3");
    until("the ticket is certain again", || !project.read(".remarq/tasks/a.md").contains("stale"));
}

#[test]
fn other_words_are_another_element_on_another_branch_unless_the_agent_wrote_them() {
    let project = repository("<button>Save</button>");
    project.shell("git checkout -qb other && sed -i s/Save/Delete/ src/App.vue && git commit -qam Two");
    project.shell("git checkout -q main");
    let (_server, page) = project.serve();
    comment(&page, "a", stamp(&project, APP, 3));
    project.ok(&["acknowledge", "a"]);
    project.shell("git checkout -q other");
    assert_eq!(source(&project, "a"), "src/App.vue:3?");

    project.shell("git checkout -qb fix main");
    assert_eq!(source(&project, "a"), "src/App.vue:3");
    project.write(APP, component("\n<button class=\"big\">Keep</button>"));
    assert_eq!(source(&project, "a"), "src/App.vue:4");
}

#[test]
fn a_worktree_has_its_own_branch_and_a_late_comment_gets_none() {
    let mut project = repository(SAVE);
    project.shell("git worktree add -qb side ../side");
    project.root = project.home.join("side");
    let (_server, page) = project.serve();
    comment(&page, "a", stamp(&project, APP, 3));
    page.put(&record_with("late", json!({}))).ok();
    project.shell("git checkout -q --detach");
    let commit = project.shell("git rev-parse --short=7 HEAD");
    assert_eq!(project.json(&["show", "a"])["branch"], json!({ "picked": "side", "now": commit.trim() }));
    assert_eq!(project.json(&["show", "late"]).get("branch"), None);
}

#[test]
fn a_child_apps_element_is_never_the_hosts() {
    let (project, child) = (Project::new(), Project::new());
    let computed = "<button>{{ label }}</button>";
    project.write(APP, component(&format!("<button class=\"btn\">Host button</button>\n{computed}")));
    let own = component(&format!("<button class=\"btn\">Child button</button>\n{computed}"));
    child.write(APP, own.replace("host", "child"));
    let shown = json!({ "textContent": "Child button", "stableClasses": ["btn"] });
    let around = json!({ "file": APP, "line": 2, "column": 0, "tag": "main", "id": stamp(&child, APP, 2)["dataDs"] });
    let cases = [
        with(stamp(&child, APP, 3), shown.clone()),
        // This tag is the same in both files, and only its container differs.
        with(stamp(&child, APP, 4), json!({ "trail": { "steps": [around] } })),
        with(json!({ "sourceLocation": "src/App.vue:3:0" }), shown.clone()),
        with(json!({ "detectedSource": "src/App.vue:3:0" }), shown.clone()),
        with(json!({ "detectedFile": APP, "detectedFileHasTag": true }), shown),
        json!({ "detectedFile": child.path(APP), "textContent": "Host button" }),
    ];
    let (_server, page) = project.serve();
    for (number, captured) in cases.into_iter().enumerate() {
        comment(&page, &format!("c{number}"), captured);
    }
    let sources = || Vec::from_iter((0..6).map(|number| source(&project, &format!("c{number}"))));
    let doubted = ["src/App.vue:3?", "src/App.vue:4?", "src/App.vue:3?", "src/App.vue:3?", "none", "none"];
    assert_eq!(sources(), doubted);
    assert_eq!(project.json(&["show", "c1"]).get("origins"), None);

    project.write(APP, format!("\n{}", project.read(APP)));
    assert_eq!(sources(), doubted, "after an edit");
    fs::remove_dir_all(project.path(".remarq/picks")).unwrap();
    assert_eq!(sources(), doubted, "for a teammate, who has only the record");
}

#[test]
fn a_file_that_is_broken_at_the_pick_gives_its_line_once_it_is_mended() {
    let project = repository(SAVE);
    let (_server, page) = project.serve();
    let captured = stamp(&project, APP, 3);
    project.write(APP, "<template><p>");
    comment(&page, "a", captured);
    assert_eq!(source(&project, "a"), "src/App.vue:3?");
    project.write(APP, component(SAVE));
    assert_eq!(source(&project, "a"), "src/App.vue:3");
}

#[test]
fn another_clone_of_the_project_is_no_other_project() {
    let (project, clone) = (repository(SAVE), repository(SAVE));
    let captured = json!({ "detectedFile": clone.path(APP), "dataTestId": "save" });
    project.import([picked_now("a", captured.clone()), picked_now("b", captured)]);
    assert_eq!(source(&project, "a"), "src/App.vue:3");
}

#[test]
fn a_preview_means_the_files_of_the_app_that_it_was_started_in() {
    let project = Project::new();
    for app in ["", "apps/admin/", "apps/web/"] {
        project.write(&format!("{app}src/Button.tsx"), "const Button = () =>\n<button>{label}</button>");
        project.write(&format!("{app}src/Page.tsx"), "const Page = () =>\n<Button/>");
    }
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut command = project.command(&["preview", &server.local_addr().unwrap().to_string(), "--port", "0"]);
    command.current_dir(project.path("apps/admin/src"));
    let (_preview, page) = project.listening(crate::support::Process::start(command), "/__remarq");
    let button = json!({ "detectedSource": "/src/Button.tsx:2:0", "tagName": "button" });
    let site = json!({ "file": "/src/Page.tsx", "line": 2, "column": 0, "component": "Button" });
    comment(&page, "a", with(button.clone(), json!({ "callSites": [site], "also": [button] })));

    let full = project.json(&["show", "a"]);
    assert_eq!(source(&project, "a"), "apps/admin/src/Button.tsx:2");
    assert_eq!(full["callSites"][0]["file"], "apps/admin/src/Page.tsx");
    assert_eq!(full["pageData"]["otherElements"][0]["source"], "apps/admin/src/Button.tsx:2:0");
    assert_eq!(ids(&project.json(&["list", "--file", "apps/admin"])), ["a"]);
    assert_eq!(project.json(&["list", "--file", "apps/web"])["total"], 0);
}

#[test]
fn a_list_by_file_has_what_a_search_found_there() {
    let project = Project::new();
    project.write("src/Box.vue", component(SAVE));
    let searched = |id| picked_now(id, json!({ "dataTestId": "save" }));
    let stamped = |id, file| picked_now(id, json!({ "sourceLocation": format!("{file}:3:0") }));
    project.import([searched("a"), stamped("b", "src/Box.vue"), stamped("c", "src/Other.vue"), searched("d")]);
    assert_eq!(ids(&project.json(&["list", "--file", "Box.vue"])), ["a", "b", "d"]);
    assert_eq!(ids(&project.json(&["list", "--file", "Other.vue"])), ["c"]);
    for spelling in [project.path("src/Box.vue").to_str().unwrap(), "src\\Box.vue", "./src/Box.vue"] {
        assert_eq!(ids(&project.json(&["list", "--file", spelling])), ["a", "b", "d"], "{spelling}");
    }
    let second = project.agent().call("list_annotations", json!({ "file": "Box", "offset": 1, "limit": 1 }));
    assert_eq!((ids(&second), &second["total"]), (vec!["b"], &json!(3)));
}

#[test]
fn a_ticket_and_its_further_elements_follow_an_edit_whichever_process_wrote_it() {
    let project = repository(&format!("{SAVE}\n<p>Note</p>"));
    project.write("src/Foot.vue", component("<p>Terms</p>\n<p>Terms</p>"));
    let (first, page) = project.serve();
    let also = [stamp(&project, APP, 4), stamp(&project, "src/Foot.vue", 4)];
    comment(&page, "a", with(stamp(&project, APP, 3), json!({ "also": also })));
    let ticket = || fs::read_to_string(project.path(".remarq/tasks/a.md")).unwrap_or_default();
    until("the ticket is written", || ticket().contains("source: src/App.vue:3:0"));
    drop(first);

    // Only what was kept at the pick tells the two identical paragraphs apart.
    fs::remove_file(project.path(".remarq/picks/a.origins")).unwrap();
    project.write("src/Foot.vue", format!("\n{}", project.read("src/Foot.vue")));
    let (_second, page) = project.serve();
    until("the edit made meanwhile is followed", || ticket().contains("src/Foot.vue:5:0"));
    project.write(APP, format!("\n\n{}", project.read(APP)));
    until("both moved", || ticket().contains("source: src/App.vue:5:0") && ticket().contains("src/App.vue:6:0"));
    project.write("src/Foot.vue", format!("\n{}", project.read("src/Foot.vue")));
    until("the last one moved", || ticket().contains("src/Foot.vue:6:0"));
    assert!(!ticket().contains("stale"));
    assert_eq!(page.get("/annotations/a").ok()["furtherSources"][1]["line"], 6);
}

#[test]
fn a_built_page_is_not_given_as_the_place_to_edit() {
    let project = Project::new();
    project.write(APP, component(SAVE));
    project.write("dist/index.html", format!("<main>\n{SAVE}\n</main>"));
    let (_server, page) = project.serve();
    let around = json!({ "file": "dist/index.html", "line": 1, "column": 0, "tag": "main" });
    let shown = json!({ "dataTestId": "save", "trail": { "steps": [around] } });
    comment(&page, "a", with(stamp(&project, "dist/index.html", 2), shown));
    let full = project.json(&["show", "a"]);
    assert_eq!((source(&project, "a").as_str(), &full["built"]), ("dist/index.html:2?", &json!(true)));
    assert_eq!(full["candidates"], json!([{ "file": APP, "line": 3, "column": 0, "component": "App" }]));
    assert_eq!(full["origins"]["within"][0]["unsure"], true);
}
