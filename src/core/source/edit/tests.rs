use super::*;

/// The spot is on the line that has `§`, which is taken out.
fn edited(path: &str, marked: &str, edit: impl Fn(&Spot<'_>) -> Result<Splice, Refusal>) -> Result<String, Refusal> {
    let line = marked.split('§').next().unwrap().matches('\n').count() as u32 + 1;
    let text = marked.replace('§', "");
    edit(&Spot::new(path, &text, line)).map(|splice| splice.made_in(&text))
}

fn reworded(path: &str, marked: &str, from: &str, to: &str) -> Result<String, Refusal> {
    edited(path, marked, |spot| reword(spot, from, to))
}

fn restyled(path: &str, marked: &str, written: &str, values: &[(&str, &str)]) -> Result<String, Refusal> {
    let settings: Vec<_> =
        values.iter().map(|&(property, value)| Setting { property, value, is_uniform: false }).collect();
    edited(path, marked, |spot| set_values(spot, written, &settings))
}

fn swapped(path: &str, marked: &str, property: &str, from: &str, to: &str) -> Result<String, Refusal> {
    let to: Vec<_> = to.split('+').map(str::to_owned).collect();
    edited(path, marked, |spot| swap_class(spot, property, from, &to))
}

#[test]
fn words_are_escaped_for_their_language() {
    let typed = r#"Tom's "A" & B"#;
    let cases = [
        ("a.html", "<p>§Old</p>", r#"<p>Tom's "A" &amp; B</p>"#),
        ("a.HTML", "\u{feff}<P>\r\n§  Old\r\n</P>\r\n", "\u{feff}<P>\r\n  Tom's \"A\" &amp; B\r\n</P>\r\n"),
        (
            "a.vue",
            "<template>§<Card title='Old' /></template>",
            r#"<template><Card title='Tom&#39;s "A" &amp; B' /></template>"#,
        ),
        ("a.svelte", "<p>{#if a}§Old{/if}</p>", r#"<p>{#if a}Tom's "A" &amp; B{/if}</p>"#),
        ("a.tsx", r#"§<Card label="Old" />"#, r#"<Card label="Tom's &#34;A&#34; &amp; B" />"#),
        ("a.jsx", "§<b>{on ? 'Old' : 'Off'}</b>", r#"<b>{on ? 'Tom\'s "A" & B' : 'Off'}</b>"#),
        ("nav.ts", "§const links = [{ title: `Old` }]", r#"const links = [{ title: `Tom's "A" & B` }]"#),
        ("locale/de.ts", r#"§export default { a: { b: "Old" } }"#, r#"export default { a: { b: "Tom's \"A\" & B" } }"#),
        ("locales/en.json", r#"§{ "settings": "Old" }"#, r#"{ "settings": "Tom's \"A\" & B" }"#),
        ("_data/team.yml", "- §name: 'Old' # kept\n", "- name: 'Tom''s \"A\" & B' # kept\n"),
        ("config/locales/en.yml", "en:\n§  buy: Old # kept\n", "en:\n  buy: Tom's \"A\" & B # kept\n"),
    ];
    for (path, before, after) in cases {
        assert_eq!(reworded(path, before, "Old", typed).as_deref(), Ok(after), "{path}");
    }
    for (typed, written) in [("No", "\"No\""), ("12", "\"12\""), ("Note: this", "\"Note: this\""), ("A #b", "\"A #b\"")]
    {
        assert_eq!(reworded("lang/en.yaml", "§a: Old\n", "Old", typed), Ok(format!("a: {written}\n")));
    }
}

#[test]
fn words_that_stay_keep_their_lines_and_entities() {
    let page = "<p>\n§  Grown 10&nbsp;km away &mdash;\n  shipped on Fridays,\n  with care&hellip;\n</p>";
    let shown = "Grown 10 km away — shipped on Fridays, with care…";
    for (old, new) in [("Fridays", "Mondays"), ("shipped on", "shipped only on"), ("with care", "with love")] {
        let expected = page.replace('§', "").replace(old, new).replace("love&hellip;", "love…");
        assert_eq!(reworded("a.html", page, shown, &shown.replace(old, new)), Ok(expected));
    }
}

#[test]
fn code_and_configuration_are_not_words() {
    let cases = [
        ("a.ts", "§const API = 'Old'"),
        ("a.ts", "§exec('Old')"),
        ("a.ts", "§db.query([{ text: 'Old' }])"),
        ("a.ts", "§const query = { text: 'Old' }"),
        ("a.ts", "§const routes = [{ name: 'Old' }]"),
        ("a.ts", "§const tabs = [{ title: 'Old' }]\nif (tab.title === 'Old') go()"),
        ("a.ts", "§const tabs = [{ title: 'Old' }]\nlet broken = ("),
        ("a.tsx", r#"§<a href="Old" />"#),
        ("a.tsx", "§<Script>{'Old'}</Script>"),
        ("a.tsx", "§<p dangerouslySetInnerHTML={{ __html: 'Old' }} />"),
        ("a.html", r#"§<a onclick="Old">a</a>"#),
        ("a.html", "§<SCRIPT>'Old'</SCRIPT>"),
        ("a.html", "§<div><script/>Old</script></div>"),
        ("a.html", "§<div><script>'</scripts>Old<b>'</script></div>"),
        ("a.html", "§<div><? echo '<b>Old</b>' ?></div>"),
        ("a.html", "§<p>{{ t('Old') }}</p>"),
        ("a.html", "---\n§layout: Old\n---\n<p>a</p>"),
        ("a.vue", "<template><p>a</p></template>\n§<route>Old</route>"),
        ("a.php", "§<p>Old</p>"),
        ("i18n/index.ts", "§export const setup = { fallback: 'Old' }"),
        ("package.json", r#"§{ "description": "Old" }"#),
        ("nodemon.json", r#"§{ "title": "Old" }"#),
        ("public/manifest.json", r#"§{ "name": "Old" }"#),
        ("data/site-config.json", r#"§{ "title": "Old" }"#),
        ("data/jobs.yml", "§postCommands: [Old]"),
        ("data/deploy.yml", "§shell: Old"),
        ("packages/i18n/package.json", r#"§{ "scripts": { "build": "Old" } }"#),
        ("i18n/en/package.json", r#"§{ "description": "Old" }"#),
        ("locales/setup.json", r#"§{ "loader": "Old" }"#),
        ("lang/en/a.html", "§<script>const a = { run: 'Old' }</script>"),
        ("a.vue", "§<template lang=\"pug\">Old</template>"),
        ("vite.config.ts", "§export default [{ title: 'Old' }]"),
    ];
    for (path, text) in cases {
        let outcome = reworded(path, text, "Old", "New");
        assert!(matches!(outcome, Err(Refusal::NotPlain | Refusal::Composed)), "{path} {text}: {outcome:?}");
    }
    assert_eq!(reworded("a.html", "§<p>@let a = b;</p>", "@let a = b;", "@let a = c();"), Err(Refusal::NotPlain));
    assert_eq!(reworded("a.html", "§<p><b>Old</b><b>Old</b></p>", "Old", "New"), Err(Refusal::Repeated));
    assert_eq!(reworded("a.jsx", "§<p>Old {name}</p>", "Old", "New"), Err(Refusal::Composed));
}

#[test]
fn what_could_be_read_as_code_is_refused() {
    let everywhere = ["{{ 7*7 }}", "${x}", "{% raw %}", "<%= x %>", "<?php", "URL(x)", "[[1]]", "a\u{202e}b", "a\0"];
    let in_strings = ["<img src=x>", "javascript:go()", "//host", "@:key", "one | many", "%s"];
    for typed in everywhere {
        assert!(matches!(reworded("a.html", "§<p>Old</p>", "Old", typed), Err(Refusal::Syntax(_))), "{typed}");
    }
    for typed in everywhere.into_iter().chain(in_strings) {
        let outcome = reworded("i18n/en.json", r#"§{"a": "Old"}"#, "Old", typed);
        assert!(matches!(outcome, Err(Refusal::Syntax(_))), "{typed}");
    }
    assert_eq!(reworded("a.html", "§<p>Old</p>", "Old", "<b>@if"), Ok("<p>&lt;b&gt;&#64;if</p>".into()));
    assert_eq!(reworded("a.html", "§<p>Old</p>", "Old", " \n"), Err(Refusal::Empty));
}

#[test]
fn a_declaration_keeps_all_but_the_value() {
    let across = [("padding-left", "20px"), ("padding-right", "20px")];
    let cases: [(_, _, _, &[_], _); 14] = [
        (
            "a.css",
            "a {\r\n§  COLOR:  red !important; /* x */\r\n}",
            "COLOR: red !important",
            &[("color", "#123")],
            "#123",
        ),
        ("a.css", "§a{color:red;background-color:red}", "color:red", &[("color", "var(--ink)")], "var(--ink)"),
        ("a.css", "§a { padding: 8px; }", "padding: 8px", &across, "8px 20px"),
        ("a.css", "§a { padding: 20px var(--x); }", "padding: 20px var(--x)", &across, "20px"),
        ("a.scss", "§a { margin: $a $b }", "margin: $a $b", &[("margin-left", "-2px")], "$a $b $a -2px"),
        ("a.css", "§a { gap: 4px 8px }", "gap: 4px 8px", &[("row-gap", "1rem")], "1rem 8px"),
        ("a.css", "§a { padding-inline: 4px }", "padding-inline: 4px", &across, "20px"),
        (
            "a.css",
            "§a { border: 1px solid #ccc }",
            "border: 1px solid #ccc",
            &[("border-color", "red")],
            "1px solid red",
        ),
        (
            "a.sass",
            "a\n§  background: $sky\n",
            "background: $sky",
            &[("background-color", "rgb(1 2 3 / 50%)")],
            "rgb(1 2 3 / 50%)",
        ),
        ("a.html", "§<p style=\"font-size: 12px\">a</p>", "font-size: 12px", &[("font-size", "14px")], "14px"),
        ("a.ts", "const A = styled.p`\n§  margin-top: 0;\n`", "margin-top: 0", &[("margin-top", "4px")], "4px"),
        ("a.tsx", "§<p style={{ fontSize: 12 }} />", "fontSize: 12", &[("font-size", "14px")], "14"),
        ("a.tsx", "§<p style={{ color: \"red\" }} />", "color: \"red\"", &[("color", "blue")], "\"blue\""),
        ("a.tsx", "§<Box sx={{ px: 2 }} />", "px: 2", &across, "'20px'"),
    ];
    for (path, text, written, values, new) in cases {
        let old = written.split_once(':').unwrap().1.trim().trim_end_matches(" !important");
        let expected = text.replace('§', "").replacen(old, new, 1);
        assert_eq!(restyled(path, text, written, values), Ok(expected), "{text}");
    }
}

#[test]
fn a_declaration_that_is_shared_or_computed_is_left() {
    let top = [("padding-top", "1px")];
    let part_of = |name: &str| Refusal::PartOf(name.into());
    let cases = [
        ("a.scss", "@mixin m {\n§  padding: 2px;\n}", "padding: 2px", Refusal::Shared),
        ("a.less", ".m() {\n§  padding: 2px;\n}", "padding: 2px", Refusal::Shared),
        ("a.css", "§a { padding: 2px } b { padding: 2px }", "padding: 2px", Refusal::Repeated),
        ("a.css", "§a { padding: var(--both) }", "padding: var(--both)", part_of("padding")),
        ("a.scss", "§a { padding: $a * 2 }", "padding: $a * 2", part_of("padding")),
        ("a.css", "§a { margin: 2px }", "margin: 2px", Refusal::NotPlain),
        ("a.tsx", "§<p style={{ padding: space(2) }} />", "padding: space(2)", Refusal::NotPlain),
        ("a.ts", "§const A = styled.p`padding: ${gap};`", "padding: ${gap}", Refusal::NotPlain),
        ("dist/a.css", "§a { padding: 2px }", "padding: 2px", Refusal::Built("dist/a.css".into())),
    ];
    for (path, text, written, refusal) in cases {
        assert_eq!(restyled(path, text, written, &top), Err(refusal), "{text}");
    }
}

#[test]
fn a_value_must_be_its_propertys() {
    let good =
        [("color", "hsl(var(--ink) / 0.5)"), ("color", "RebeccaPurple"), ("line-height", "1.5"), ("width", "auto")];
    let bad = [
        ("color", "12px"),
        ("color", "redish"),
        ("color", "#12345"),
        ("color", "rgb(1 2)"),
        ("color", "rgb(1 2 3"),
        ("color", "url(x)"),
        ("color", "red;top:0"),
        ("color", "var(--a, url(x))"),
        ("padding-top", "-1px"),
        ("padding-top", "12"),
        ("padding-top", "1px 2px"),
        ("font-weight", "0"),
        ("background-image", "none"),
    ];
    good.into_iter().for_each(|(property, value)| assert_eq!(value::check(property, value), Ok(())));
    bad.into_iter().for_each(|(property, value)| assert!(value::check(property, value).is_err(), "{value}"));
}

#[test]
fn a_class_is_swapped_only_in_a_list_of_classes_and_for_its_kin() {
    let swap = |path, text, to| swapped(path, text, "padding-left", "md:p-4", to);
    let lists = [
        ("a.html", "§<p class='p-4 md:p-4 {{ more }}'>a</p>"),
        ("a.tsx", "§<p className={`p-4 md:p-4 ${more}`} />"),
        ("a.ts", "const a = cva('x', { variants: { size: {\n§  lg: 'md:p-4 h-9' } } })"),
    ];
    for (path, text) in lists {
        let expected = text.replace('§', "").replace("md:p-4", "md:py-4 md:px-[1.1rem]");
        assert_eq!(swap(path, text, "md:py-4+md:px-[1.1rem]"), Ok(expected), "{text}");
    }
    for to in ["p-5", "md:hidden", "md:m-4", "md:p-[url(x)]", "md:p-[red]", "md:p-5\"", "md:p-5 onclick=go()", ""] {
        assert_eq!(swap(lists[0].0, lists[0].1, to), Err(Refusal::NoClass), "{to}");
    }
    assert_eq!(swap("a.ts", "§run('md:p-4')", "md:p-5"), Err(Refusal::NotPlain));
    assert_eq!(swap("a.html", "§<p class='md:p-4'><b class='md:p-4'>a</b></p>", "md:p-5"), Err(Refusal::Repeated));
}
