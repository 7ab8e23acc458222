//! Where an element's words are written, and what to search for.

use serde_json::{Value, json};

use crate::support::{Project, picked};

fn showing(text: &str) -> Value {
    json!({ "words": [{ "text": text, "as": "text" }], "page": { "lang": "en-US" } })
}

/// Each as `file:line`, then its key, and `?` when it is unsure.
fn texts(project: &Project) -> Vec<String> {
    let describe = |it: &Value| {
        let key = it["key"].as_str().map(|key| format!(" {key}")).unwrap_or_default();
        format!("{}:{}{key}{}", it["file"].as_str().unwrap(), it["line"], if it["unsure"] == true { "?" } else { "" })
    };
    project.json(&["show", "a"])["origins"]["texts"].as_array().into_iter().flatten().map(describe).collect()
}

/// The first file is `src/A.jsx`, and its `<p>` starts line 2.
#[track_caller]
fn assert_found(files: &[(&str, &str)], shown: &str, expected: &[&str]) {
    assert_eq!(texts(&picked(files, Some("src/A.jsx:2:0"), showing(shown))), expected);
}

#[test]
fn words_in_the_tag_win_over_the_same_words_elsewhere() {
    let component =
        ("src/A.jsx", "const a = 'Save'; const A = () => <div><b>Save</b>\n<p title='Save'>\n  Save\n</p></div>");
    assert_found(&[component, ("locales/en.json", r#"{"Save": "Save"}"#)], "Save", &["src/A.jsx:3"]);
    assert_found(&[("src/A.jsx", "const A = () =>\n<p>\n{n} items left</p>")], "3 items left", &["src/A.jsx:3"]);
}

#[test]
fn a_translation_is_found_by_its_key_in_the_pages_language() {
    let messages = "{\"menu\": {\"buy\": \"Buy\"},\n\"cart\": {\"buy\": \"Buy\",\n\"n_one\": \"{{count}} item\",\n\"n_other\": \"{{count}} items\"}}";
    let locales = [("locales/de/app.json", messages), ("locales/en/app.json", messages)];
    let with = |component| [&[("src/A.jsx", component)], &locales[..]].concat();
    assert_found(
        &with("const A = () =>\n<p>{t('app:cart.buy', 'Buy')}</p>"),
        "Buy",
        &["locales/en/app.json:2 cart.buy"],
    );
    assert_found(
        &with("const A = () =>\n<p>{t('cart.n', { count })}</p>"),
        "2 items",
        &["locales/en/app.json:4 cart.n_other"],
    );
    assert_found(
        &with("const menu = ['menu.buy']; const A = () =>\n<p>{t(menu[0])}</p>"),
        "Buy",
        &["locales/en/app.json:1 menu.buy"],
    );
    assert_found(
        &with("const A = () =>\n<p>{t(key)}</p>"),
        "Buy",
        &["locales/en/app.json:1 menu.buy?", "locales/en/app.json:2 cart.buy?"],
    );
}

#[test]
fn a_page_that_names_its_language_wrongly_still_gets_its_words() {
    let files = [
        ("src/A.jsx", "const A = () =>\n<p>{_('Buy now')}</p>"),
        ("locale/de/LC_MESSAGES/app.po", "msgid \"Buy now\"\nmsgstr \"Jetzt kaufen\""),
    ];
    assert_found(&files, "Jetzt kaufen", &["locale/de/LC_MESSAGES/app.po:2 Buy now"]);
    assert_found(&files, "Buy now", &["src/A.jsx:2"]);
}

#[test]
fn what_the_component_imports_is_preferred_and_a_tie_is_unsure() {
    let (nav, other) =
        (("src/data/nav.ts", "export default [\n{ label: 'Orders' }]"), ("src/other.ts", "let a = 'Orders'"));
    assert_found(
        &[("src/A.jsx", "import nav from '@/data/nav'; const A = () =>\n<p>{a}</p>"), nav, other],
        "Orders",
        &["src/data/nav.ts:2"],
    );
    let apart = ("src/A.jsx", "const A = () =>\n<p>{a}</p>");
    assert_found(&[apart, nav, other], "Orders", &["src/data/nav.ts:2?", "src/other.ts:1?"]);
    assert_found(&[apart, other], "Orders", &["src/other.ts:1?"]);
}

#[test]
fn a_servers_words_have_no_place_whatever_else_holds_them() {
    let sentence = "Delivery takes three days";
    let (quoted, marked_up) = (format!("[\"{sentence}\"]"), format!("const B = () => <b>{sentence}</b>"));
    let mut files =
        vec![("src/A.jsx", "const A = () =>\n<p>{a}</p>"), (".gitignore", "built\n"), ("src/B.jsx", &marked_up)];
    let unsearched =
        ["package.json", ".hidden/a.json", "built/a.json", "secrets.json", "src/A.test.js", "package-lock.json"];
    files.extend(unsearched.map(|name| (name, quoted.as_str())));
    assert_found(&files, sentence, &[]);

    files.push(("content/faq.yml", "- question: When?\n  answer: >\n    Delivery takes\n    three days\n"));
    assert_found(&files, sentence, &["content/faq.yml:3 0.answer"]);
}

#[test]
fn a_server_template_gives_its_words_without_any_stamp() {
    let files = [("templates/home.html.twig", "{% block a %}\n<h1>Good to see you again, {{ name }}</h1>")];
    let captured = json!({ "textContent": "Good to see you again, Ann" });
    assert_eq!(texts(&picked(&files, None, captured)), ["templates/home.html.twig:2"]);
}

#[test]
fn a_built_page_gives_the_words_of_its_template() {
    let page = ("dist/index.html", "<p>Welcome to our studio</p>\n<p>Made by the build</p>");
    let files = [page, ("src/index.pug", "header\n  .lead Welcome to our studio")];
    let found = |line, words| texts(&picked(&files, Some(&format!("dist/index.html:{line}:0")), showing(words)));
    assert_eq!(found(1, "Welcome to our studio"), ["src/index.pug:2"]);
    assert_eq!(found(2, "Made by the build"), ["dist/index.html:2"]);
}

#[test]
fn a_text_is_followed_through_edits_and_never_to_its_twin() {
    let files = [
        ("src/A.jsx", "const A = () =>\n<p>{t('a.buy')}</p>"),
        ("en.json", "{\"a\": {\n\"buy\": \"Buy\",\n\"get\": \"Buy\"\n}}"),
    ];
    let project = picked(&files, Some("src/A.jsx:2:0"), showing("Buy"));
    assert!(project.read(".remarq/tasks/a.md").contains("text: en.json:2  \"Buy\"  (key a.buy)"));
    project.write("en.json", "{\"a\": {\n\"new\": \"New\",\n\"buy\": \"Order now\",\n\"get\": \"Buy\"\n}}");
    assert_eq!(texts(&project), ["en.json:3 a.buy"]);
    project.write("en.json", "{\"a\": {\n\"get\": \"Buy\"\n}}");
    assert_eq!(texts(&project), Vec::<String>::new());
}

#[test]
fn each_hint_occurs_in_a_file_that_its_glob_covers() {
    let files = [
        ("src/Find.astro", "<input id='find' class={cls} placeholder={words.find}>"),
        ("words.json", r#"{"find": "Find {what}"}"#),
    ];
    let words = json!([{ "text": "Find orders", "as": "placeholder" }]);
    let project =
        picked(&files, None, json!({ "id": "find", "role": "combobox", "stableClasses": ["absent"], "words": words }));
    let hints = || project.json(&["show", "a"])["searchHints"]["grepQueries"].take();
    let by_id = json!({ "query": "id='find'", "glob": "*.astro", "confidence": "high" });
    assert_eq!(hints(), json!([by_id, { "query": "Find", "glob": "*.json", "confidence": "medium" }]));
    project.write("words.json", r#"{"find": "Search"}"#);
    assert_eq!(hints(), json!([by_id]));
}

#[test]
fn twenty_long_elements_all_arrive_with_their_lines_and_distances() {
    let words = |row: usize| format!("Row {row} {}", "long words ".repeat(20).trim_end());
    let rows: String = (0..20).map(|row| format!("<p>{}</p>\n", words(row))).collect();
    let element = |row: usize| {
        json!({
            "tagName": "p", "sourceLocation": format!("a.html:{}:0", row + 1), "textContent": words(row),
            "pageBox": { "x": 10, "y": 30 * row, "width": 200, "height": 18 }, "pin": { "x": 0.25, "y": 0.5 },
        })
    };
    let mut first = element(0);
    first["also"] = (1..20).map(element).collect();
    let project = picked(&[("a.html", &rows)], None, first);
    project.write("a.html", format!("<h1>New</h1>\n{rows}"));

    let data = project.json(&["show", "a"])["pageData"].take();
    assert_eq!((&data["box"]["x"], &data["clickedAt"]), (&json!(10), &json!({ "x": 50, "y": 9 })));
    let others = data["otherElements"].as_array().unwrap();
    assert_eq!(others.len(), 19);
    assert_eq!(others[0]["distance"], json!({ "x": 0, "y": 12 }));
    for (other, line) in others.iter().zip(3..) {
        assert_eq!(other["source"], format!("a.html:{line}:0"));
        assert_eq!(other["origins"]["texts"][0]["line"], line);
    }
}

#[test]
fn a_page_gets_places_without_code_and_an_agent_is_told_when_no_page_is_open() {
    let project = picked(&[("a.html", "<p data-secret='1'>\nHello</p>")], Some("a.html:1:0"), showing("Hello"));
    let (_server, page) = project.serve();
    let places = json!([
        { "kind": "source", "file": "a.html", "line": 1, "label": "<p>" },
        { "kind": "text", "file": "a.html", "line": 2, "label": "Hello" },
    ]);
    let stored = page.get("/annotations/a").ok();
    assert_eq!(stored["places"], places);
    assert_eq!(
        page.post("/origins", json!({ "fingerprint": stored["view"]["annotation"]["fingerprint"] })).ok()["places"],
        places
    );
    page.post("/origins", json!({ "fingerprint": 1 })).refused(400, "invalid_input");

    let now = project.agent().call("get_annotation", json!({ "id": "a", "live": true }))["now"].take();
    assert!(now["notice"].as_str().unwrap().starts_with("No page is open"), "{now}");
}
