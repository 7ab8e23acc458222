//! Where an element's classes and styles are written, when the page's rule does not say.

use serde_json::{Value, json};

use crate::support::{Project, picked};

fn origins(project: &Project, key: &str) -> Vec<Value> {
    project.json(&["show", "a", "--all-origins"])["origins"][key].as_array().cloned().unwrap_or_default()
}

/// The lines that are given as certain.
fn certain_styles(files: &[(&str, &str)], stamp: &str, sheet: Value, rule: Value) -> Vec<String> {
    let project = picked(files, Some(stamp), json!({ "cascade": { "sheets": [sheet], "rules": [rule] } }));
    let styles = origins(&project, "styles");
    let lines = styles.iter().filter(|it| it["unsure"] != true && it["file"].is_string()).flat_map(|it| {
        let texts = it["declarations"].as_array().unwrap().iter();
        texts.map(|text| format!("{}:{}", it["file"].as_str().unwrap(), text.as_str().unwrap()))
    });
    lines.collect()
}

#[test]
fn a_class_is_found_in_the_tag_at_the_use_and_in_the_variant_that_is_shown() {
    let button = "import { tones } from './tones';\nexport const Button = ({ className, tone }) =>\n<button className={cn('rounded', tones[tone], className)} />";
    let tones = "export const tones = {\n  loud: 'bg-red-500 text-white',\n  calm: 'bg-blue-500 text-white',\n};";
    let page = "import { Button } from './Button';\nconst Page = () => <div className='mt-4'>\n<Button tone='calm' className='mt-4' /></div>";
    let names = ["rounded", "bg-blue-500", "text-white", "mt-4"];
    let captured = json!({
        "tagName": "button",
        "rawClasses": names,
        "callSites": [{ "file": "src/Page.jsx", "line": 3, "column": 0, "component": "Button" }],
        "cascade": { "sheets": [], "rules": [], "utilities": names },
    });
    let files = [("src/Button.jsx", button), ("src/tones.js", tones), ("src/Page.jsx", page)];
    let expected = [
        json!({ "file": "src/Button.jsx", "line": 3, "names": "rounded" }),
        json!({ "file": "src/tones.js", "line": 3, "names": "bg-blue-500 text-white" }),
        json!({ "file": "src/Page.jsx", "line": 3, "names": "mt-4" }),
    ];
    assert_eq!(origins(&picked(&files, Some("src/Button.jsx:3:0"), captured), "classes"), expected);
}

#[test]
fn tailwinds_own_reset_is_not_taken_for_a_line_that_applies_classes() {
    let css = "@import 'tailwindcss';\nhtml {\n  @apply overflow-x-hidden;\n}\n.note {\n  @apply antialiased;\n}";
    let files = [("a.html", "<p>Hi</p>"), ("src/app.css", css)];
    let found = |selector: &str, property: &str| {
        let rule = json!({ "sheet": 0, "selector": selector, "won": { property: "x" }, "rest": [] });
        certain_styles(&files, "a.html:1:0", json!({ "kind": "file", "name": "/src/app.css" }), rule)
    };
    assert_eq!(found("html, :host", "tab-size"), [""; 0]);
    assert_eq!(found("html", "tab-size"), [""; 0]);
    assert_eq!(found("html", "overflow-x"), ["src/app.css:3| @apply overflow-x-hidden"]);
    assert_eq!(found(".note", "-webkit-font-smoothing"), ["src/app.css:6| @apply antialiased"]);
}

#[test]
fn a_parents_layout_is_not_taken_from_another_tag_that_says_the_same() {
    let flex = "sx={{ display: 'flex', ...more }}";
    let elsewhere = format!("const B = () => <Box {flex} />");
    let found = |around: &str| {
        let own = format!("const A = () => <Box {flex}>\n<Row {around}>\n<p>Hi</p></Row></Box>");
        let rule = json!({
            "sheet": 0, "selector": "&", "library": "@mui/material", "on": "parent", "sx": ["*"],
            "won": { "display": "flex" }, "rest": ["margin"],
        });
        let files = [("src/A.jsx", own.as_str()), ("src/B.jsx", &elsewhere)];
        let alone = [("src/A.jsx", "\nconst A = () =>\n<p>Hi</p>"), files[1]];
        [&files, &alone].map(|files| certain_styles(files, "src/A.jsx:3:0", json!({ "kind": "script" }), rule.clone()))
    };
    assert_eq!(found("").concat(), [""; 0]);
    assert_eq!(found(flex).concat(), ["src/A.jsx:2| display: 'flex'"]);
}

#[test]
fn rules_nested_in_an_empty_deep_are_found() {
    let block =
        "<template><p/></template>\n<style lang='scss' scoped>\n.menu {\n:deep() {\n.item {\ncolor: red }}}</style>";
    let rule = json!({ "sheet": 0, "selector": ".menu .item", "scoped": "", "won": { "color": "red" }, "rest": [] });
    let found = certain_styles(&[("src/A.vue", block)], "src/A.vue:1:10", json!({ "kind": "element" }), rule);
    assert_eq!(found, ["src/A.vue:6| color: red"]);
}
