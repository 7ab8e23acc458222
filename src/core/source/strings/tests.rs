use proptest::prelude::*;

use super::format::Format;
use super::literal::HOLE;
use super::pattern::Shown;
use crate::core::testing::seeded;

/// Each literal as `line:text`, with its key in brackets and `~` for a hole.
fn literals(file: &str, text: &str) -> Vec<String> {
    let read = |text: &str| -> Vec<String> {
        let strings = Format::of(file).unwrap().read(text);
        let key = |key: &Option<String>| key.as_ref().map(|key| format!(" [{key}]")).unwrap_or_default();
        strings
            .literals
            .iter()
            .map(|it| format!("{}:{}{}", it.start.line, it.text.replace(HOLE, "~"), key(&it.key)))
            .collect()
    };
    assert_eq!(read(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), read(text), "as Windows saves it");
    read(text)
}

#[test]
fn a_script_gives_what_a_page_can_show() {
    let script = "import a from 'a'\ntype T = 'Typed'\nconst nav = { home: { label: 'Home' } }\n\
                  if (a === 'Compared') console.log('Logged')\nconst b = 'Hi ' + a + '!'\n\
                  const c = <p title='Tom &amp; Jo'>\n  {a} items{' '}\n  <b>{a ? `One ${a}` : 'None'}</b></p>";
    assert_eq!(
        literals("a.tsx", script),
        ["3:Home [home.label]", "5:Hi ~!", "6:Tom & Jo", "7:~ items", "8:One ~", "8:None"]
    );
}

#[test]
fn a_template_is_html_with_holes() {
    let jinja =
        "{# Hidden #}<!-- Gone -->\n<p title=\"{{ _(\"Tip\") }}\">\n  Hello {{ a.b }}!{% if a > b %}Yes{% endif %}</p>";
    assert_eq!(literals("a.html", jinja), ["2:Tip", "3:Hello ~!", "3:Yes"]);
    let blade = "@if ($a->b)\n<a>{{ __('Log in') }} or write to a@b.test</a>\n@endif";
    assert_eq!(literals("a.blade.php", blade), ["2:Log in", "2:~ or write to a@b.test"]);
    assert_eq!(literals("a.erb", "<% if a %>\n<b><%= n %> left</b>"), ["2:~ left"]);
    let vue = "<script setup lang=\"ts\">\nconst a = 'Open'\n</script>\n<template><b :c=\"a ? 'On' : 'Off'\" @d=\"e\">Go</b></template>";
    assert_eq!(literals("a.vue", vue), ["1:ts", "2:Open", "4:On", "4:Off", "4:Go"]);
    assert_eq!(literals("a.svelte", "{#if a}<b on:c={() => a > 1}>\nHi {a}</b>{/if}"), ["2:Hi ~"]);
    assert_eq!(literals("a.astro", "---\nconst a = 'Top'\n---\n{a && <i>Shown</i>}"), ["2:Top", "4:a &&", "4:Shown"]);
    assert_eq!(literals("a.pug", "a.b(href='x y') Read on"), ["1:Read on", "1:x y"]);
}

#[test]
fn data_and_translations_have_keys() {
    assert_eq!(
        literals("a.json", "{\"cart\": {\n\"buy\": \"Caf\\u00e9\", \"all\": [1,\n\"Two\"]}}"),
        ["2:Café [cart.buy]", "3:Two [cart.all.1]"]
    );
    assert_eq!(
        literals("a.yml", "dé:\n  a: Ä\n  b:\n    - c: One\n    - Two\n  e: End"),
        ["2:Ä [dé.a]", "4:One [dé.b.0.c]", "5:Two [dé.b.1]", "6:End [dé.e]"]
    );
    let gettext =
        "msgid \"\"\nmsgstr \"Head\"\n\nmsgid \"Buy\"\nmsgid_plural \"Buys\"\nmsgstr[0] \"\"\n\"Kau\"\n\"fen\"";
    assert_eq!(literals("de.po", gettext), ["6:Kaufen [Buy]"]);
    assert_eq!(literals("lang/de/a.php", "<?php\n// It's\nreturn ['buy' => 'Kaufen'];"), ["3:buy", "3:Kaufen [buy]"]);
    assert_eq!(
        literals("a.md", "---\ntitle: Top\n---\n# Head\n\nOne\ntwo **three**"),
        ["2:Top [title]", "4:Head", "6:One two", "7:three"]
    );
}

