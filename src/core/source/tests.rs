use std::fs;
use std::sync::Arc;

use tempfile::TempDir;

use super::manifest::Manifest;
use super::markup::chain::is_longer_than;
use super::markup::{self, Element};
use super::skip::{MAX_BYTES, Skip};
use super::stamp::{stamp_html, stamp_module};
use super::tree::Tree;
use crate::core::base::{Position, ProjectPath, Result};

fn parse(file: &str, text: &str) -> Result<Vec<Element>, Skip> {
    markup::parse(file, text.as_bytes())
}

/// Each element as `tag@line:column`, with a `*` when it takes a stamp.
fn outline(file: &str, text: &str) -> String {
    let describe = |element: &Element| {
        let Position { line, column } = element.start;
        format!("{}{}@{line}:{column}", element.tag, if element.stamp_at.is_some() { "*" } else { "" })
    };
    parse(file, text).unwrap().iter().map(describe).collect::<Vec<_>>().join(" ")
}

fn stamped(file: &str, text: &str) -> Option<String> {
    stamp_module(file, text).map(|stamped| stamped.code)
}

#[test]
fn positions_count_as_editors_do() {
    assert_eq!(outline("a.html", "\u{feff}<p>😀<b>x</b>\r\n<title>t</title>\r<BR/>"), "p*@1:0 b*@1:5 br*@3:0");
    assert_eq!(outline("a.JSX", "\u{feff}<p>é😀<b/>\r\n<i/></p>"), "p*@1:0 b*@1:6 i*@2:0");
    assert_eq!(outline("a.svelte", "\u{feff}<p>é😀<b/>\r\n<i/></p>"), "p*@1:0 b*@1:6 i*@2:0");
}

#[test]
fn astro_has_markup_in_its_expressions_and_none_in_its_script() {
    let page =
        "---\nlet a = '\\n--- <b>' as Array<string>\n---\n<p title=\"{\">{a<b && <i>it's</i>}</b><X is:raw>{</X>";
    assert_eq!(outline("a.astro", page), "p*@4:0 i*@4:21 X@4:37");
    assert_eq!(parse("a.astro", "<p>{a && <i>").unwrap_err(), Skip::Syntax);
}

#[test]
fn astro_notes_where_the_first_child_begins() {
    let page = "<div><div>é😀</div></div><a\n>{a}</a><p></p><img>\n<p><!-- c --></p>";
    let locations = super::astro_locations(page.as_bytes(), &parse("a.astro", page).unwrap());
    assert_eq!(locations, ["1:7", "1:11", "2:2", "2:10", "2:17", "3:8"]);
}

#[test]
fn only_lits_own_templates_are_stamped() {
    let uses = "h`<p a=${1}>${h`<b>é</b>`}<${x}></${x}><i></i><!-- <u> --><style><s></style></p>`";
    assert_eq!(outline("a.ts", &format!("import {{ html as h }} from 'lit';\n{uses}")), "p*@2:2 b*@2:16 i*@2:39");
    assert_eq!(outline("a.js", &format!("import {{ html as h }} from 'literal';\n{uses}")), "");
    let angular = r#"@Component({ template: "<p></p>" }) class A {}"#;
    assert_eq!(outline("a.ts", angular), "p@1:24");
}

#[test]
fn markdown_is_read_only_where_it_can_be_a_page() {
    let page = "---\na: b\n---\n# A\n\n- *b*\n\n<b>c</b> d\n\n|<i>e</i>|\n|-|\n";
    assert_eq!(outline("src/a.md", page), "h1@4:0 ul@6:0 li@6:1 em@6:2 b@8:0 table@10:0 i@10:1");
    assert_eq!([outline("docs/a.md", page), outline("src/README.md", page)], ["", ""]);
}

