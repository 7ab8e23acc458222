//! The tags and texts of HTML that is part of a file in another language. What is no whole tag counts as text.

use std::ops::Range;

use super::scanner::Scanner;
use super::tag::{self, Tag};
use crate::core::base::Result;
use crate::core::source::dialect::Framework;
use crate::core::source::markup::element::Kind;
use crate::core::source::markup::outline::{Outline, StartTag};
use crate::core::source::markup::tags;
use crate::core::source::skip::Skip;

pub enum Piece<'a> {
    Text(&'a str),
    Start(Tag<'a>),
    End(&'a str, Range<usize>),
    Comment,
}

pub struct Pieces<'a> {
    pub scanner: Scanner<'a>,
}

impl<'a> Pieces<'a> {
    /// From this byte of the text to its end.
    pub fn of(text: &'a str, start: usize) -> Self {
        let mut scanner = Scanner::new(text);
        scanner.at = start;
        Self { scanner }
    }

    fn markup(&mut self) -> Result<Piece<'a>, Skip> {
        let (start, scanner) = (self.at(), &mut self.scanner);
        if scanner.eat("<!--") {
            return scanner.through("-->").map(|_| Piece::Comment);
        }
        if scanner.eat("</") {
            let name = scanner.until(tag::ends_name);
            return scanner.through(">").map(|_| Piece::End(name, start..scanner.at));
        }
        let tag = Tag::read(scanner, Framework::Vue)?;
        if matches!(tag.name, "script" | "style" | "textarea" | "title") && !tag.closes_itself {
            scanner.raw_text(tag.name)?;
        }
        Ok(Piece::Start(tag))
    }

    pub fn at(&self) -> usize {
        self.scanner.at
    }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Piece<'a>;

    /// A text also ends before a brace or an `@`, where the other language may go on.
    fn next(&mut self) -> Option<Piece<'a>> {
        let (rest, start) = (self.scanner.rest(), self.at());
        if let [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/', ..] | [b'<', b'!', b'-', b'-', ..] = rest.as_bytes() {
            // Trying again at each later `<` would take quadratic time.
            return Some(self.markup().unwrap_or_else(|_| {
                self.scanner.at = start + rest.len();
                Piece::Text(rest)
            }));
        }
        self.scanner.next_char().ok()?;
        self.scanner.until(|c| matches!(c, '<' | '{' | '}' | '@'));
        Some(Piece::Text(&rest[..self.at() - start]))
    }
}

/// Gives pieces to an outline, and closes only what it opened.
pub struct Nest {
    /// Where the pieces' text begins in the outline's.
    offset: usize,
    takes_stamps: bool,
    open: Vec<(String, usize)>,
}

impl Nest {
    pub fn at(offset: usize) -> Self {
        Self { offset, takes_stamps: true, open: Vec::new() }
    }

    /// For a string that a stamp's quotes could end.
    pub fn unstamped(offset: usize) -> Self {
        Self { takes_stamps: false, ..Self::at(offset) }
    }

    pub fn add(&mut self, piece: &Piece<'_>, outline: &mut Outline<'_>) -> Result<(), Skip> {
        // A paragraph of Markdown ends the tags that were left open in it.
        while self.open.pop_if(|(_, number)| !outline.is_open(*number)).is_some() {}
        match piece {
            Piece::Text(text) => outline.text(text),
            Piece::Start(tag) => self.start(tag, outline)?,
            Piece::End(name, span) => self.end(name, self.offset + span.start..self.offset + span.end, outline),
            Piece::Comment => {}
        }
        Ok(())
    }

    /// `at` counts in the outline's text.
    pub fn finish(self, at: usize, outline: &mut Outline<'_>) {
        self.open.iter().for_each(|(_, number)| outline.close_through(*number, at..at));
    }

    fn start(&mut self, tag: &Tag<'_>, outline: &mut Outline<'_>) -> Result<(), Skip> {
        let (name, span) = (tag.name, self.offset + tag.span.start..self.offset + tag.span.end);
        while let Some((_, number)) = self.open.pop_if(|(open, _)| tags::ends_implicitly(open, name)) {
            outline.close_through(number, span.start..span.start);
        }
        let is_custom = name.contains('-') && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        let kind = match name {
            _ if tags::is_dom(name) || is_custom => Kind::Dom,
            _ if name.starts_with(char::is_uppercase) => Kind::Usage,
            _ => Kind::Other,
        };
        let name_end = span.start + 1 + name.len();
        let number = outline.open(StartTag { name, kind, span: span.clone(), name_end })?;
        if !self.takes_stamps {
            outline.withhold_stamp(number);
        }
        tag.attributes.iter().for_each(|(name, value)| outline.attribute(name, &value.replace('\0', "")));
        if tag.closes_itself || tags::is_void(name) {
            outline.close(span.end..span.end);
        } else {
            self.open.push((name.to_owned(), number));
        }
        Ok(())
    }

    fn end(&mut self, name: &str, span: Range<usize>, outline: &mut Outline<'_>) {
        if let Some(depth) = self.open.iter().rposition(|(open, _)| open.eq_ignore_ascii_case(name)) {
            outline.close_through(self.open[depth].1, span);
            self.open.truncate(depth);
        }
    }
}
