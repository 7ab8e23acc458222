//! A start tag with its attributes.

use std::ops::Range;

use super::scanner::Scanner;
use crate::core::base::Result;
use crate::core::source::skip::Skip;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framework {
    Vue,
    Svelte,
}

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
    let quote = ["\"", "'"].into_iter().find(|quote| scanner.eat(quote));
    let is_svelte = framework == Framework::Svelte;
    let mut value = String::new();
    loop {
        let ended = match quote {
            Some(quote) => scanner.eat(quote),
            None => {
                let rest = scanner.rest();
                rest.starts_with(|c: char| c == '>' || c.is_ascii_whitespace()) || is_svelte && rest.starts_with("/>")
            }
        };
        if ended {
            return Ok(value);
        }
        match scanner.next_char()? {
            '{' if is_svelte => scanner.skip_expression(0).map(|()| value.push(' '))?,
            c => value.push(c),
        }
    }
}
