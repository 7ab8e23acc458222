//! Splits CSS, Sass and Less into statements and blocks, and leaves what they say unread.
//!
//! Style text also stands in server templates and in template literals, with holes that no grammar allows, and a
//! browser reads on after an error. A full parser would give up on such a file.

use std::ops::Range;

use super::lines::Lines;
use super::text::HOLE;
use crate::core::base::text::{BOM, collapsed};

const MAX_NESTING: usize = 64;
const MAX_WRITTEN_CHARS: usize = 240;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Css,
    Scss,
    /// Sass without braces.
    Indented,
    Less,
}

impl Syntax {
    /// By a file's extension, or a block's `lang`.
    pub fn called(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "css" | "pcss" | "postcss" => Some(Self::Css),
            "scss" => Some(Self::Scss),
            "sass" => Some(Self::Indented),
            "less" => Some(Self::Less),
            _ => None,
        }
    }
}

/// A declaration, a rule or an at-rule.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// All of it up to its block or its end, on one line and without comments.
    pub head: Box<str>,
    /// What its author wrote, where that is not the head.
    pub written: Option<Box<str>>,
    pub line: u32,
    pub children: Option<Vec<Node>>,
}

impl Node {
    /// Opens a block that applies only under a condition which a build or a script decides.
    pub const CONDITION: &str = "?";
    /// Opens a block that something unseen may put under any query.
    pub const WRAPPER: &str = "!";

    pub fn block(head: &str, children: Vec<Self>) -> Self {
        Self { head: head.into(), children: Some(children), ..Self::default() }
    }

    pub fn as_written(&self) -> String {
        let text = self.written.as_deref().unwrap_or(&self.head);
        match text.char_indices().nth(MAX_WRITTEN_CHARS) {
            Some((cut, _)) => format!("{}…", &text[..cut]),
            None => text.to_owned(),
        }
    }
}

/// `code` stands at `offset` of the file, and differs from it at most by holes and blanks. Too deep a sheet gives nothing.
pub fn parse(file: &Lines<'_>, offset: usize, code: &[u8], syntax: Syntax) -> Vec<Node> {
    let unmarked = code.strip_prefix(BOM.as_bytes()).unwrap_or(code);
    let offset = offset + code.len() - unmarked.len();
    let code = without_comments(unmarked, syntax);
    let mut tree = Builder { file, offset, code: &code, open: Vec::new(), siblings: Vec::new() };
    let outcome = if syntax == Syntax::Indented { read_indented(&mut tree) } else { read_braces(&mut tree) };
    while !tree.open.is_empty() {
        tree.close();
    }
    outcome.map(|()| tree.siblings).unwrap_or_default()
}

struct Builder<'a> {
    file: &'a Lines<'a>,
    offset: usize,
    code: &'a [u8],
    /// Each open block, with the siblings before it.
    open: Vec<(Node, Vec<Node>)>,
    siblings: Vec<Node>,
}

impl Builder<'_> {
    fn node(&self, range: Range<usize>) -> Node {
        let raw = &self.code[range.clone()];
        let start = self.offset + range.end - raw.trim_ascii_start().len();
        let raw = raw.trim_ascii();
        let mut bytes = raw.to_vec();
        bytes.dedup_by(|a, b| a == b && *a == HOLE as u8);
        let original = self.file.text.get(start..start + raw.len()).filter(|_| raw.contains(&(HOLE as u8)));
        Node {
            head: collapsed(&String::from_utf8_lossy(&bytes)).into(),
            written: original.map(|text| collapsed(text).into()),
            line: self.file.line(start),
            children: None,
        }
    }

    fn statement(&mut self, range: Range<usize>) {
        if !self.code[range.clone()].trim_ascii().is_empty() {
            self.siblings.push(self.node(range));
        }
    }

    fn begin(&mut self, range: Range<usize>) -> Option<()> {
        self.open.push((self.node(range), std::mem::take(&mut self.siblings)));
        (self.open.len() <= MAX_NESTING).then_some(())
    }

    fn close(&mut self) {
        if let Some((node, before)) = self.open.pop() {
            let children = std::mem::replace(&mut self.siblings, before);
            self.siblings.push(Node { children: Some(children), ..node });
        }
    }
}

