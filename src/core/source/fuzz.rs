//! Seeded random input for the parsers. `PROPTEST_CASES` makes a longer run.

use proptest::prelude::*;

use super::markup::{Element, STAMP_ATTRIBUTE, USE_STAMP_ATTRIBUTE, parse};
use super::stamp::{Stamped, stamp_html, stamp_module};
use crate::core::base::Position;
use crate::core::base::text::BOM;
use crate::core::testing::seeded;

const SAMPLES: [(&str, &str); 6] = [
    (
        "a.html",
        "<!doctype html>\n<ul class=a><li>é<li><a href='>'>😀</a></ul><!-- <b> -->\r\n<svg><path/></svg><p>x<br>",
    ),
    ("a.tsx", "const A = <T,>(p: T) => <ul id='é'>\r\n{a.map((b) => <li {...b}>😀<B<T> c={<i/>} /></li>)}</ul>;"),
    (
        "a.vue",
        "<script setup>let a</script>\n<template><p :a='a>b' v-if=c>{{ a<b }}😀<B/>\r\n<i v-pre>{{</i></p></template>",
    ),
    ("a.svelte", "<script>let a</script>\n{#if a<b}<p t={`${a}>`} {...r}>😀<B/></p>\r\n{:else}<li>a<li>b</li>{/if}"),
    (
        "a.astro",
        "---\nlet a = '<b>'\n---\n<ul t=`${a}`>{a.map((b) => b<1 ? <li>it's 😀</li> : <>\r\n<B {...b}/></>)}</ul>",
    ),
    ("a.ts", "import {html} from 'lit';\nhtml`<ul é=${a>b}>😀\r\n${a.map((b) => html`<li ${b}>${b}</li>`)}<br></ul>`"),
];
const PIECE: &str = "(<div|<li>|<p a=|</div>|</p>|/>|[<>{}'\"`/=\\\\ \t\n\r\0é😀\u{feff}\u{2028}]|\\{#if a\\}|\\{/if\\}|<!--|<svg>|<script>)";

/// Valid files with a few pieces replaced, which get further into a parser than noise does.
fn damaged_sample() -> impl Strategy<Value = (&'static str, String)> {
    let damage = (any::<prop::sample::Index>(), 0..4_usize, prop::option::of(PIECE));
    (prop::sample::select(&SAMPLES), prop::collection::vec(damage, 0..4)).prop_map(|((file, sample), damage)| {
        let mut text: Vec<char> = sample.chars().collect();
        for (at, length, piece) in damage {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + length), piece.unwrap_or_default().chars());
        }
        (file, text.into_iter().collect())
    })
}

fn noise() -> impl Strategy<Value = (&'static str, String)> {
    (prop::sample::select(&SAMPLES), prop::collection::vec(PIECE, 0..14)).prop_map(|((file, _), pieces)| {
        (file, if file == "a.vue" { format!("<template>{}</template>", pieces.concat()) } else { pieces.concat() })
    })
}

/// The rest of the line from a position, counted afresh.
fn text_at(text: &str, Position { line, column }: Position) -> String {
    let text = text.strip_prefix(BOM).unwrap_or(text).replace("\r\n", "\n");
    let line = text.split(['\n', '\r']).nth(line as usize - 1).unwrap();
    String::from_utf16(&line.encode_utf16().skip(column as usize).collect::<Vec<_>>()).unwrap()
}

fn without_stamps(code: &str) -> String {
    without(&without(code, STAMP_ATTRIBUTE, 4), USE_STAMP_ATTRIBUTE, 2)
}

fn without(code: &str, attribute: &str, quotes: usize) -> String {
    let after_stamp = |piece: &str| piece.splitn(quotes + 1, '"').last().unwrap().to_owned();
    let separator = format!(" {attribute}=");
    let mut pieces = code.split(&separator);
    pieces.next().map(str::to_owned).into_iter().chain(pieces.map(after_stamp)).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_position_is_at_a_tag(inputs in prop::collection::vec(prop_oneof![damaged_sample(), noise()], 8)) {
        for (file, text) in inputs {
            let elements = parse(file, text.as_bytes()).unwrap_or_default();
            prop_assert!(elements.is_sorted_by(|a, b| a.start < b.start && a.id != b.id));
            for Element { start, end, .. } in elements {
                prop_assert!(start < end && text_at(&text, start).starts_with('<'), "{text:?} at {start:?}");
            }
        }
    }

    #[test]
    fn stamping_adds_stamps_once_and_changes_nothing_else(
        inputs in prop::collection::vec(prop_oneof![damaged_sample(), noise()], 8)
    ) {
        for (file, text) in inputs {
            let Some(Stamped { code, .. }) = stamp_module(file, &text) else { continue };
            let tags = |text: &str| {
                parse(file, text.as_bytes()).map(|all| Vec::from_iter(all.into_iter().map(|it| (it.tag, it.start.line))))
            };
            prop_assert_eq!(&without_stamps(&code), &text);
            prop_assert_eq!(tags(&code), tags(&text), "{:?}", code);
            prop_assert!(stamp_module(file, &code).is_none(), "{code:?}");
        }
    }

    #[test]
    fn any_bytes_come_through_as_html(bytes in prop::collection::vec(prop_oneof![any::<u8>(), prop::sample::select(b"<>/b =")], 0..64)) {
        let stamped = stamp_html("a.html", &bytes);
        prop_assert_eq!(without_stamps(&String::from_utf8_lossy(&stamped)), String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn the_samples_are_valid() {
    for (file, text) in SAMPLES {
        assert!(stamp_module(file, text).is_some(), "{file}");
    }
}
