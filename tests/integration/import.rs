//! Two projects work on one annotation, and one imports the other's export.

use serde_json::{Value, json};

use crate::support::{Client, Output, Process, Project, record};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
const DIVERGED: &str = "skipped a: it changed on both sides";

type Work = fn(&Side);

struct Side {
    project: Project,
    page: Client,
    _server: Process,
}

/// Both start from one claimed annotation.
fn two_sides() -> [Side; 2] {
    let [here, there] = [Project::with([record("a")]), Project::new()].map(|project| {
        let (_server, page) = project.serve();
        Side { project, page, _server }
    });
    here.project.ok(&["acknowledge", "a"]);
    assert_eq!(there.import_from(&here).code, 0);
    [here, there]
}

impl Side {
    fn export(&self) -> String {
        self.project.ok(&["export"])
    }

    fn import_from(&self, other: &Self) -> Output {
        self.project.write("theirs.json", other.export());
        self.project.run(&["import", "theirs.json"])
    }

    fn record(&self) -> Value {
        self.page.store()["annotations"][0].take()
    }

    fn edit(&self, comment: &str) {
        self.page.act("a", "edit", json!({ "comment": comment, "previous": self.record()["comment"] })).ok();
    }

    fn attach(&self, id: &str, kind: &str) {
        self.page.send("PUT", &format!("/annotations/a/images/{id}?kind={kind}"), PNG).ok();
    }

    /// Takes more steps than the other side does in any test, so that its revision is the higher.
    fn race_ahead(&self) {
        for step in ["release", "acknowledge", "release", "acknowledge", "claim-fix"] {
            self.project.ok(&[step, "a"]);
        }
    }
}

#[test]
fn no_local_work_gives_way_to_a_higher_revision() {
    let kinds: [(&str, Work); 5] = [
        ("a dismissal", |here| drop(here.project.ok(&["dismiss", "a", "--reason", "As designed"]))),
        ("a reply", |here| drop(here.project.ok(&["reply", "a", "Green, not blue"]))),
        ("an edit", |here| here.edit("Less padding")),
        ("an image", |here| here.attach("mock", "reference")),
        ("a picture", |here| here.attach("then", "before")),
    ];
    for (kind, work) in kinds {
        let [here, there] = two_sides();
        work(&here);
        there.race_ahead();
        let before = here.export();

        let imported = here.import_from(&there);
        assert!(imported.stdout.contains(DIVERGED), "{kind}: {imported:?}");
        imported.fails(1, "every annotation was skipped");
        assert_eq!(here.export(), before, "{kind}");
    }
}

#[test]
fn two_edits_of_one_comment_diverge_and_so_does_one_that_was_taken_back() {
    let [here, there] = two_sides();
    here.edit("Less padding");
    assert_eq!(there.import_from(&here).code, 0);
    here.edit("More padding");
    there.race_ahead();
    assert!(here.import_from(&there).stdout.contains(DIVERGED));

    there.edit("No padding");
    assert!(here.import_from(&there).stdout.contains(DIVERGED));
    assert_eq!(here.record()["comment"], "More padding");
}

#[test]
fn work_that_only_the_other_side_did_arrives_whole() {
    let [here, there] = two_sides();
    here.edit("Less padding");
    here.project.ok(&["claim-fix", "a"]);
    here.attach("first-fix", "after");
    assert_eq!(there.import_from(&here).code, 0);

    there.edit("No padding");
    there.attach("mock", "reference");
    there.page.act("a", "reject", json!({ "rev": there.record()["rev"], "reason": "Not yet" })).ok();
    there.project.ok(&["claim-fix", "a"]);
    assert_eq!(here.import_from(&there).stdout, "0 added, 1 updated, 0 unchanged, 0 skipped\n");
    assert_eq!(here.export(), there.export());
    assert_eq!(here.page.get("/annotations/a/images/mock").bytes, PNG);
}

#[test]
fn the_same_record_without_its_extras_changes_nothing() {
    let [here, _] = two_sides();
    here.project.ok(&["reply", "a", "Green, not blue"]);
    here.project.write("bare.json", here.page.store().to_string());
    assert_eq!(here.project.json(&["import", "bare.json"])["unchanged"], 1);
    assert_eq!(here.project.json(&["show", "a"])["thread"][0]["message"], "Green, not blue");
}

#[test]
fn an_import_fails_when_it_skips_every_record_and_not_when_there_is_none() {
    let project = Project::new();
    project.write("broken.json", json!({ "annotations": [{ "id": "a" }] }).to_string());
    let output = project.run(&["import", "broken.json", "--json"]);
    output.fails(1, "every annotation was skipped");
    assert_eq!(serde_json::from_str::<Value>(&output.stdout).unwrap()["skipped"][0]["record"], "a");

    project.write("empty.json", json!({ "annotations": [] }).to_string());
    project.ok(&["import", "empty.json"]);
}
