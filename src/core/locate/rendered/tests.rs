use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::Verdict;
use crate::core::annotation::validate;
use crate::core::locate::sources::Sources;
use crate::core::source::parse;
use crate::core::testing::scratch_workspace;

/// `tag.class` starts an element, `/` ends one, `'words` is a text, and `!` stands before the picked one.
fn outline(page: &str) -> Value {
    let part = |word: &str| match word.split_at(1) {
        ("/", _) => json!(0),
        ("'", text) => json!(text),
        _ => match word.trim_start_matches('!').split_once('.') {
            Some((tag, class)) => json!([tag, { "class": class }]),
            None => json!([word.trim_start_matches('!'), {}]),
        },
    };
    let at = page.split(' ').position(|word| word.starts_with('!'));
    json!({ "parts": page.split(' ').map(part).collect::<Vec<_>>(), "at": at })
}

/// The places that are named, and whether the first is certain.
fn drawn(files: &[(&str, &str)], outline: &Value) -> (Vec<String>, bool) {
    let (_folder, workspace) = scratch_workspace();
    std::fs::create_dir(workspace.project.root().join("templatetags")).unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(workspace.project.root().join(name), text).unwrap());
    let fields = json!({ "tagName": "p", "domPath": "", "siblingIndex": 0, "stableClasses": [], "outline": outline });
    let fingerprint = validate::lone_fingerprint(json!({ "fingerprint": fields })).unwrap();
    let sources = Sources::new(&workspace.project);
    let Some(own) = sources.matcher.lineage(&sources.manifest, fingerprint.captured()).into_iter().next() else {
        return (Vec::new(), false);
    };
    let places = own.places.iter().map(|place| format!("{}:{}", place.file.path, place.element().start.line));
    (places.collect(), own.verdict == Verdict::Certain)
}

const BASE: (&str, &str) = ("base.html", "<body><main class=\"page\">{% block main %}{% endblock %}</main></body>");

fn child(body: &str) -> String {
    format!("{{% extends 'base.html' %}}{{% block main %}}\n{body}{{% endblock %}}")
}

#[test]
fn twins_are_told_apart_by_what_stands_beside_them_or_else_both_are_named() {
    let (add, edit) = (child("<h1>Add</h1>\n<p class=\"x\"></p>"), child("<h1>Edit</h1>\n<p class=\"x\"></p>"));
    let page = outline("body main.page h1 'Edit / !p.x / / /");
    let (places, is_certain) = drawn(&[BASE, ("add.html", &add), ("edit.html", &edit)], &page);
    assert_eq!((places[0].as_str(), is_certain), ("edit.html:3", true));

    let (places, is_certain) = drawn(&[BASE, ("copy.html", &edit), ("edit.html", &edit)], &page);
    assert_eq!((places, is_certain), (vec!["copy.html:3".to_owned(), "edit.html:3".to_owned()], false));
}

#[test]
fn a_paragraph_that_markdown_may_have_made_is_not_certain() {
    let post = child("<div class=\"post\">{% if lead %}<p>{{ lead }}</p>{% endif %}{{ body|safe }}</div>");
    let page = outline("body main.page div.post !p 'One / p 'Two / / / /");
    assert_eq!(drawn(&[BASE, ("post.html", &post)], &page), (vec!["post.html:2".to_owned()], false));
}

#[test]
fn a_custom_tag_draws_its_template_apart_from_the_blocks_of_the_page() {
    let list = child("<ul class=\"tools\">{% tools %}</ul>");
    let tools = "{% block main %}{% for it in all %}\n<li><a>{{ it }}</a></li>{% endfor %}{% endblock %}";
    let page = outline("body main.page ul.tools !li a 'Add / / / / /");
    let tags = "\n@register.inclusion_tag('tools.html')\ndef tools():\n    return {}\n";
    let files = [BASE, ("list.html", &list), ("tools.html", tools), ("templatetags/own.py", tags)];
    assert_eq!(drawn(&files, &page), (vec!["tools.html:2".to_owned()], true));
}

#[test]
fn a_page_from_a_package_does_not_take_the_lines_of_a_look_alike() {
    let own = child("<h1>Welcome</h1><form class=\"box\"><p>{{ x }}</p><button>Search</button></form>");
    for page in
        ["body main.page h1 'Login / form.box !p 'Name / button 'Enter / / / /", "body div.admin !p 'Name / / /"]
    {
        assert!(!drawn(&[BASE, ("home.html", &own)], &outline(page)).1, "{page}");
    }
}

#[test]
fn the_one_page_is_found_among_more_than_are_tried() {
    let texts: Vec<_> =
        (0..300).map(|it| (format!("p{it}.html"), child(&format!("<p class=\"c{it}\"></p>")))).collect();
    let files: Vec<_> = texts.iter().map(|(name, text)| (name.as_str(), text.as_str())).chain([BASE]).collect();
    assert_eq!(drawn(&files, &outline("body main.page !p.c217 / / /")), (vec!["p217.html:2".to_owned()], true));
}

#[test]
fn templates_that_include_each_other_and_outlines_that_do_not_pair_give_no_line() {
    let circle = [("a.html", "{% extends 'b.html' %}{% include 'b.html' %}"), ("b.html", "{% include 'a.html' %}")];
    for page in ["body !p / /", "body !p /", "/ !p /"] {
        assert_eq!(drawn(&circle, &outline(page)), (Vec::new(), false));
    }
}

#[test]
fn code_in_a_template_is_no_tag_and_an_example_in_plain_html_is_no_code() {
    let tags =
        |text: &str| parse("a.html", text.as_bytes()).unwrap().iter().map(|it| it.tag.to_string()).collect::<Vec<_>>();
    assert_eq!(tags("{# <del> #}{% if a <b %}<p{% if c > 1 %} hidden{% endif %}><i></i></p>{% endif %}"), ["p", "i"]);
    assert_eq!(tags("<pre>{% <b>if</b> %}</pre>"), ["pre", "b"]);
}

const PIECES: &str = "<p~<p>~</p>~<body>~</head>~<head>~ class=\"é~\"~>~{{~}}~{%~%}~{% if a %}~{% else %}~{% endif %}~\
    {% for a in b %}~{% block a %}~{% raw %}~{% comment %}~{% extends 'a' %}~{% include 'a' %}~{{ content }}~<?php ~?>~\
    if (~)~{~}~'~/*~<%~<%=~%>~ do ~ end ~@if(~@php~@endphp~@verbatim~@else~<x-a>~</x-a>~{{#a}}~{{/a}}~{{>~<!--~<script>~é~\n";

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_is_read_as_any_engines_template(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split('~').collect::<Vec<_>>()), 0..40),
    ) {
        let text = pieces.concat();
        let files = ["a.html", "a.njk", "a.blade.php", "a.php", "a.erb", "a.tmpl", "a.hbs"].map(|name| (name, text.as_str()));
        prop_assert!(!drawn(&files, &outline("body !video.unwritten / /")).1);
    }
}
