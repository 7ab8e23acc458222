//! The cases in which a line could be mistaken for another.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::resolve::resolve_in;
use crate::core::annotation::{CapturedCascade, CapturedRule, CapturedSheet};
use crate::core::base::ProjectPath;
use crate::core::locate::origins::Topics;
use crate::core::source::styles::{Catalog, StyleFile};

const RED: &str = ".a {\n color: red }";

/// The places given for a rule `.a { color: red }` with these further keys. A `?` marks what is unsure.
fn places(files: &[(&str, &str)], sheet: Value, keys: Value) -> String {
    let parse = |(path, text): &(&str, &str)| StyleFile::parse(&ProjectPath::parse(path)?, text.as_bytes());
    let catalog = Catalog::new(files.iter().filter_map(parse).map(Arc::new).collect());
    let mut rule = json!({"selector": ".a", "won": {"color": "red"}, "rest": []});
    rule.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    let cascade = CapturedCascade {
        sheets: vec![CapturedSheet::deserialize(sheet).unwrap()],
        rules: vec![CapturedRule::deserialize(rule).unwrap()],
        ..CapturedCascade::default()
    };
    let mut places = Vec::new();
    for rule in resolve_in(&catalog, &cascade, &[], &Topics::of("")).rules {
        for declaration in rule.declarations {
            let place = declaration.at.map(|at| format!("{}:{}", at.file, at.position.line));
            places.push(place.or(rule.library.clone()).unwrap() + if declaration.unsure { "?" } else { "" });
        }
    }
    places.join(" ")
}

fn file(name: &str) -> Value {
    json!({"kind": "file", "name": format!("/home/another/shop/{name}")})
}

fn link(name: &str) -> Value {
    json!({"kind": "link", "name": name})
}

#[test]
fn equal_rules_in_two_files_are_unsure_unless_the_sheet_or_an_import_tells() {
    let files = [("src/a.css", RED), ("src/b.css", RED)];
    assert_eq!(places(&files, file("src/a.css"), json!({})), "src/a.css:2");
    assert!(places(&files, link("/bundle.css"), json!({})).ends_with('?'));
    let used = [files[0], files[1], ("src/main.js", "import './a.css'")];
    assert_eq!(places(&used, link("/bundle.css"), json!({})), "src/a.css:2");
}

#[test]
fn a_file_that_nothing_imports_is_never_certain() {
    let files = [("old.css", RED), ("app.css", ".b { top: 0 }"), ("main.js", "import './app.css'")];
    assert_eq!(places(&files, link("/bundle.css"), json!({})), "old.css:2?");
}

#[test]
fn twins_are_told_apart_by_their_order_and_their_queries() {
    let files =
        [("a.scss", ".a { color: $x }\n@include up(md) { .a { color: $y } }\n@include up(lg) { .a { color: $z } }")];
    let second = json!({"twins": {"color": [1, 3]}, "queries": ["(min-width: 768px)"]});
    assert_eq!(places(&files, file("a.scss"), second), "a.scss:2");
    let uncounted = json!({"twins": {"color": [1, 2]}, "queries": ["(min-width: 768px)"]});
    assert!(places(&files, file("a.scss"), uncounted).ends_with('?'));

    let files =
        [("a.css", "@media (max-width: 600px) { .a { color: red } }\n@media (min-width: 600px) { .a { color: red } }")];
    assert_eq!(places(&files, link("/bundle.css"), json!({"queries": ["(width <= 600px)"]})), "a.css:1");
}

#[test]
fn a_value_that_has_changed_since_is_unsure() {
    assert_eq!(places(&[("a.css", ".a { color: blue }")], link("/a.css"), json!({})), "a.css:1?");
}

#[test]
fn a_built_file_gives_way_to_its_source() {
    let files =
        [("css/site.css", RED), ("css/site.min.css", ".a{color:red}"), ("scss/site.scss", "\n\n.a { color: $x }")];
    assert_eq!(places(&files, link("/css/site.min.css"), json!({})), "scss/site.scss:3");
    assert_eq!(places(&files[..2], link("/css/site.min.css"), json!({})), "css/site.css:2");
}

