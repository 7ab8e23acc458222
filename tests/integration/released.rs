//! A project as release 08754e3 left it opens whole. `tests/cloud/released.test.js` does the same for a team.

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::support::{Project, ids};

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/08754e3/local");
const FIXED: &str = "ann-1798272196011-363aol";
const DISMISSED: &str = "ann-1798272201234-vq9cn4";
const PENDING: &str = "ann-1798272202468-d0eros";
const IMAGE: &str = "img-2mabxgz927sv";

fn fixture(name: &str) -> String {
    fs::read_to_string(Path::new(FIXTURE).join(name)).unwrap()
}

fn released_export() -> Value {
    serde_json::from_str(&fixture("export.json")).unwrap()
}

fn released_project() -> Project {
    let project = Project::new();
    let folder = Path::new(FIXTURE).join("project");
    let entries = ignore::WalkBuilder::new(&folder).standard_filters(false).build();
    for path in entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()) {
        let name = path.strip_prefix(&folder).unwrap().to_str().unwrap();
        project.write(&name.replace("dot-", "."), fs::read(&path).unwrap());
    }
    project
}

fn exported(project: &Project) -> Value {
    serde_json::from_str(&project.ok(&["export"])).unwrap()
}

#[test]
fn the_store_holds_all_that_the_release_put_there() {
    let project = released_project();
    assert_eq!(exported(&project), released_export());

    let (_server, client) = project.serve();
    let view = client.get(&format!("/annotations/{FIXED}")).ok()["view"].take();
    assert_eq!(view["annotation"]["status"], "fixed_unverified");
    assert_eq!([&view["thread"][0]["message"], &view["thread"][1]["message"]], ["How much room?", "Eight pixels"]);
    assert_eq!(view["comparison"]["changes"][0], json!({ "property": "padding", "before": "2px", "after": "8px" }));

    let encoded = released_export()["images"][format!("{FIXED}/{IMAGE}")].take();
    let image = client.get(&format!("/annotations/{FIXED}/images/{IMAGE}"));
    assert_eq!(image.bytes, BASE64_STANDARD.decode(encoded.as_str().unwrap()).unwrap());

    let source = json!({ "kind": "status", "status": "pending" });
    let column = json!({ "id": "open", "title": "Open", "connectionId": "local", "source": source });
    let deck = json!({ "id": "review", "title": "Review", "columns": [column] });
    assert_eq!(client.get("/decks").ok()["decks"], json!([{ "deck": deck, "revision": 2 }]));
    assert_eq!(project.read(".remarq/config.json"), fixture("project/dot-remarq/config.json"));
    assert_eq!(project.check("store")["status"], "ok");
}

#[test]
fn work_goes_on_where_the_release_stopped() {
    let project = released_project();
    let mut agent = project.agent();
    assert_eq!(ids(&agent.call("search_annotations", json!({ "query": "eight" }))), [FIXED]);
    assert_eq!(ids(&agent.call("list_annotations", json!({ "status": "dismissed" }))), [DISMISSED]);
    assert_eq!(agent.call("claim_next", json!({}))["annotation"]["id"], PENDING);
    agent.call("claim_fix", json!({ "id": PENDING }));
    agent.leave();
    assert!(!project.has(&format!(".remarq/tasks/{PENDING}.md")), "the release's ticket is known as remarq's own");

    let (mut server, client) = project.serve();
    client.act(FIXED, "verify", json!({ "rev": 6 })).refused(409, "stale_verdict");
    client.act(FIXED, "verify", json!({ "rev": 8 })).ok();
    server.interrupt();
    let file = project.read_json(".remarq/annotations.json");
    assert_eq!(file["annotations"][0]["status"], "verified");
    assert_eq!(file["extras"], released_export()["extras"]);
    assert!(!project.shell("ls .remarq").contains("set-aside"), "so is its annotations.json");
}

#[test]
fn a_pick_is_still_followed_after_an_edit() {
    let project = released_project();
    // Nothing that the page captured is left, so only the kept copy of the file can lead to the heading.
    let edited =
        project.read("index.html").replace("<main>", "<nav>\n  </nav>\n  <main>").replace("Welcome bak", "Hello");
    project.write("index.html", edited);
    let shown = project.json(&["show", PENDING]);
    assert_eq!(shown["source"], json!({ "file": "index.html", "line": 8, "column": 4 }));
    assert_eq!(shown["foundBy"], "stamp");

    let unpicked = released_project();
    fs::remove_dir_all(unpicked.path(".remarq/picks")).unwrap();
    unpicked.write("index.html", project.read("index.html"));
    assert_ne!(unpicked.json(&["show", PENDING])["source"], shown["source"]);
}

#[test]
fn the_releases_export_imports_whole() {
    let project = Project::new();
    project.write("export.json", fixture("export.json"));
    assert_eq!(project.json(&["import", "export.json"])["added"], 3);
    assert_eq!(exported(&project), released_export());
}
