//! The source tools, `remarq manifest`, and the child that a build plugin talks to.

use std::io::Write;

use serde_json::{Value, json};

use crate::support::{Client, Output, Project, record, until};

const CART: &str = "export function Cart() {\n  return (\n    <ul>\n      <li>Tea</li><li>Milk</li>\n      <Form />\n    </ul>\n  );\n}\n";

fn shop() -> Project {
    let project = Project::with([record("a1")]);
    project.write("src/Cart.jsx", CART);
    project.write("src/Broken.jsx", "<p></b>");
    project.write(".gitignore", "dist\n");
    project.write("dist/index.html", "<p>Built</p>");
    project
}

/// Each as `tag@line:column`.
fn places(found: &Value) -> Vec<String> {
    let place =
        |it: &Value| format!("{}@{}:{}", it["tagName"].as_str().unwrap(), it["start"]["line"], it["start"]["column"]);
    found["entries"].as_array().unwrap().iter().map(place).collect()
}

#[test]
fn query_manifest_filters_and_resolve_finds_the_same_entries() {
    let project = shop();
    let mut agent = project.agent();
    let mut query = |filter| agent.call("query_manifest", filter);
    let cart = query(json!({ "file": "src/Cart.jsx" }));
    assert_eq!(places(&cart), ["ul@3:4", "li@4:6", "li@4:18", "Form@5:6"]);
    for same in [
        json!({ "file": project.path("src/Cart.jsx") }),
        json!({ "file": ".\\src\\Cart.jsx" }),
        json!({ "componentName": "Cart" }),
    ] {
        assert_eq!(query(same), cart);
    }
    assert_eq!(places(&query(json!({ "file": "src/", "tagName": "Form" }))), ["Form@5:6"]);
    assert_eq!(query(json!({ "file": "dist/index.html" }))["total"], 0);

    let milk = &cart["entries"][2];
    assert_eq!(milk["end"], json!({ "line": 4, "column": 31 }));
    assert_eq!(query(json!({ "id": milk["id"] })), json!({ "entries": [milk], "total": 1 }));
    let resolved = agent.call("resolve", json!({ "ids": ["00000000", milk["id"], "?"] }));
    assert_eq!(resolved["results"], json!([{ "found": false }, { "found": true, "entry": milk }, { "found": false }]));
    assert_eq!(agent.fail("query_manifest", json!({}))["code"], "validation_error");
}

#[test]
fn a_long_list_of_entries_comes_in_pages() {
    let project = Project::new();
    project.write("long.html", "<hr>\n".repeat(200));
    let mut agent = project.agent();
    let first = agent.call("query_manifest", json!({ "tagName": "hr" }));
    assert_eq!((places(&first).len(), &first["total"]), (150, &json!(200)));
    assert_eq!(places(&agent.call("query_manifest", json!({ "tagName": "hr", "offset": 199 }))), ["hr@200:0"]);
}

#[test]
fn status_counts_and_sees_edits() {
    let project = shop();
    let mut agent = project.agent();
    let status = agent.call("status", json!({}));
    assert_eq!((&status["project"], &status["queueCounts"]["pending"]), (&json!(project.root), &json!(1)));
    assert_eq!(status["browserConnected"], false);
    let counts =
        |status: &Value| ["fileCount", "componentCount", "entryCount"].map(|key| status["manifestStats"][key].clone());
    assert_eq!(counts(&status), [2, 2, 5]);

    project.write("src/Broken.jsx", "const Mended = () => <p></p>");
    let later = agent.call("status", json!({}));
    assert_eq!(counts(&later), [3, 3, 6]);
    assert!(later["manifestStats"]["cacheHitRate"].as_f64().is_some_and(|rate| rate > 0.0 && rate < 1.0));
}

#[test]
fn query_by_source_takes_the_nearest_element_or_says_why_not() {
    let project = shop();
    let mut agent = project.agent();
    let mut query = |at| agent.call("query_by_source", at);
    let milk = query(json!({ "file": project.path("src/Cart.jsx"), "line": 4, "column": 24 }));
    let location = json!({ "file": "src/Cart.jsx", "line": 4, "column": 18, "componentName": "Cart", "tagName": "li" });
    assert_eq!(
        (&milk["sourceLocation"], &milk["browserConnected"], milk.get("runtime")),
        (&location, &json!(false), None)
    );

    assert_eq!(query(json!({ "file": "src/Cart.jsx", "line": 1, "tolerance": 2 }))["sourceLocation"]["tagName"], "ul");
    for (file, why) in [
        ("src/Cart.jsx", "The nearest is <ul> on line 3"),
        ("src/Broken.jsx", "cannot be parsed"),
        ("dist/index.html", "ignored"),
        ("../shop/src/Cart.jsx", "not a JSX, Vue, Svelte or HTML file of this project"),
    ] {
        let missed = query(json!({ "file": file, "line": 1 }));
        assert!(missed["found"] == false && missed["notice"].as_str().unwrap().contains(why), "{missed}");
    }
}

