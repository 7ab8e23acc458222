//! A start tag with its attributes.

use std::ops::Range;

use super::scanner::Scanner;
use crate::core::base::Result;
use crate::core::source::dialect::Framework;
use crate::core::source::markup::element::USE_STAMP_ATTRIBUTE;
use crate::core::source::skip::Skip;

pub struct Tag<'a> {
    pub name: &'a str,
    pub span: Range<usize>,
    /// Names with the parts of their values that are plain text.
    pub attributes: Vec<(&'a str, String)>,
    pub closes_itself: bool,
}

impl<'a> Tag<'a> {
    /// Reads the tag at which the scanner stands.
    pub fn read(scanner: &mut Scanner<'a>, framework: Framework) -> Result<Self, Skip> {
        let start = scanner.at;
        scanner.expect("<")?;
        let name = scanner.until(ends_name);
        let mut attributes = Vec::new();
        let closes_itself = loop {
            scanner.skip_spaces();
            if scanner.eat(">") {
                break false;
            } else if scanner.eat("/>") {
                break true;
            } else if framework == Framework::Vue {
                attributes.push(attribute(scanner, framework)?);
            } else if scanner.eat("{") {
                scanner.skip_expression(0)?;
            } else if !scanner.skip_comment()? {
                attributes.push(attribute(scanner, framework)?);
            }
        };
        Ok(Self { name, span: start..scanner.at, attributes, closes_itself })
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| *own == name).map(|(_, value)| value.as_str())
    }

    /// Where a stamp changes nothing. A build gives a tag with a `ref` a key of its own, and the first key wins.
    pub fn room_for_use_stamp(&self) -> Option<usize> {
        let has = |name| self.attribute(name).is_some();
        if has(USE_STAMP_ATTRIBUTE) || has("ref") && has("v-bind") {
            return None;
        }
        let after_attributes = self.span.end - if self.closes_itself { "/>".len() } else { ">".len() };
        Some(if has("ref") { after_attributes } else { self.span.start + 1 + self.name.len() })
    }
}

/// The attributes of a start tag in HTML or in a Vue template.
pub fn attributes_of(start_tag: &str) -> Vec<(String, String)> {
    let tag = Tag::read(&mut Scanner::new(start_tag), Framework::Vue);
    let attributes = tag.map(|tag| tag.attributes).unwrap_or_default();
    attributes.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

pub fn ends_name(c: char) -> bool {
    c.is_ascii_whitespace() || matches!(c, '/' | '>')
}

fn attribute<'a>(scanner: &mut Scanner<'a>, framework: Framework) -> Result<(&'a str, String), Skip> {
    let name = scanner.until(|c| c == '=' || c == '<' || ends_name(c));
    // Both frameworks let a stray slash pass in the name of a slot or a class.
    if name.is_empty() && !scanner.eat("/") {
        return Err(Skip::Syntax);
    }
    scanner.skip_spaces();
    Ok((name, if scanner.eat("=") { value(scanner, framework)? } else { String::new() }))
}

fn value(scanner: &mut Scanner<'_>, framework: Framework) -> Result<String, Skip> {
    scanner.skip_spaces();
    if framework == Framework::Astro && scanner.eat("`") {
        return scanner.skip_literal('`', 0).map(|()| String::new());
    }
    let quote = ["\"", "'"].into_iter().find(|quote| scanner.eat(quote));
    // Astro's quotes hold only text.
    let has_code = framework == Framework::Svelte || framework == Framework::Astro && quote.is_none();
    let mut value = String::new();
    loop {
        let ended = match quote {
            Some(quote) => scanner.eat(quote),
            None => {
                let rest = scanner.rest();
                rest.starts_with(|c: char| c == '>' || c.is_ascii_whitespace()) || has_code && rest.starts_with("/>")
            }
        };
        if ended {
            return Ok(value);
        }
        match scanner.next_char()? {
            '{' if has_code => scanner.skip_expression(0).map(|()| value.push(' '))?,
            c => value.push(c),
        }
    }
}
