//! Moves through a component file. Whatever it cannot find is a syntax error.

use crate::core::base::Result;
use crate::core::source::skip::{MAX_DEPTH, Skip};

pub struct Scanner<'a> {
    text: &'a str,
    pub at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn eat(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected);
        self.at += if found { expected.len() } else { 0 };
        found
    }

    pub fn expect(&mut self, expected: &str) -> Result<(), Skip> {
        if self.eat(expected) { Ok(()) } else { Err(Skip::Syntax) }
    }

    pub fn next_char(&mut self) -> Result<char, Skip> {
        let c = self.rest().chars().next().ok_or(Skip::Syntax)?;
        self.at += c.len_utf8();
        Ok(c)
    }

    /// Takes the text up to the first character that stops it, or all that is left.
    pub fn until(&mut self, stops: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(stops).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// Takes the text up to `end`, and moves past that.
    pub fn through(&mut self, end: &str) -> Result<&'a str, Skip> {
        let (taken, _) = self.rest().split_once(end).ok_or(Skip::Syntax)?;
        self.at += taken.len() + end.len();
        Ok(taken)
    }

    pub fn skip_spaces(&mut self) {
        self.until(|c| !c.is_ascii_whitespace());
    }

    /// Takes the content of an element that holds no markup, and stops at its end tag.
    pub fn raw_text(&mut self, tag: &str) -> Result<&'a str, Skip> {
        let rest = self.rest();
        let is_end_tag = |at: &usize| {
            rest[at + 2..].strip_prefix(tag).is_some_and(|after| after.trim_ascii_start().starts_with('>'))
        };
        let length = rest.match_indices("</").map(|(at, _)| at).find(is_end_tag).ok_or(Skip::Syntax)?;
        self.at += length;
        Ok(&rest[..length])
    }

    /// Moves past the `}` that ends the JavaScript whose `{` was just taken.
    pub fn skip_expression(&mut self, depth: usize) -> Result<(), Skip> {
        if depth > MAX_DEPTH {
            return Err(Skip::TooDeep);
        }
        // After a value a slash divides; anywhere else it opens a regular expression.
        let mut after_value = false;
        loop {
            self.skip_spaces();
            if self.skip_comment()? {
                continue;
            }
            let word = self.until(|c| !(c.is_alphanumeric() || matches!(c, '_' | '$' | '#')));
            after_value = match word {
                "#if" | "#key" | "if" | "return" | "typeof" | "case" | "in" | "of" | "void" => false,
                "" => match self.next_char()? {
                    '}' => return Ok(()),
                    '{' => self.skip_expression(depth + 1).map(|()| true)?,
                    quote @ ('"' | '\'' | '`') => self.skip_literal(quote, depth).map(|()| true)?,
                    '/' if !after_value => self.skip_literal('/', depth).map(|()| true)?,
                    // `x!` and `x++` are still values.
                    '!' => after_value,
                    '+' if self.eat("+") => after_value,
                    '-' if self.eat("-") => after_value,
                    c => matches!(c, ')' | ']'),
                },
                _ => true,
            };
        }
    }

    pub fn skip_comment(&mut self) -> Result<bool, Skip> {
        let end = match () {
            () if self.eat("//") => "\n",
            () if self.eat("/*") => "*/",
            () => return Ok(false),
        };
        self.through(end).map(|_| true)
    }

    /// Moves past the rest of a string, a template, a regular expression or a character class in one.
    fn skip_literal(&mut self, end: char, depth: usize) -> Result<(), Skip> {
        loop {
            match self.next_char()? {
                c if c == end => return Ok(()),
                '\\' => drop(self.next_char()?),
                '$' if end == '`' && self.eat("{") => self.skip_expression(depth + 1)?,
                '[' if end == '/' => self.skip_literal(']', depth)?,
                _ => {}
            }
        }
    }
}