#[test]
fn a_library_rule_is_not_taken_for_its_override() {
    let files = [("a.scss", "@import 'kit/all';\n.a { color: $mine }")];
    assert_eq!(places(&files, file("a.scss"), json!({"twins": {"color": [1, 2]}})), "a.scss:2");
    let stronger = json!({"twins": {"color": [0, 2]}, "rest": ["display", "top"]});
    assert_eq!(places(&files, file("a.scss"), stronger), "kit");
    let alike = json!({"twins": {"color": [0, 2]}});
    assert_eq!(places(&files, file("a.scss"), alike), "kit");

    let vendored = [("a.scss", "@import 'vendor/kit/all';"), ("vendor/kit/_all.scss", RED)];
    assert_eq!(places(&vendored, file("a.scss"), json!({})), "kit");
    let overrides = [("a.scss", "@import 'vendors/kit';"), ("vendors/_kit.scss", RED)];
    assert_eq!(places(&overrides, file("a.scss"), json!({})), "vendors/_kit.scss:2");
}

#[test]
fn a_branch_is_certain_only_when_its_condition_or_its_value_tells() {
    let mixin = "@mixin tone($kind) {\n@if $kind == loud { color: $x }\n@else { color: $y } }\n";
    let with = |call: &str| places(&[("a.scss", &format!("{mixin}.a {{ {call} }}"))], file("a.scss"), json!({}));
    assert_eq!(with("@include tone(loud)"), "a.scss:2");
    assert_eq!(with("@include tone($kind: quiet)"), "a.scss:3");
    assert!(with("@include tone(pick(1))").ends_with('?'));
}

#[test]
fn a_declaration_that_the_browser_dropped_is_passed_over() {
    let files = [("a.css", ".a {\n color: red;\n color: tomatoe }")];
    assert_eq!(places(&files, link("/a.css"), json!({})), "a.css:2");
}

#[test]
fn selectors_that_mixins_put_together_are_found() {
    let tools = "@mixin b($name) { $B: $name !global; .ui-#{$name} { @content } }\n\
                 @mixin e($part) { @at-root .ui-#{$B}__#{$part} { @content } }";
    let files =
        [("_bem.scss", tools), ("a.scss", "@use 'bem' as *;\n@include b(card) {\n@include e(title) { color: red } }")];
    assert_eq!(places(&files, file("a.scss"), json!({"selector": ".ui-card__title"})), "a.scss:3");
}

#[test]
fn global_styles_are_followed_into_constants() {
    let script = "const look = () => ({\n color: 'red' });\n<GlobalStyles styles={{ '.a': look() }} />";
    assert_eq!(places(&[("a.jsx", script)], json!({"kind": "script"}), json!({})), "a.jsx:2");
}

#[test]
fn sheets_in_scripts_are_found() {
    let scripts = [
        "import { css } from 'lit';\nclass A { static styles = css`\n.a { color: red }` }",
        "\nsheet.replaceSync(`.b { top: ${top} }\n.a { color: red }`)",
        "\nroot.innerHTML = `<style>\n.a { color: ${tone} }</style>`",
        "\n<style>{`\n.a { color: red }`}</style>",
    ];
    for script in scripts {
        assert_eq!(places(&[("a.js", script)], json!({"kind": "element"}), json!({})), "a.js:3", "{script}");
    }
}

#[test]
fn a_theme_overrides_only_the_component_that_it_names() {
    let theme = "createTheme({ components: {\n MuiCard: { styleOverrides: { root: { color: tone } } },\n\
                 MuiChip: { styleOverrides: { root: { color: 'red' } } } } })";
    let of = |part| {
        let keys = json!({"selector": "&", "rest": ["display"], "library": "@mui/material", "parts": [part]});
        places(&[("theme.js", theme)], json!({"kind": "script"}), keys)
    };
    assert_eq!([of("MuiCard-root"), of("MuiAlert-root")], ["theme.js:2", "@mui/material"]);
}

#[test]
fn the_last_twin_is_the_last_of_any_number() {
    let files = [("a.scss", "@import 'bootstrap';\n.a { color: red }\n.a { color: red }")];
    let last_of = |count: usize| places(&files, file("a.scss"), json!({"twins": {"color": [count - 1, count]}}));
    assert_eq!(last_of(usize::MAX), last_of(9));
}
