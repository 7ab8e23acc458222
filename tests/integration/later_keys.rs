//! Keys that a later release wrote outlive every way in which this one rewrites a record.

use serde_json::{Value, json};

use crate::support::{Project, record};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
const IN_RECORD: [&str; 3] = ["", "/fingerprint", "/lifecycle/0"];
const IN_EXTRAS: [&str; 4] = ["", "/thread/0", "/images/0", "/comparison"];

fn database(project: &Project) -> rusqlite::Connection {
    rusqlite::Connection::open(project.path(".remarq/annotations.db")).unwrap()
}

fn column(project: &Project, name: &str) -> Value {
    let text: String =
        database(project).query_row(&format!("SELECT {name} FROM annotations"), [], |row| row.get(0)).unwrap();
    serde_json::from_str(&text).unwrap()
}

fn add_later_keys(project: &Project, name: &str, places: &[&str]) {
    let mut value = column(project, name);
    places.iter().for_each(|place| value.pointer_mut(place).unwrap()["later"] = json!({ "at": place }));
    database(project).execute(&format!("UPDATE annotations SET {name} = ?"), [value.to_string()]).unwrap();
}

#[track_caller]
fn assert_kept(project: &Project, name: &str, places: &[&str]) {
    let value = column(project, name);
    for place in places {
        assert_eq!(value.pointer(place).unwrap()["later"], json!({ "at": place }), "{name}{place}");
    }
}

#[test]
fn every_rewrite_keeps_them() {
    let project = Project::with([record("a")]);
    let (_server, page) = project.serve();
    let compare = |after: &str| {
        let changes = json!([{ "property": "padding", "before": "8px", "after": after }]);
        page.act("a", "compare", json!({ "rev": 99, "changes": changes })).ok();
    };
    project.ok(&["reply", "a", "Left and right"]);
    page.send("PUT", "/annotations/a/images/mock", PNG).ok();
    project.ok(&["claim-fix", "a"]);
    compare("9px");
    add_later_keys(&project, "record", &IN_RECORD);
    add_later_keys(&project, "extras", &IN_EXTRAS);

    compare("10px");
    page.send("PUT", "/annotations/a/images/now?kind=after", PNG).ok();
    page.act("a", "edit", json!({ "previous": "More padding", "comment": "Much more" })).ok();
    page.act("a", "reject", json!({ "rev": 99, "reason": "More" })).ok();
    project.agent().call("reply", json!({ "id": "a", "message": "How much?", "question": true }));
    let whole = page.store()["annotations"][0].take();
    page.with("if-match", &whole["rev"].to_string()).put(&whole).ok();
    assert_kept(&project, "record", &IN_RECORD);
    assert_kept(&project, "extras", &IN_EXTRAS);

    let other = Project::new();
    other.write("export.json", project.ok(&["export"]));
    other.ok(&["import", "export.json"]);
    assert_kept(&other, "record", &IN_RECORD[1..]);
    assert_kept(&other, "extras", &IN_EXTRAS);

    other.ok(&["dismiss", "a"]);
    project.write("back.json", other.ok(&["export"]));
    assert_eq!(project.json(&["import", "back.json"])["updated"], 1);
    assert_kept(&project, "record", &IN_RECORD);
    assert_kept(&project, "extras", &IN_EXTRAS);
}
