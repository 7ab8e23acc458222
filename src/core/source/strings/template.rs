//! Any template language, read as HTML with holes. It never fails: what it does not understand is text.

use std::ops::Range;

use html_escape::decode_html_entities;

use super::literal::{Collector, HOLE, Role};
use super::slot::{self, Purpose, Quoting};
use super::{data, quoted, script};
use crate::core::base::text::front_matter;
use crate::core::source::dialect::{Braces, Delimiters, HOLES, Hole, Script};

/// A hole that is not closed within this many bytes is no hole.
const MAX_HOLE: usize = 4_000;
const MARKUP_COMMENT: Delimiters = Delimiters { opener: "<!--", closer: "-->", hole: Hole::Comment, engines: &[] };

pub fn read(collector: &mut Collector<'_>, span: Range<usize>, braces: Braces) {
    let text = &collector.file[..span.end];
    let mut reader = Reader { collector, text, at: span.start, braces };
    if span.start == 0
        && let Some((matter, end)) = front_matter(text)
    {
        match braces {
            Braces::Single => script::read(reader.collector, matter, Script::Ts.source_type()),
            Braces::Double => data::read_yaml(reader.collector, matter),
        }
        reader.at = end;
    }
    while reader.at < text.len() {
        reader.words(Role::Text, Some(Purpose::Content), &starts_tag);
        reader.tag();
    }
}

struct Reader<'r, 'file> {
    collector: &'r mut Collector<'file>,
    text: &'file str,
    at: usize,
    braces: Braces,
}

impl<'file> Reader<'_, 'file> {
    fn rest(&self) -> &'file str {
        &self.text[self.at..]
    }

    fn skip_while(&mut self, goes_on: impl Fn(char) -> bool) -> &'file str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|character| !goes_on(character)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// Reads text and holes up to where `ends` holds for the rest.
    fn words(&mut self, role: Role, purpose: Option<Purpose>, ends: &dyn Fn(&str) -> bool) {
        let (mut text, mut start, mut after_hole) = (String::new(), None, self.at);
        loop {
            let here = self.at;
            let hole = self.hole(if role == Role::Text { Role::Value } else { Role::Bound });
            let next = self.rest().chars().next().filter(|_| !ends(self.rest()));
            if hole.is_some() || next.is_none() {
                self.offer(std::mem::replace(&mut after_hole, self.at)..here, purpose.as_ref());
            }
            match (hole, next) {
                (Some(Hole::Value), _) => text.push(HOLE),
                (Some(Hole::Comment), _) => {}
                (None, Some(character)) => {
                    start = start.or(character.is_alphanumeric().then_some(here));
                    text.push(character);
                    self.at += character.len_utf8();
                }
                (Some(Hole::Statement), _) | (None, None) => {
                    if let Some(start) = start.take() {
                        self.collector.add(start..here, &decode_html_entities(&text), role);
                    }
                    text.clear();
                    if hole.is_none() {
                        return;
                    }
                }
            }
        }
    }

    /// Takes what stands between two holes or tags. An opener there is one of a hole that was not understood.
    fn offer(&mut self, span: Range<usize>, purpose: Option<&Purpose>) {
        if self.collector.slots.is_none() {
            return;
        }
        let written = &self.text[span.clone()];
        if ["{{", "{%", "<%", "<?"].iter().any(|opener| written.replace("<?xml", "").contains(opener)) {
            self.collector.slots = None;
        } else if let Some(purpose) = purpose {
            self.collector.add_slot(span, &decode_html_entities(written), Quoting::Markup, purpose.clone());
        }
    }

    /// Moves past a hole that starts here, and takes the strings in it.
    fn hole(&mut self, role: Role) -> Option<Hole> {
        let (length, kind) = self.measure_hole()?;
        // Only the brace of this one is passed, so its code will be read as text.
        if length == 1 {
            self.collector.slots = None;
        }
        if kind != Hole::Comment {
            quoted::read(self.collector, self.at..self.at + length, role);
        }
        self.at += length;
        Some(kind)
    }

    fn measure_hole(&self) -> Option<(usize, Hole)> {
        let rest = Some(self.rest()).filter(|rest| rest.starts_with(['<', '{', '@']))?;
        let near = &rest[..rest.floor_char_boundary(MAX_HOLE)];
        if rest.starts_with("<?php") {
            return Some((rest.find("?>").map_or(rest.len(), |end| end + 2), Hole::Statement));
        }
        if rest.starts_with('@') {
            return directive(near, &self.text[..self.at]).map(|length| (length, Hole::Statement));
        }
        if self.braces == Braces::Single && rest.starts_with('{') {
            let length = balanced(near, '{', '}').filter(|&length| !holds_tag(&near[..length]));
            let kind = if rest[1..].starts_with(['#', ':', '/']) { Hole::Statement } else { Hole::Value };
            // One that holds markup is entered, so that its text is read.
            return Some(length.map_or((1, Hole::Statement), |length| (length, kind)));
        }
        let mut known = [&MARKUP_COMMENT].into_iter().chain(HOLES);
        let &Delimiters { opener, closer, hole: kind, .. } = known.find(|it| rest.starts_with(it.opener))?;
        let Some(end) = if kind == Hole::Comment { rest } else { near }[opener.len()..].find(closer) else {
            return (kind == Hole::Comment).then_some((rest.len(), kind));
        };
        let code = rest[opener.len()..][..end].trim_start_matches(['-', '~', ' ']);
        let is_block = code.starts_with(['#', '/', '^'])
            || ["if ", "else", "end ", "range ", "with "].iter().any(|word| code.starts_with(word));
        Some((opener.len() + end + closer.len(), if kind == Hole::Value && is_block { Hole::Statement } else { kind }))
    }

    fn tag(&mut self) {
        self.at += usize::from(self.rest().starts_with('<'));
        let name = self.skip_while(|character| !character.is_whitespace() && !matches!(character, '>' | '<' | '{'));
        let (name, start) = match name.split_once('/').filter(|(own, _)| !own.is_empty()) {
            Some((own, _)) => (own, self.at - name.len() + own.len()),
            None => (name, self.at),
        };
        while !self.rest().is_empty() && !self.rest().starts_with('>') {
            self.attribute();
        }
        let attributes = &self.text[start..self.at];
        self.at = self.text.len().min(self.at + 1);
        if slot::holds_code(name) && attributes.ends_with('/') {
            // A browser reads on to an end tag.
            self.collector.slots = None;
        } else if slot::holds_code(name) || name == "i18n" && !attributes.ends_with('/') {
            let content = self.at..self.at + length_before_end_tag(self.rest(), name);
            self.at = content.end;
            let script = match () {
                () if attributes.contains("tsx") => Script::Tsx,
                () if attributes.contains("lang=") && attributes.contains("ts") => Script::Ts,
                () => Script::Jsx,
            };
            match &*name.to_ascii_lowercase() {
                "style" => {}
                "i18n" if attributes.contains("yaml") => data::read_yaml(self.collector, content),
                _ if name == "i18n" || attributes.contains("json") => data::read_json(self.collector, content),
                _ => script::read(self.collector, content, script.source_type()),
            }
        }
    }

    fn attribute(&mut self) {
        if !self.rest().starts_with('@') && self.hole(Role::Bound).is_some() {
            return;
        }
        let start = self.at;
        let name =
            self.skip_while(|character| !character.is_whitespace() && !matches!(character, '=' | '>' | '<' | '{'));
        if let Some(class) = name.strip_prefix("class:") {
            self.collector.add(start..self.at, class, Role::Key);
        }
        if !self.rest().starts_with('=') {
            self.at += if name.is_empty() { self.rest().chars().next().map_or(0, char::len_utf8) } else { 0 };
            return;
        }
        self.at += 1;
        let Some(quote) = self.rest().chars().next().filter(|quote| matches!(quote, '"' | '\'')) else {
            let ends = |rest: &str| rest.starts_with(|next: char| next.is_whitespace() || next == '>');
            return self.words(Role::Attribute, None, &ends);
        };
        self.at += 1;
        if [":", "@", "v-", "[", "(", "*", "x-"].iter().any(|mark| name.starts_with(mark)) {
            let start = self.at;
            self.skip_while(|character| character != quote);
            quoted::read(self.collector, start..self.at, Role::Bound);
        } else {
            self.words(Role::Attribute, Purpose::of_attribute(name), &|rest| rest.starts_with(quote));
        }
        self.at = self.text.len().min(self.at + 1);
    }
}

