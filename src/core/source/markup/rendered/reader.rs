//! Goes through a template's markup and its code together.

use std::iter::Peekable;
use std::ops::Range;
use std::vec;

use html_escape::decode_html_entities;

use super::act::{Act, Construct};
use super::builder::Builder;
use super::engines::blade;
use super::holes::{self, Code};
use super::shape::Shape;
use super::tag::{ANY, BEGIN, END, Tag};
use crate::core::base::{LineCounter, Result};
use crate::core::source::dialect::Engine;
use crate::core::source::markup::tags;
use crate::core::source::skip::Skip;

/// Their content is no part of what a page tells of itself.
const UNREAD: [&str; 7] = ["script", "style", "title", "textarea", "template", "noscript", "iframe"];

/// `engine` is `None` for plain HTML, which a template may include.
pub fn shape_of(text: &str, engine: Option<Engine>) -> Result<Shape, Skip> {
    let codes = engine.map(|engine| holes::read(text, engine)).unwrap_or_default();
    let mut masked = text.to_ascii_lowercase().into_bytes();
    codes.iter().for_each(|code| masked[code.span.clone()].fill(ANY as u8));
    let masked = String::from_utf8(masked).map_err(|_| Skip::Encoding)?;
    let mut reader = Reader {
        text,
        head: head_of(&masked),
        masked: &masked,
        at: 0,
        codes: codes.into_iter().peekable(),
        lines: LineCounter::new(text.as_bytes()),
        builder: Builder::new(engine),
        engine,
    };
    while reader.at < text.len() {
        reader.step();
        if reader.builder.is_too_deep() {
            return Err(Skip::TooDeep);
        }
    }
    Ok(reader.builder.finish())
}

fn head_of(masked: &str) -> Range<usize> {
    let start = masked.find("<head>").or_else(|| masked.find("<head "));
    let end = masked.find("</head>").or_else(|| masked.find("<body"));
    match (start, end) {
        (Some(start), end) => start..end.unwrap_or(masked.len()),
        (None, _) => 0..masked.find("</head>").unwrap_or(0),
    }
}

struct Reader<'a> {
    text: &'a str,
    /// In lower case, and with [`ANY`] for each byte of code.
    masked: &'a str,
    head: Range<usize>,
    at: usize,
    codes: Peekable<vec::IntoIter<Code>>,
    lines: LineCounter<'a>,
    builder: Builder,
    engine: Option<Engine>,
}

impl Reader<'_> {
    fn step(&mut self) {
        let (start, rest) = (self.at, &self.masked[self.at..]);
        let is_shown = !self.head.contains(&start);
        if let Some(Code { span, acts }) = self.codes.next_if(|code| code.span.start == start) {
            acts.into_iter().for_each(|act| self.builder.act(act, is_shown));
            self.at = span.end;
        } else if rest.starts_with("<!") || rest.starts_with("<?") {
            let closer = if rest.starts_with("<!--") { "-->" } else { ">" };
            self.pass(rest.find(closer).map_or(rest.len(), |at| at + closer.len()));
        } else if starts_tag(rest) {
            self.tag(is_shown);
        } else {
            let mut stops = rest.match_indices(['<', ANY]).map(|(at, _)| at).filter(|&at| at > 0);
            self.at += stops.next().unwrap_or(rest.len());
            if is_shown {
                self.builder.text(&decode_html_entities(&self.text[start..self.at]));
            }
        }
    }

    fn tag(&mut self, is_shown: bool) {
        let position = self.lines.advance(self.at);
        let spelled = self.pass(tag_length(&self.masked[self.at..]));
        let inner = spelled[1..].trim_end_matches('>');
        let (is_end, closes_itself) = (inner.starts_with('/'), inner.ends_with('/'));
        let tag = Tag::read(inner.trim_start_matches('/'), position);
        let component = blade::component(&tag.name, tag.value("name")).filter(|_| self.engine == Some(Engine::Blade));
        if let Some(construct) = component {
            let acts = [(!is_end).then_some(Act::Begin(construct)), (is_end || closes_itself).then_some(Act::End)];
            return acts.into_iter().flatten().for_each(|act| self.builder.act(act, is_shown));
        }
        let name = tag.name.clone();
        match () {
            () if !is_shown || tags::is_metadata(&name) => {}
            () if is_end => self.builder.close(&name),
            () => self.builder.open(tag, closes_itself),
        }
        if !is_end && !closes_itself && UNREAD.contains(&name.as_str()) {
            self.pass(content_length(&self.masked[self.at..], &name));
        }
    }

    /// Moves on without drawing, and returns what it passed, with one character for each act.
    fn pass(&mut self, length: usize) -> String {
        let (end, mut spelled) = (self.at + length, String::new());
        while let Some(Code { span, acts }) = self.codes.next_if(|code| code.span.start < end) {
            spelled.push_str(&self.text[self.at..span.start]);
            for act in acts {
                spelled.extend(match act {
                    Act::Begin(Construct::Branch | Construct::Loop | Construct::Group) => &[BEGIN][..],
                    Act::Begin(_) => &[ANY, BEGIN],
                    Act::ElseIf | Act::Else => &[END, BEGIN],
                    Act::End => &[END],
                    _ => &[ANY],
                });
                self.builder.act(act, false);
            }
            self.at = span.end;
        }
        spelled.push_str(&self.text[self.at.min(end)..end]);
        self.at = self.at.max(end);
        spelled
    }
}

fn starts_tag(rest: &str) -> bool {
    let name = rest.strip_prefix("</").or_else(|| rest.strip_prefix('<'));
    name.is_some_and(|name| name.starts_with(|first: char| first.is_ascii_alphabetic() || first == ANY))
}

fn tag_length(rest: &str) -> usize {
    let (mut quote, mut is_after_equals) = (None, false);
    let ends = |character: char| {
        match quote {
            Some(open) => quote = (open != character).then_some(open),
            None if character == '>' => return true,
            None if is_after_equals && matches!(character, '"' | '\'') => quote = Some(character),
            None => {}
        }
        is_after_equals = character == '=' || is_after_equals && character.is_whitespace();
        false
    };
    rest.find(ends).map_or(rest.len(), |at| at + 1)
}

/// Only a `<template>` can hold another.
fn content_length(rest: &str, name: &str) -> usize {
    let mut depth = 1;
    let ends_it = |at: &usize| {
        let before = &rest[..*at];
        depth += i32::from(name == "template" && before.ends_with('<')) - i32::from(before.ends_with("</"));
        depth == 0
    };
    rest.match_indices(name).map(|(at, _)| at).find(ends_it).map_or(rest.len(), |at| at - "</".len())
}
