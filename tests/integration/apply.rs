//! Apply over HTTP: who may ask for it, and what it leaves in the files and in the record.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::{Value, json};

use crate::support::{Client, Process, Project, record_with, until};

const PAGE: &str = "\u{feff}<!doctype html>\r\n<link rel=stylesheet href=a.css>\r\n<p class=note>Old words</p>\r\n";
const SHEET: &str = ".note {\r\n  color: red;\r\n}";

struct Site {
    project: Project,
    page: Client,
    _preview: Process,
}

fn fingerprint() -> Value {
    let cascade = json!({
        "sheets": [{ "kind": "link", "name": "/a.css" }],
        "rules": [{ "sheet": 0, "selector": ".note", "won": { "color": "red" }, "rest": [] }],
    });
    json!({
        "tagName": "p", "domPath": "p.note", "siblingIndex": 0, "stableClasses": ["note"], "textContent": "Old words",
        "sourceLocation": "index.html:3:0",
        "tried": [
            { "property": "text", "from": "Old words", "to": "A <b> word", "words": { "text": "Old words", "as": "text" } },
            { "property": "color", "from": "#ff0000", "to": "#123456", "cascade": cascade },
        ],
    })
}

fn draft(id: &str) -> Value {
    let timestamp = jiff::Timestamp::now().as_millisecond() + 1;
    record_with(id, json!({ "fingerprint": fingerprint(), "status": "draft", "timestamp": timestamp }))
}

impl Site {
    fn new(flags: &[&str]) -> Self {
        let project = Project::new();
        project.write("index.html", PAGE);
        project.write("a.css", SHEET);
        let (_preview, page) =
            project.listening(project.spawn(&[&["preview", ".", "--port", "0"], flags].concat()), "/__remarq");
        Self { project, page, _preview }
    }

    fn plan(&self, asker: &Client) -> Value {
        asker.post("/plan", json!({ "fingerprint": fingerprint() })).ok()
    }

    fn draft(&self, id: &str) {
        self.page.act(id, "create", json!({ "annotation": draft(id) })).ok();
    }

    fn files(&self) -> [String; 2] {
        ["index.html", "a.css"].map(|name| self.project.read(name))
    }

    /// Gives the reason with which it went to the agents.
    fn is_refused(&self, id: &str, asker: &Client, basis: &Value) -> String {
        let before = self.files();
        self.draft(id);
        let annotation = asker.act(id, "apply", json!({ "basis": basis })).ok()["view"]["annotation"].take();
        assert_eq!((&annotation["status"], self.files()), (&json!("pending"), before));
        annotation["lifecycle"][1]["reason"].as_str().unwrap().to_owned()
    }
}

#[test]
fn it_is_an_ordinary_fix_with_a_diff_and_an_undo_even_outside_git() {
    let site = Site::new(&["--apply"]);
    fs::set_permissions(site.project.path("a.css"), fs::Permissions::from_mode(0o640)).unwrap();
    let plan = site.plan(&site.page);
    assert_eq!(plan["lines"][1]["parts"], json!(["color: ", "red", "#123456", ";"]));
    let apply = || site.page.act("a", "apply", json!({ "basis": plan["basis"], "annotation": draft("a") })).ok();
    assert_eq!(apply()["view"]["annotation"]["status"], "fixed_unverified");
    let applied = [PAGE.replace("Old words", "A &lt;b&gt; word"), SHEET.replace("red", "#123456")];
    assert_eq!((site.files(), &apply()["replayed"]), (applied, &json!(true)));
    assert_eq!(site.project.path("a.css").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert!(site.project.ok(&["diff", "a"]).contains("+  color: #123456;"));

    let rev = site.page.get("/annotations/a").ok()["view"]["annotation"]["rev"].take();
    site.page.act("a", "reject", json!({ "rev": rev, "undo": true })).ok();
    assert_eq!(site.files(), [PAGE, SHEET]);
    let tried = site.project.agent().call("claim_next", json!({}))["annotation"]["tried"].take();
    let origin = json!({ "file": "a.css", "line": 2, "declaration": "color: red" });
    assert_eq!(tried[1], json!({ "property": "color", "from": "#ff0000", "to": "#123456", "origin": origin }));
}

#[test]
fn it_is_off_until_a_terminal_switches_it_on() {
    let site = Site::new(&[]);
    let plan = site.plan(&site.page);
    assert_eq!(plan["isOn"], false);
    site.project.ok(&["init", "--yes"]);
    assert_eq!(site.is_refused("a", &site.page, &plan["basis"]), "Not applied: Apply is off.");
    assert!(site.project.ok(&["tasks", "a"]).contains("color: \"#ff0000\" → \"#123456\"   at a.css:2 `color: red`"));
    for (flag, is_on) in [("--apply", true), ("--no-apply", false)] {
        site.project.ok(&["init", "--yes", flag]);
        assert_eq!(site.plan(&site.page)["isOn"], is_on);
    }
}

#[test]
fn only_a_page_of_this_machine_sees_or_gets_it() {
    let site = Site::new(&["--apply"]);
    site.project.configure("apply", true.into());
    let basis = site.plan(&site.page)["basis"].take();
    let others = [
        site.page.with("x-forwarded-for", "192.0.2.1"),
        site.page.with("forwarded", "for=192.0.2.1"),
        site.project.endpoint().with("origin", "http://localhost:1"),
    ];
    for (number, other) in others.iter().enumerate() {
        let why = "Apply works only in a page that remarq serves on this machine";
        assert_eq!(site.plan(other), json!({ "why": why }));
        assert!(site.is_refused(&format!("a{number}"), other, &basis).contains(why));
    }
}

#[test]
fn nothing_is_written_unless_every_file_is_as_it_was_shown() {
    let site = Site::new(&["--apply"]);
    let basis = site.plan(&site.page)["basis"].take();
    site.project.write("a.css", format!("{SHEET}\n/* mine */"));
    assert!(site.is_refused("edited", &site.page, &basis).contains("a.css has changed since"));

    site.project.write("a.css", SHEET);
    until("the sheet is read again", || site.plan(&site.page)["basis"] == basis);
    fs::set_permissions(site.project.path("a.css"), fs::Permissions::from_mode(0o444)).unwrap();
    let why = site.is_refused("locked", &site.page, &basis);
    assert!(why.contains("a.css is read-only"), "{why}");

    let outside = site.project.home.join("a.css");
    fs::write(&outside, SHEET).unwrap();
    fs::remove_file(site.project.path("a.css")).unwrap();
    symlink(&outside, site.project.path("a.css")).unwrap();
    assert!(site.is_refused("linked", &site.page, &basis).starts_with("Not applied"));
}

#[test]
fn a_claim_that_runs_beside_it_says_that_its_change_is_shared() {
    let site = Site::new(&["--apply"]);
    site.project.shell("git init -q");
    site.project.import([record_with("other", json!({}))]);
    site.project.ok(&["acknowledge", "other"]);
    site.draft("a");
    site.page.act("a", "apply", json!({ "basis": site.plan(&site.page)["basis"] })).ok();
    site.project.ok(&["claim-fix", "other"]);
    let is_shared = |id| site.project.json(&["show", id])["change"]["shared"] == true;
    assert_eq!(["a", "other"].map(is_shared), [false, true]);
}