fn starts_tag(rest: &str) -> bool {
    rest.strip_prefix('<')
        .is_some_and(|name| name.starts_with(|next: char| next.is_alphabetic() || matches!(next, '/' | '!' | '>')))
}

fn length_before_end_tag(rest: &str, name: &str) -> usize {
    let ends_it = |at: &usize| {
        let (own, after) = rest[at + 2..].split_at_checked(name.len()).unwrap_or_default();
        own.eq_ignore_ascii_case(name) && after.starts_with(|next: char| next.is_whitespace() || next == '>')
    };
    rest.match_indices("</").map(|(at, _)| at).find(ends_it).unwrap_or(rest.len())
}

fn holds_tag(code: &str) -> bool {
    code.contains("</") || code.contains("/>")
}

/// The length of Blade's `@if (…)` or Angular's `@else`. An e-mail address has a letter before its `@`.
fn directive(rest: &str, before: &str) -> Option<usize> {
    let name = rest[1..].split(|character: char| !character.is_ascii_alphabetic()).next()?;
    let after = &rest[1 + name.len()..];
    let arguments = after.trim_start_matches(' ');
    let length = match balanced(arguments, '(', ')') {
        Some(length) => rest.len() - arguments.len() + length,
        None if name.starts_with("end") || matches!(name, "else" | "empty" | "csrf" | "auth" | "guest") => {
            1 + name.len()
        }
        None => return None,
    };
    (!name.is_empty() && !before.ends_with(char::is_alphanumeric)).then_some(length)
}

/// The length of the bracket that `code` starts with.
fn balanced(code: &str, open: char, close: char) -> Option<usize> {
    let mut depth = 0;
    let end = code.strip_prefix(open)?.find(|character| {
        depth += i32::from(character == open) - i32::from(character == close);
        depth < 0
    });
    end.map(|end| end + 2)
}