#[test]
fn lock_configuration_and_credential_files_are_not_searched() {
    let private = "package.json package-lock.json pnpm-lock.yaml tsconfig.app.json vite.config.ts config/database.yml \
                   app/settings.py secrets.ts gcp/service-account.json credentials.json config/app.php a.min.js";
    assert_eq!(private.split_whitespace().find(|path| Format::of(path).is_some()), None);
    let searched = "locales/en/settings.json config/locales/en.yml src/config/site.ts src/settings/Page.tsx A.JSON";
    assert_eq!(searched.split_whitespace().find(|path| Format::of(path).is_none()), None);
}

fn fits(message: &str, shown: &str) -> bool {
    let strings = Format::Json.read(&serde_json::json!([message]).to_string());
    strings.literals.iter().any(|literal| Shown::new(shown).fit(literal).is_some())
}

#[test]
fn placeholders_and_plurals_are_seen_through() {
    for (message, shown) in [
        ("Hello {{name}}!", "Hello Ann Lee!"),
        ("Hello, %(name)s", "Hello, Ann"),
        ("%1$s of %d items", "Some of 3 items"),
        ("Welcome, :name", "Welcome, Ann"),
        ("You have {n, plural, =0 {no items} one {# item} other {# items}} left", "You have 3 items left"),
        ("no apples | one apple | {count} apples", "7 apples"),
        ("{1} One post|[2,*] :count posts", "4 posts"),
        ("Read the <0>terms</0> first", "terms"),
        ("It's \"new\"...", "It’s “new”…"),
        ("Write to ann@shop.test today", "Write to [email] today"),
        ("Email", "Email *"),
        ("共{count}件商品", "共3件商品"),
    ] {
        assert!(fits(message, shown), "{message}");
    }
    for (message, shown) in [
        ("Save", "Saved"),
        ("Save {x}", "Saved"),
        ("{a} {b}", "Any words"),
        ("{n} item", "3 items"),
        ("Buy now", "Buy"),
    ] {
        assert!(!fits(message, shown), "{message}");
    }
}

#[test]
fn a_plural_without_forms_comes_to_an_end() {
    let message = format!("{}{{n, plural,}}", "{a, select, x {one} y {two}} ".repeat(60));
    assert!(!fits(&message, "Save"));
}

#[test]
fn what_is_left_open_is_searched_for_its_end_once() {
    let code = format!("{}a = 'Last'", "\\`\n".repeat(200_000));
    assert_eq!(Format::Code.read(&code).literals.len(), 1);
    let page = format!("---\n\n{}", "a <b>\n\n".repeat(100_000));
    assert_eq!(Format::Markdown.read(&page).literals.len(), 100_000);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_reader_gives_lines_of_the_file_for_any_text(
        text in r#"(<a b=|</a>|<script>|\{\{|\}\}|\{%|<\?php|@if ?\(|, plural,|msgstr |---\n|word|[<>{}()'"`=:%|\\ \n\r\t#é😀-]){0,24}"#
    ) {
        for file in ["a.html", "a.svelte", "a.tsx", "a.json", "a.yml", "a.md", "a.po", "a.toml", "a.pug", "a.py"] {
            let lines = 1 + text.matches(['\n', '\r']).count() as u32;
            let literals = Format::of(file).unwrap().read(&text).literals;
            prop_assert!(literals.iter().all(|it| (1..=lines).contains(&it.start.line) && it.last_line <= lines), "{file}");
            let fits_itself = |it: &super::literal::Literal| Shown::new(&it.text).fit(it).is_some_and(|fit| fit.share == 100);
            prop_assert!(literals.iter().all(fits_itself), "{file}");
            literals.iter().for_each(|it| drop(Shown::new("word 3 é").fit(it)));
        }
    }
}

#[test]
fn a_huge_key_is_not_copied_for_each_value_below_it() {
    let key = "k".repeat(900);
    assert_eq!(literals("a.json", &format!("{{\"a\": \"Kept\", \"{key}\": [\"One\", \"Two\"]}}")), ["1:Kept [a]"]);
    assert_eq!(literals("a.yaml", &format!("a: Kept\n{key}: [One, Two]")), ["1:Kept [a]"]);
}
