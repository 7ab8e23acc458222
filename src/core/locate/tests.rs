use std::fs;
use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::history::moment;
use super::sources::Sources;
use crate::core::annotation::{Annotation, validate};
use crate::core::base::now_ms;
use crate::core::queue::records;
use crate::core::testing::{record_json, scratch_workspace};
use crate::core::workspace::Workspace;

pub(super) const FILE: &str = "src/Form.tsx";

pub(super) struct App {
    _folder: TempDir,
    pub(super) workspace: Arc<Workspace>,
}

impl App {
    pub(super) fn new() -> Self {
        let (folder, workspace) = scratch_workspace();
        Self { _folder: folder, workspace }
    }

    pub(super) fn write(&self, file: &str, text: &str) {
        let path = self.workspace.project.root().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        // Two writes within one tick of the file system's clock would look like one.
        fs::write(&path, text).unwrap();
        fs::File::open(path).unwrap().set_modified(std::time::SystemTime::now()).unwrap();
    }

    /// A component whose first child is on line 2.
    pub(super) fn write_form(&self, children: &[&str]) {
        self.write(FILE, &format!("const Form = () => <form>\n{}\n</form>", children.join("\n")));
    }

    fn annotate(&self, captured: Value) -> Annotation {
        self.try_annotate(captured).unwrap()
    }

    pub(super) fn try_annotate(&self, captured: Value) -> Option<Annotation> {
        let mut record = record_json(&format!("a{}", self.workspace.queue.head().unwrap()));
        record["timestamp"] = (now_ms() + 1).into();
        record["fingerprint"] =
            json!({"tagName": "button", "domPath": "button", "siblingIndex": 0, "stableClasses": []});
        record["fingerprint"].as_object_mut().unwrap().extend(captured.as_object().unwrap().clone());
        Some(records::put(&self.workspace.queue, validate::annotation(record, 1).ok()?, None).unwrap().0)
    }

    fn click_line(&self, line: u32) -> Annotation {
        let file = Sources::new(&self.workspace.project).at(FILE).unwrap();
        let element = file.elements.iter().find(|element| element.start.line == line).unwrap();
        self.annotate(
            json!({"sourceLocation": format!("{FILE}:{line}:0"), "dataDs": element.id, "textContent": "Save"}),
        )
    }

    pub(super) fn context(&self, annotation: &Annotation) -> Value {
        json!(self.workspace.locator.context(annotation))
    }
}

/// The line that the element on `line` is said to have after an edit; `None` is stale.
pub(super) fn after_edit(before: &[&str], line: u32, after: &[&str]) -> Option<u32> {
    let app = App::new();
    app.write_form(before);
    let annotation = app.click_line(line);
    app.write_form(after);
    let source = app.workspace.locator.source(&annotation).unwrap();
    assert!(!source.stale || source.line == line, "a stale source keeps its captured line");
    (!source.stale).then_some(source.line)
}

const SAVE: &str = "<button>Save</button>";
const TITLE: &str = "<h1>Title</h1>";

#[test]
fn an_element_is_followed_through_edits() {
    assert_eq!(after_edit(&[SAVE], 2, &["", TITLE, SAVE]), Some(4));
    assert_eq!(after_edit(&[SAVE], 2, &[TITLE, "<button", "  className='big'>Save</button>"]), Some(3));
    assert_eq!(after_edit(&[TITLE, SAVE], 3, &["", TITLE, "<button id='b'>Keep</button>"]), Some(4));
    assert_eq!(after_edit(&[SAVE, TITLE, "<p/>"], 2, &[TITLE, "<p/>", SAVE]), Some(4));
    assert_eq!(after_edit(&[SAVE], 2, &["<div>", "<Button>Save</Button>", "</div>"]), Some(3));
    assert_eq!(after_edit(&[SAVE, SAVE], 3, &["", SAVE, "<button>Keep</button>"]), Some(4));
}

#[test]
fn an_identical_sibling_does_not_take_its_place() {
    assert_eq!(after_edit(&[TITLE, SAVE], 3, &[SAVE, TITLE, SAVE]), Some(4));
    assert_eq!(after_edit(&["<li><a>A</a></li>"], 2, &["<li><a>B</a></li>", "<li><a>A</a></li>"]), Some(3));
    let (one, two) = (["<div><h2>1</h2>", SAVE, "</div>"], ["<div><h2>2</h2>", SAVE, "</div>"]);
    assert_eq!(after_edit(&one, 3, &[two, one].concat()), Some(6));
    assert_eq!(after_edit(&one, 3, &[one, two].concat()), Some(3));
    // Nothing can tell which of these two is the new one.
    assert_eq!(after_edit(&[TITLE, SAVE], 3, &[TITLE, SAVE, SAVE]), None);
}