#[test]
fn html_keeps_its_bytes_and_may_leave_out_end_tags() {
    let page = [b"<ul>".as_slice(), &b"<li>caf\xe9".repeat(2000), b"</ul><script>'<b>'</script>"].concat();
    let stamped = stamp_html("é.html", &page);
    assert!(stamped.starts_with(br#"<ul data-remarq-source="&#233;.html:1:0" data-ds=""#));
    assert!(stamped.ends_with(b">caf\xe9</ul><script>'<b>'</script>"));
    assert_eq!(stamp_html("é.html", &stamped), stamped);
}

#[test]
fn only_dom_is_stamped_and_usages_are_indexed() {
    let text = "<div><Button icon={<svg><line/></svg>}/><ui.Card/><my-tag/></div>";
    assert_eq!(outline("a.js", text), "div*@1:0 Button@1:5 svg*@1:19 line*@1:24 ui.Card@1:40 my-tag*@1:50");
}

#[test]
fn jsx_for_another_renderer_gets_no_stamp() {
    assert_eq!(stamped("a.jsx", "<mesh><boxGeometry/><line/><audio/><path/></mesh>"), None);
    assert_eq!(stamped("a.jsx", "<line geometry={points}/>"), None);
    assert_eq!(stamped("a.jsx", "import {useFrame} from '@react-three/fiber'; <audio/>"), None);
    assert_eq!(outline("a.jsx", "[<path d=''/>, <line x1='0'/>]"), "path*@1:1 line*@1:15");
}

#[test]
fn a_tag_that_three_js_shares_is_stamped_only_where_it_is_surely_dom() {
    for (text, stamps) in [
        ("<div><Canvas><mesh/><audio args={[listener]}/></Canvas></div>", 1),
        ("<div><Stage><audio ref={sound} loop/><source/><path/><line/></Stage></div>", 1),
        ("<div><Canvas><group><text/><image/></group></Canvas></div>", 1),
        ("<div>{createPortal(<audio args={[listener]}/>, scene)}</div>", 1),
        ("<svg><foreignObject><Canvas><line/></Canvas></foreignObject></svg>", 2),
        ("<audio {...props}/>", 0),
        ("<main><Canvas><mesh/></Canvas><audio><source/></audio></main>", 3),
        ("<Card><audio controls/><svg><Fade><path/><line/></Fade></svg></Card>", 4),
    ] {
        assert_eq!(stamped("a.jsx", text).unwrap_or_default().matches("data-ds").count(), stamps, "{text}");
    }
}

#[test]
fn a_windows_path_gives_valid_output_with_forward_slashes() {
    let code = stamped("src\\useX.tsx", "<b>x</b>").unwrap();
    assert!(code.starts_with(r#"<b data-remarq-source="src/useX.tsx:1:0" "#), "{code}");
    assert_eq!(code, stamped("src/useX.tsx", "<b>x</b>").unwrap());
    for file in ["a\"b{c}&.tsx", "a\"b{c}&.svelte"] {
        assert_eq!(parse(file, &stamped(file, "<b>x</b>").unwrap()).unwrap().len(), 1);
    }
}

#[test]
fn an_element_belongs_to_the_nearest_component() {
    let text = "const A = memo(() => { const row = () => <a/>; return <b/> });
        class B extends C { render() { return <i/> } }
        const ICON = <u/>;
        export default () => <p/>";
    let elements = parse("user-card/index.tsx", text).unwrap();
    let components: Vec<_> = elements.iter().map(|element| element.component.as_deref()).collect();
    assert_eq!(components, [Some("A"), Some("A"), Some("B"), None, Some("UserCard")]);
}

#[test]
fn vue_and_svelte_are_not_read_as_html() {
    let vue =
        "<script>'<i>'</script>\n<template><p :a='a > b'>{{ a<b }}<Title /><my-row/><b v-pre>{{</b></p></template>";
    assert_eq!(outline("a.vue", vue), "p*@2:10 Title*@2:33 my-row*@2:42 b*@2:51");
    let svelte = "{#if /}<i>/.test(a) && a<b}\n<p title={a > `${'}'}`} {...rest}><Title /><b>{a / 2}</b></p>{/if}";
    assert_eq!(outline("a.svelte", svelte), "p*@2:0 Title@2:34 b*@2:43");
    assert_eq!(outline("a.vue", "<template lang='pug'>p <b></template>"), "");
}

#[test]
fn a_syntax_error_passes_through() {
    for (file, text) in [
        ("a.tsx", "const a = <div><b></div>"),
        ("a.vue", "<template><div><b></div></template>"),
        ("a.vue", "<script setup>const = 1</script><template><b/></template>"),
        ("a.svelte", "{#if a}<b>x</b>"),
        ("a.svelte", "<b title={a>x</b>"),
    ] {
        assert_eq!(parse(file, text).err(), Some(Skip::Syntax), "{text}");
        assert_eq!(stamped(file, text), None);
    }
}

#[test]
fn an_id_survives_edits_that_shift_its_line() {
    let ids = |file, text| parse(file, text).unwrap().iter().map(|element| element.id).collect::<Vec<_>>();
    let before = ids("a.jsx", "<p><b>one</b><b>two</b><i/><i/></p>");
    let after = ids("a.jsx", "// note\r\n<p>\n  <b>new</b>\n  <b>one</b>\n  <b>two</b>\n  <i />\n  <i />\n</p>");
    assert_eq!(before[1..], after[2..]);
    assert_eq!(before[0], after[0]);
    assert_ne!(before[3], before[4]);
    assert_ne!(ids("a.jsx", "<p/>"), ids("b.jsx", "<p/>"));
}

#[test]
fn huge_and_deep_files_are_skipped() {
    assert_eq!(parse("a.jsx", &"<b/>;".repeat(MAX_BYTES)).err(), Some(Skip::TooLarge));
    for depth in [600, 100_000] {
        let nested = format!("<template>{}{}</template>", "<b>".repeat(depth), "</b>".repeat(depth));
        for file in ["a.jsx", "a.html", "a.svelte", "a.vue"] {
            assert_eq!(parse(file, &nested).err(), Some(Skip::TooDeep), "{file}");
        }
    }
    assert_eq!(parse("a.svelte", &"{`$".repeat(100_000)).err(), Some(Skip::TooDeep));
}

/// 3,000 levels of most of these kept oxc busy for many seconds.
#[test]
fn nesting_that_typescript_backtracks_over_is_refused_unparsed() {
    for opener in ["a<", "a<b,", "a<(", "(a=", "async(a=", "a?(b):c=>", "a=>", "!", "@"] {
        for depth in [3000, 100_000] {
            assert_eq!(
                parse("a.tsx", &format!("{}a;<b/>", opener.repeat(depth))).err(),
                Some(Skip::TooDeep),
                "{opener}"
            );
        }
    }
}

#[test]
fn a_long_file_is_not_a_deep_one() {
    for piece in ["a = b < c ? <p>x</p> : <i/>\n", "f<T>(a<b, !c);", "a = <p a='1'>hi<b/></p>,"] {
        assert!(parse("a.tsx", &format!("{}a = <hr/>", piece.repeat(3000))).is_ok(), "{piece}");
    }
    let icon = format!("<svg>{}</svg>", "<g id='a'><path d='M1-2'/>text</g>".repeat(3000));
    assert_eq!(parse("a.tsx", &icon).unwrap().len(), 6001);
}

#[test]
fn no_kind_of_nesting_overflows_the_stack() {
    let hidden_brackets = format!("{}'{}',", "(".repeat(1000), ")".repeat(1000));
    // Line breaks and strings hide these from the estimate.
    for opener in ["!\n", "a=>\n", "a?b:\n", "a+", "a.", "new ", "do ", "if(a)", "a=\n", "x<b>", &hidden_brackets] {
        let text = format!("{}a;<b/>", opener.repeat(40_000 / opener.len()));
        assert!(parse("a.jsx", &text).ok().is_none_or(|elements| elements.len() == 1), "{opener}");
    }
}

/// At this size, each took hundreds of megabytes of stack.
#[test]
fn a_chain_is_refused_unparsed_however_it_is_hidden() {
    let by_operators = ["!\n", "a=>\n", "a?b:\n", "a+", "a.", "a()", "a``", "- ", "a < b,", "a?<b/>:\n", "a:", "`${"];
    let by_words = ["new ", "new\n", "do ", "if(a)", "if(a)\nb:", "if(a);else ", "class extends ", "a\nin "];
    let by_literals = ["(')',", "(/*)*/", "(//)\n", "(`)`,", "(/[)/]/,", "(<b>')'</b>,"];
    for link in [&by_operators[..], &by_words, &by_literals].concat() {
        let text = format!("{}a;<b/>", link.repeat((MAX_BYTES - 6) / link.len()));
        assert_eq!(parse("a.tsx", &text).err(), Some(Skip::TooDeep), "{link}");
    }
}

#[test]
fn many_short_chains_are_not_a_long_one() {
    for piece in ["a = b.c(d)\n", "if (a) { b() }\n", "a.b = /[(']/;", "f('((', `${a}{`), // (it's\n"] {
        assert!(!is_longer_than(piece.repeat(5_000).as_bytes(), 20), "{piece}");
    }
    let page = format!("a = <p>{}</p>", "It's <b id='/a'>{a.b}</b>, see http://a.b/ <br/>\n".repeat(5_000));
    assert!(!is_longer_than(page.as_bytes(), 20));
}

#[test]
fn a_tag_that_its_paragraph_ended_takes_no_later_end_tag() {
    let elements = parse("a.mdx", "<div>\n\nA <div> here\n\n</div>\n\nAfter\n").unwrap();
    assert_eq!(elements[0].end, Position { line: 5, column: 6 });
}

fn project(files: &[(&str, &str)]) -> (TempDir, Manifest) {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let manifest = Manifest::new(&Arc::new(Tree::new(&folder.path().join("app"))));
    (folder, manifest)
}

#[test]
fn only_the_projects_own_source_is_listed_or_read() {
    let others = ["dist/b.js", "node_modules/c/c.js", ".next/d.js", "notes.txt", "../outside/e.js"];
    let paths = others.map(|path| format!("app/{path}"));
    let mut files = vec![("app/.gitignore", "dist\n"), ("app/src/a.jsx", "<b/>")];
    files.extend(paths.iter().map(|path| (path.as_str(), "<b/>")));
    let (folder, manifest) = project(&files);
    let outside = folder.path().join("outside/e.js");
    std::os::unix::fs::symlink(&outside, folder.path().join("app/link.js")).unwrap();
    std::os::unix::fs::symlink(folder.path().join("outside"), folder.path().join("app/linked")).unwrap();

    let listed: Vec<_> = manifest.files(&|_, _| {}).iter().map(|file| file.path.to_string()).collect();
    assert_eq!(listed, ["src/a.jsx"]);
    assert_eq!(manifest.read(&ProjectPath::parse("src/a.jsx").unwrap()).unwrap(), b"<b/>");
    for path in others.into_iter().chain(["link.js", "linked/e.js", "src/../src/a.jsx", outside.to_str().unwrap()]) {
        let is_refused = |path: ProjectPath| manifest.read(&path).is_none() && manifest.file(&path).is_none();
        assert!(ProjectPath::parse(path).is_none_or(is_refused), "{path}");
    }
}

#[test]
fn only_changed_files_are_parsed_again() {
    let (folder, manifest) = project(&[("app/a.jsx", "<b/>"), ("app/b.jsx", "<b/>"), ("app/c.jsx", "<b/>")]);
    manifest.files(&|_, total| assert_eq!(total, 3));
    fs::write(folder.path().join("app/a.jsx"), "<b><i/></b>").unwrap();
    fs::remove_file(folder.path().join("app/c.jsx")).unwrap();
    let files = manifest.files(&|_, total| assert_eq!(total, 1));
    assert_eq!(files.iter().map(|file| file.elements.len()).collect::<Vec<_>>(), [2, 1]);
    assert_eq!(manifest.hit_rate(), 1.0 / 5.0);
}