fn read_braces(tree: &mut Builder<'_>) -> Option<()> {
    let code = tree.code;
    // Braces inside brackets and those of an interpolation open no block.
    let (mut start, mut at, mut brackets, mut inner_braces) = (0, 0, 0_usize, 0_usize);
    while at < code.len() {
        let mut ends_statement = false;
        match code[at] {
            b'\\' => at += 1,
            b'"' | b'\'' => at = string_end(code, at),
            b'(' => brackets += 1,
            b')' => brackets = brackets.saturating_sub(1),
            b'{' if brackets + inner_braces > 0 || matches!(code[..at].last(), Some(b'#' | b'@')) => inner_braces += 1,
            b'}' if inner_braces > 0 => inner_braces -= 1,
            b'{' => {
                tree.begin(start..at)?;
                ends_statement = true;
            }
            b'}' => {
                tree.statement(start..at);
                tree.close();
                (brackets, ends_statement) = (0, true);
            }
            b';' if brackets + inner_braces == 0 => {
                tree.statement(start..at);
                ends_statement = true;
            }
            _ => {}
        }
        at += 1;
        if ends_statement {
            start = at;
        }
    }
    tree.statement(start..code.len());
    Some(())
}

fn read_indented(tree: &mut Builder<'_>) -> Option<()> {
    let code = tree.code;
    let mut statements: Vec<(usize, Range<usize>)> = Vec::new();
    let (mut at, mut brackets, mut continues) = (0, 0_isize, false);
    for line in code.split_inclusive(|&byte| byte == b'\n') {
        let range = at..at + line.len();
        at = range.end;
        let Some(&last) = line.trim_ascii().last() else { continue };
        match statements.last_mut().filter(|_| continues) {
            Some((_, earlier)) => earlier.end = range.end,
            None => statements.push((indentation(line), range)),
        }
        brackets += line.iter().map(|&byte| isize::from(byte == b'(') - isize::from(byte == b')')).sum::<isize>();
        continues = last == b',' || brackets > 0;
    }

    let mut levels = Vec::new();
    for (index, (level, range)) in statements.iter().enumerate() {
        while levels.pop_if(|open| *open >= *level).is_some() {
            tree.close();
        }
        if statements.get(index + 1).is_some_and(|(next, _)| next > level) {
            levels.push(*level);
            tree.begin(range.clone())?;
        } else {
            tree.statement(range.clone());
        }
    }
    Some(())
}

fn indentation(line: &[u8]) -> usize {
    line.len() - line.trim_ascii_start().len()
}

/// The offset of the closing quote. A string that is left open ends with its line.
fn string_end(code: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while at < code.len() && code[at] != code[start] && code[at] != b'\n' {
        at += if code[at] == b'\\' { 2 } else { 1 };
    }
    at
}

/// With blanks in their place, so that offsets stay.
fn without_comments(code: &[u8], syntax: Syntax) -> Vec<u8> {
    let mut plain = code.to_vec();
    let end_of = |from: usize, mark: &[u8]| {
        let found = code[from..].windows(mark.len()).position(|window| window == mark);
        found.map_or(code.len(), |length| from + length + mark.len())
    };
    let mut at = 0;
    while at < code.len() {
        let comment_end = match &code[at..] {
            [b'/', b'*' | b'/', ..] if syntax == Syntax::Indented => Some(indented_comment_end(code, at)),
            [b'/', b'*', ..] => Some(end_of(at + 2, b"*/")),
            [b'/', b'/', ..] if syntax != Syntax::Css => Some(end_of(at, b"\n")),
            _ => None,
        };
        at = match (comment_end, &code[at..]) {
            (Some(end), _) => {
                plain[at..end].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
                end
            }
            (_, [b'\\', ..]) => at + 2,
            (_, [b'"' | b'\'', ..]) => string_end(code, at) + 1,
            (_, [b'u', b'r', b'l', b'(', first, ..]) if !matches!(first, b'"' | b'\'' | b' ') => end_of(at, b")"),
            _ => at + 1,
        };
    }
    plain
}

/// One that begins a line takes in all that is indented below it.
fn indented_comment_end(code: &[u8], start: usize) -> usize {
    let blanks = code[..start].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let begins_line = matches!(code[..start - blanks].last(), None | Some(b'\n'));
    let mut lines = code[start..].split_inclusive(|&byte| byte == b'\n');
    let first = lines.next().unwrap_or_default();
    let below = lines.take_while(|line| begins_line && indentation(line) > blanks);
    start + first.len() + below.map(<[u8]>::len).sum::<usize>()
}