#[test]
fn an_element_that_is_gone_is_stale() {
    let [a, b, c] = ["<li>A</li>", "<li>B</li>", "<li>C</li>"];
    assert_eq!(after_edit(&[a, b], 2, &[b, c]), None);
    assert_eq!(after_edit(&[a, b, c], 2, &[c, b]), None);
    assert_eq!(after_edit(&[SAVE, SAVE], 2, &[SAVE]), None);
    assert_eq!(after_edit(&[SAVE], 2, &["<button>unclosed"]), None);
}

#[test]
fn an_element_that_took_its_place_is_not_it() {
    for (before, after) in [
        ("<button data-testid='save'>Save</button>", "<button data-testid='delete'>Delete account</button>"),
        ("<button id='save' className='btn'>Save</button>", "<button className='btn'>Delete</button>"),
        ("<button onClick={() => a > 1 && save()}>Save</button>", "<button onClick={remove}>Delete</button>"),
        ("<button className='save'>Save</button>", "<button className='danger'>Delete</button>"),
        ("<a href='/save'>Save</a>", "<a href='/delete'>Delete</a>"),
        ("<input name='email'/>", "<input name='password'/>"),
        ("<input id='email'/>", "<input id='password'/>"),
        ("<img src='cat.png' alt='A cat'/>", "<img src='logo.png' alt='Our logo'/>"),
        ("<section className='plans'><h2>Plans</h2></section>", "<section className='faq'><h2>Help</h2></section>"),
    ] {
        assert_eq!(after_edit(&[TITLE, before], 3, &[TITLE, after]), None, "{after}");
    }
}

#[test]
fn an_element_that_was_reworded_or_restyled_is_still_it() {
    for (before, after) in [
        ("<button data-testid='save' className='a'>Save</button>", "<button data-testid='save'>Keep</button>"),
        ("<button data-testid='save'>Save</button>", "<button data-testid='keep'>Save</button>"),
        ("<button className='red'>Save</button>", "<button className='green'>Save</button>"),
        ("<button className='red'>Save</button>", "<button className='green'>Save changes</button>"),
        ("<button className='btn red'>Save</button>", "<button className='btn green'>Keep</button>"),
        ("<button onClick={save} className='a'>Save</button>", "<button onClick={ save } className='b'>Go</button>"),
        ("<a href='/old'>Terms</a>", "<a href='/new'>Terms</a>"),
        ("<input name='email' placeholder='Mail'/>", "<input name='email' placeholder='Your address'/>"),
        ("<hr className='thin'/>", "<hr className='thick'/>"),
        ("<ul className='a'><li>Tea</li></ul>", "<ul className='b'><li>Tea</li><li>Milk</li></ul>"),
    ] {
        assert_eq!(after_edit(&[TITLE, before], 3, &["", TITLE, after]), Some(4), "{after}");
    }
}

#[test]
fn a_repeated_element_is_followed_in_a_file_of_any_size() {
    let rows = [SAVE; 20_000];
    let (head, foot) = (["<h1>New</h1>", "<hr/>"], ["<p>Foot</p>"]);
    let before = [&[TITLE], &rows[..]].concat();
    assert_eq!(after_edit(&before, 9_000, &[&head, &rows[..], &foot].concat()), Some(9_001));
    // Nothing can tell on which side of it the new one stands.
    assert_eq!(after_edit(&before, 9_000, &[&before[..], &[SAVE]].concat()), None);
}

#[test]
fn an_element_that_moved_to_another_file_is_offered_there() {
    let app = App::new();
    app.write_form(&[SAVE]);
    let annotation = app.click_line(2);
    app.write_form(&[]);
    app.write("src/Save.tsx", SAVE);
    let candidate = json!({"file": "src/Save.tsx", "line": 1, "column": 0});
    assert_eq!(app.context(&annotation), json!({"foundBy": "stamp", "candidates": [candidate]}));
}

