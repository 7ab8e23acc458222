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
        self.skip_code(depth, |rest, _| rest.starts_with('}'))?;
        self.expect("}")
    }

    /// Moves to the next tag in an expression of Astro's, or else past the expression, and says which it was.
    /// `braces` counts those that are open in it.
    pub fn skip_to_markup(&mut self, braces: &mut usize) -> Result<bool, Skip> {
        loop {
            self.skip_code(0, |rest, after_value| match rest.as_bytes() {
                [b'{' | b'}', ..] => true,
                [b'<', next, ..] => !after_value && (next.is_ascii_alphabetic() || b">!".contains(next)),
                _ => false,
            })?;
            if self.eat("{") {
                *braces += 1;
            } else if !self.eat("}") {
                return Ok(true);
            } else if let Some(fewer) = braces.checked_sub(1) {
                *braces = fewer;
            } else {
                return Ok(false);
            }
        }
    }

    /// Moves past the `---` that ends the script of an Astro component.
    pub fn skip_to_fence(&mut self) -> Result<(), Skip> {
        self.skip_code(0, |rest, _| rest.starts_with("---"))?;
        self.expect("---")
    }

    /// Moves past the first `end` that is in no string and no parentheses, or to the end of the text.
    pub fn skip_outside_quotes(&mut self, end: &str) {
        let mut depth = 0_usize;
        while depth > 0 || !self.eat(end) {
            match self.next_char() {
                Ok('(') => depth += 1,
                Ok(')') => depth = depth.saturating_sub(1),
                Ok(quote @ ('"' | '\'' | '`')) => drop(self.skip_literal(quote, 0)),
                Ok(_) => {}
                Err(_) => break,
            }
        }
    }

    /// Moves through JavaScript until it `stops`, which is told what is left and whether a value came last.
    fn skip_code(&mut self, depth: usize, stops: impl Fn(&str, bool) -> bool) -> Result<(), Skip> {
        // After a value a slash divides; anywhere else it opens a regular expression.
        let mut after_value = false;
        loop {
            self.skip_spaces();
            if self.skip_comment()? {
                continue;
            }
            if stops(self.rest(), after_value) {
                return Ok(());
            }
            let word = self.until(|c| !(c.is_alphanumeric() || matches!(c, '_' | '$' | '#')));
            after_value = match word {
                "#if" | "#key" | "if" | "return" | "typeof" | "case" | "in" | "of" | "void" => false,
                "" => match self.next_char()? {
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
    pub fn skip_literal(&mut self, end: char, depth: usize) -> Result<(), Skip> {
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
