//! Styles inside other text: the blocks and attributes of markup in any template language, and sheets in strings.

use std::ops::Range;

use super::lines::Lines;
use super::object::read_binding;
use super::sheet::{Attribute, Owner, Sheet};
use super::syntax::{Node, Syntax, parse};
use super::text::{HOLE, bracketed, leading_name};
use crate::core::source::dialect::{Delimiters, HOLES, Hole};

/// How far a tag may begin before its `style` attribute.
const MAX_TAG_BYTES: usize = 4096;
const IN_SCRIPT: Delimiters = Delimiters { opener: "${", closer: "}", hole: Hole::Value, engines: &[] };
const IN_ATTRIBUTE: Delimiters = Delimiters { opener: "{", ..IN_SCRIPT };

#[derive(Clone, Copy, PartialEq)]
pub enum Host {
    Markup,
    /// Its blocks are local without saying so, as in Svelte.
    ScopingMarkup,
    /// Its attributes are read from its syntax tree instead.
    Script,
}

pub fn read(file: &Lines<'_>, host: Host) -> Vec<Sheet> {
    let lower = without_html_comments(file.text.to_ascii_lowercase());
    let mut sheets = constructed(file);
    let mut done = 0;
    for (at, word) in lower.match_indices("style") {
        let after = at + word.len();
        if at < done {
            continue;
        }
        let found = if lower[..at].ends_with('<') && lower[after..].starts_with(['>', ' ', '\n', '\r', '\t']) {
            block(file, &lower, after, host == Host::ScopingMarkup)
        } else if host == Host::Script {
            None
        } else {
            attribute(file, &lower, at..after)
        };
        if let Some((sheet, end)) = found {
            sheets.push(sheet);
            done = end;
        }
    }
    sheets
}

/// What a script gives to `CSSStyleSheet.replaceSync` as a string.
fn constructed(file: &Lines<'_>) -> Vec<Sheet> {
    const CALL: &str = ".replaceSync(";
    let mut sheets = Vec::new();
    let mut end = 0;
    for argument in file.text.split(CALL) {
        let (start, is_first) = (end, end == 0);
        end += argument.len() + CALL.len();
        let literal = argument.trim_start();
        let Some(quote) = literal.chars().next().filter(|first| !is_first && "`'\"".contains(*first)) else { continue };
        let Some((css, _)) = literal[1..].split_once(quote) else { continue };
        let offset = start + argument.len() - literal.len() + 1;
        let nodes = parse(file, offset, &with_holes(css, None), Syntax::Css);
        sheets.push(Sheet::new(nodes, Syntax::Css, Owner::Page { local: false }));
    }
    sheets
}

fn without_html_comments(mut text: String) -> String {
    let mut from = 0;
    while let Some(start) = text[from..].find("<!--").map(|at| from + at) {
        let Some(length) = text[start..].find("-->") else { break };
        text.replace_range(start..start + length, &" ".repeat(length));
        from = start + length;
    }
    text
}

fn block(file: &Lines<'_>, lower: &str, after_name: usize, scopes_all: bool) -> Option<(Sheet, usize)> {
    let until = |from: usize, mark: &str| lower[from..].find(mark).map_or(lower.len(), |at| from + at);
    let start = (until(after_name, ">") + 1).min(lower.len());
    let end = until(start, "</style");
    let attributes = &lower[after_name..start];
    let language = attributes.split_once("lang=").map(|(_, rest)| leading_name(rest.trim_start_matches(['"', '\''])).0);
    let syntax = language.map_or(Some(Syntax::Css), Syntax::called);
    let local = scopes_all || attributes.contains("scoped") || attributes.contains("module");

    // JSX puts the text in a template literal.
    let in_literal = file.text[start..end].split_once("{`").filter(|(before, _)| before.trim().is_empty());
    let start = start + in_literal.map_or(0, |(before, _)| before.len() + 2);
    let code = with_holes(&file.text[start..end], None);
    let nodes = syntax.map(|syntax| parse(file, start, &code, syntax)).unwrap_or_default();
    Some((Sheet::new(nodes, syntax.unwrap_or(Syntax::Css), Owner::Page { local }), end))
}

fn attribute(file: &Lines<'_>, lower: &str, name: Range<usize>) -> Option<(Sheet, usize)> {
    let before = &lower[..name.start];
    let is_bound = before.ends_with(':');
    if !is_bound && !before.ends_with(char::is_whitespace) {
        return None;
    }
    // Svelte's `style:color={tone}`.
    let (directive, rest) = lower[name.end..].strip_prefix(':').map_or(("", &lower[name.end..]), leading_name);
    let value = quoted(lower, lower.len() - rest.strip_prefix('=')?.len())?;
    let owner = Owner::Tag(file.position(tag_start(before)?), Attribute::Style);

    let nodes = if !directive.is_empty() {
        let written = file.text[name.start..=value.end].into();
        let head = format!("{directive}: {HOLE}").into();
        vec![Node { head, written: Some(written), line: file.line(name.start), children: None }]
    } else if is_bound {
        read_binding(file, value.clone())
    } else {
        let code = with_holes(&file.text[value.clone()], Some(&IN_ATTRIBUTE));
        parse(file, value.start, &code, Syntax::Css)
    };
    Some((Sheet::new(nodes, Syntax::Css, owner), value.end))
}

/// What stands inside the quotes or braces that open at `start`.
fn quoted(text: &str, start: usize) -> Option<Range<usize>> {
    let rest = &text[start..text.floor_char_boundary(start + MAX_TAG_BYTES)];
    let length = match rest.chars().next()? {
        quote @ ('"' | '\'') => rest[1..].find(quote)?,
        '{' => bracketed(rest)?.0.len(),
        _ => return None,
    };
    Some(start + 1..start + 1 + length)
}

fn tag_start(before: &str) -> Option<usize> {
    let near = before.len().saturating_sub(MAX_TAG_BYTES);
    let opens = |pair: &[u8]| pair[0] == b'<' && pair[1].is_ascii_alphabetic();
    Some(near + before.as_bytes()[near..].windows(2).rposition(opens)?)
}

fn with_holes(text: &str, further: Option<&Delimiters>) -> Vec<u8> {
    let mut code = text.as_bytes().to_vec();
    for Delimiters { opener: opening, closer: closing, .. } in [&IN_SCRIPT].into_iter().chain(HOLES).chain(further) {
        let mut from = 0;
        while let Some(start) = text[from..].find(opening).map(|at| from + at) {
            let Some(length) = text[start..].find(closing) else { break };
            from = start + length + closing.len();
            // A template's own statements leave nothing behind.
            code[start..from].fill(if *opening == "{%" { b' ' } else { HOLE as u8 });
        }
    }
    code
}