#[test]
fn the_excerpt_is_short_and_marks_the_line() {
    let app = App::new();
    app.write(FILE, &format!("<p>\r\n  <i/>\r\n  {}{SAVE}\r\n  <u/>\r\n</p>", "<br/>".repeat(40)));
    let annotation = app.annotate(json!({ "sourceLocation": format!("{FILE}:3:202") }));
    assert_eq!(app.context(&annotation)["excerpt"], "2| <i/>\n3> …<button>Save</button>\n4| <u/>");
}

#[test]
fn no_excerpt_comes_from_outside_the_projects_source() {
    let (app, outside) = (App::new(), App::new());
    outside.write("secret.html", SAVE);
    let secret = outside.workspace.project.root().join("secret.html");
    app.write(".gitignore", "ignored.html");
    app.write("ignored.html", SAVE);
    std::os::unix::fs::symlink(&secret, app.workspace.project.root().join("link.html")).unwrap();
    let climbing = format!("../../../../..{}", secret.display());
    for file in [secret.to_str().unwrap(), &climbing, "link.html", "ignored.html"] {
        for key in ["sourceLocation", "detectedSource"] {
            let annotation = app.annotate(json!({ key: format!("{file}:1:0") }));
            assert!(app.workspace.locator.source(&annotation).unwrap().stale);
            assert_eq!(app.context(&annotation), json!({}), "{file}");
        }
    }
}

#[test]
fn a_search_gives_a_source_only_when_one_match_is_clear() {
    let app = App::new();
    app.write_form(&[SAVE, SAVE, "<button data-testid='go'>{label}</button>", "<Button>Pay now</Button>"]);
    for (captured, line) in [(json!({"dataTestId": "go"}), 4), (json!({"textContent": "Pay now"}), 5)] {
        let annotation = app.annotate(captured);
        assert_eq!(app.workspace.locator.source(&annotation).unwrap().line, line);
        assert_eq!(app.context(&annotation)["foundBy"], "search");
    }

    let unclear = app.annotate(json!({"textContent": "Save"}));
    assert_eq!(app.workspace.locator.source(&unclear), None);
    assert_eq!(app.context(&unclear)["candidates"].as_array().unwrap().len(), 2);
    app.write_form(&["<button>Keep</button>", SAVE]);
    assert_eq!(app.workspace.locator.source(&unclear), None, "the one that is left may be the other");
}

#[test]
fn the_only_tag_that_fits_counts_when_the_file_is_known_to_hold_it() {
    let app = App::new();
    app.write("Box.vue", "<template><Card>\n<button>{{ label }}</button></Card></template>");
    let line = |has_tag: bool| {
        let annotation = app.annotate(json!({"detectedFile": "Box.vue", "detectedFileHasTag": has_tag}));
        app.workspace.locator.source(&annotation).map(|source| source.line)
    };
    assert_eq!([line(true), line(false)], [Some(2), None]);
}

#[test]
fn call_sites_follow_edits_and_a_file_stays_a_file() {
    let app = App::new();
    app.write("web/src/Button.tsx", SAVE);
    app.write("web/src/Home.tsx", "<p>\n<Button/></p>");
    app.write("web/src/App.vue", "<template><Home/><Home/></template>");
    let annotation = app.annotate(json!({
        "detectedSource": "/src/Button.tsx:1:0",
        "callSites": [
            {"file": "/src/Home.tsx", "line": 2, "column": 0, "component": "Button"},
            {"file": "/node_modules/kit/src/Home.tsx", "line": 2, "column": 0},
            {"file": app.workspace.project.root().join("web/src/App.vue"), "component": "Home"},
        ],
    }));
    assert_eq!(app.workspace.locator.source(&annotation).unwrap().file, "web/src/Button.tsx");
    app.write("web/src/Home.tsx", "<p>\n\n\n<Button/></p>");
    let expected = json!([
        {"file": "web/src/Home.tsx", "line": 4, "column": 0, "component": "Button"},
        {"file": "web/src/App.vue", "component": "Home"},
    ]);
    assert_eq!(app.context(&annotation)["callSites"], expected);
}

#[test]
fn a_deleted_annotation_leaves_no_copy_behind() {
    let app = App::new();
    app.write_form(&[SAVE]);
    let annotation = app.click_line(2);
    let kept = || fs::read_dir(app.workspace.project.state_folder().join("picks")).unwrap().count();
    assert_eq!(kept(), 2);
    records::delete(&app.workspace.queue, &annotation.id, None).unwrap();
    app.workspace.close();
    assert_eq!(kept(), 0);
}

#[test]
fn a_page_may_name_any_time() {
    assert!(moment(u64::MAX) > moment(now_ms()));
}