#[test]
fn a_page_on_another_process_answers_and_a_silent_one_is_not_waited_for() {
    let project = shop();
    let (_server, client) = project.serve();
    let mut page = client.socket("/live");
    page.next("agents");
    let mut agent = project.agent();
    let at = json!({ "file": "src/Cart.jsx", "line": 5 });

    let call = agent.begin("query_by_source", at.clone());
    let ask = page.next("ask");
    assert_eq!((&ask["question"]["tagName"], &ask["question"]["isUsage"]), (&json!("Form"), &json!(true)));
    let runtime = json!({ "componentProps": { "size": 2 } });
    page.send(json!({ "id": ask["id"], "answer": runtime }));
    assert_eq!(agent.finish(call).unwrap()["runtime"], runtime);

    let unanswered = agent.call("query_by_source", at);
    assert_eq!((unanswered.get("runtime"), &unanswered["browserConnected"]), (None, &json!(true)));
}

#[test]
fn an_annotation_and_its_ticket_follow_an_edit() {
    let project = shop();
    let (_server, client) = project.serve();
    let mut clicked = record("a2");
    clicked["fingerprint"]["callSites"] =
        json!([{ "file": "/src/Cart.jsx", "line": 5, "column": 6, "component": "Form" }]);
    client.put(&clicked).ok();
    for file in ["src/Form.tsx", "src/Cart.jsx"] {
        project.write(file, format!("import 'a';\n\n{}", project.read(file)));
    }

    let annotation = project.agent().call("get_annotation", json!({ "id": "a2" }));
    assert_eq!(annotation["source"], json!({ "file": "src/Form.tsx", "line": 4, "column": 9, "component": "Form" }));
    assert!(annotation["excerpt"].as_str().unwrap().contains("4>   return <button"));
    assert_eq!(
        annotation["callSites"],
        json!([{ "file": "src/Cart.jsx", "line": 7, "column": 6, "component": "Form" }])
    );
    let ticket = project.ok(&["tasks", "a2"]);
    assert!(ticket.contains("src/Form.tsx:4:9") && ticket.contains("used at: src/Cart.jsx:7:6 <Form>"), "{ticket}");
    let stored = client.get("/annotations/a2").ok();
    assert_eq!(stored["view"]["annotation"]["fingerprint"], clicked["fingerprint"]);
}

#[test]
fn manifest_at_a_terminal() {
    let project = shop();
    project.write("src/Huge.jsx", "<b/>;".repeat(300_000));
    let calls: [&[&str]; 7] = [
        &["manifest"],
        &["manifest", "--file", "src/Cart.jsx"],
        &["manifest", "--tag", "Form", "--json"],
        &["manifest", "--component", "Nothing"],
        &["manifest", "--id", "00000000"],
        &["manifest", "--at", "src/Cart.jsx:4:20"],
        &["manifest", "--at", "src/Cart.jsx"],
    ];
    insta::assert_snapshot!(project.transcript(&calls));
    project.terminal(&["manifest"]).shows("Indexing");
}

#[test]
fn a_plugins_child_answers_each_request_and_only_stamping_touches_nothing() {
    let project = Project::new();
    let stamp = |code: &str| format!("{}\n{code}", json!({ "stamp": { "file": "src\\a.jsx", "bytes": code.len() } }));
    let requests = [stamp("<p></b>"), "nonsense\n".into(), stamp(&"<p>".repeat(100_000)), stamp("\n<p>é</p>")];
    let output = Output::of(project.command(&["plugin", "run"]), &requests.concat());
    let (head, text) = output.stdout.strip_prefix("null\nnull\nnull\n").unwrap().split_once('\n').unwrap();
    assert_eq!(serde_json::from_str::<Value>(head).unwrap()["bytes"], text.len());
    assert!(text.starts_with("\n<p data-remarq-source=\"src/a.jsx:2:0\" data-ds=") && text.ends_with("é</p>\n"));
    assert!(output.code == 0 && !project.has(".remarq"));
}

#[test]
fn only_the_plugins_word_makes_a_peer_local() {
    let project = Project::new();
    let mut child = project.spawn(&["plugin", "run"]);
    child.child.stdin.as_mut().unwrap().write_all(b"{\"serve\": {}}\n").unwrap();
    let address: Value = serde_json::from_str(&child.line()).unwrap();
    let (port, secret) = (address["port"].as_u64().unwrap() as u16, address["secret"].as_str().unwrap());
    let client = Client::new(port, "", "");
    let ask = |peer: &str| client.with("x-remarq-peer", peer).get("/__web-remarq/config.json");
    assert_eq!(ask(&format!("{secret} ::ffff:127.0.0.1")).ok()["token"], project.token());
    for peer in ["guess 127.0.0.1", &format!("{secret} 192.0.2.7"), &format!("{secret} unknown")] {
        assert_eq!(ask(peer).status, 403, "{peer}");
    }

    child.child.stdin.take();
    until("it has ended", || child.child.try_wait().unwrap().is_some());
}
