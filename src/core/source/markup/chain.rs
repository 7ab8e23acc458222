//! How many operators and brackets of a script hang together. Each can cost the parser or a visitor a level of stack,
//! whatever its kind and however the lines are broken.

/// Words that take an operand or a body.
const PREFIXES: &str = "async await case class default delete do for if infer keyof new readonly return switch throw \
                        typeof unique void with yield";
/// Words that go on with what is before them.
const INFIXES: &str = "as else extends in instanceof is of satisfies while";

#[derive(Clone, Copy, PartialEq)]
enum Enclosure {
    Bracket,
    /// As in `if (a)`, after which a statement is due.
    Head,
    Tag,
    Template,
}

struct Level {
    kind: Enclosure,
    /// The length of the chain at its opener, which is where each statement starts.
    base: usize,
    /// Each `<` of the statement so far. Type arguments stay open past a comma.
    angles: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Last {
    Operand,
    Operator,
    Equals,
    Keyword,
    Semicolon,
}

struct Scan<'a> {
    rest: &'a [u8],
    level: Level,
    outer: Vec<Level>,
    length: usize,
    last: Last,
    is_on_new_line: bool,
}

pub fn is_longer_than(script: &[u8], limit: usize) -> bool {
    let level = Level { kind: Enclosure::Bracket, base: 0, angles: 0 };
    let mut scan =
        Scan { rest: script, level, outer: Vec::new(), length: 0, last: Last::Operator, is_on_new_line: true };
    while !scan.rest.is_empty() && scan.length <= limit {
        if scan.level.kind == Enclosure::Template { scan.read_template() } else { scan.read_code() }
    }
    scan.length > limit
}

impl Scan<'_> {
    fn read_code(&mut self) {
        // Between tags, quotes and slashes are text.
        let is_code = self.level.kind != Enclosure::Tag;
        match *self.rest {
            [b'\n' | b'\r', ..] => {
                self.is_on_new_line = true;
                self.skip(1);
            }
            [b' ' | b'\t', ..] => self.skip(1),
            [b'/', b'/', ..] if is_code => {
                self.skip(self.rest.iter().take_while(|byte| !b"\r\n".contains(byte)).count())
            }
            [b'/', b'*', ref text @ ..] if is_code => {
                self.skip(text.array_windows().position(|end| end == b"*/").map_or(usize::MAX, |at| at + 4));
            }
            _ => {
                self.last = self.read_token(is_code);
                self.is_on_new_line = false;
            }
        }
    }

    fn read_token(&mut self, is_code: bool) -> Last {
        let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$".contains(byte) || !byte.is_ascii();
        let word = &self.rest[..self.rest.iter().take_while(is_in_word).count()];
        let is_among = |words: &str| words.split(' ').any(|known| known.as_bytes() == word);
        let follows_line = self.last == Last::Operand && self.is_on_new_line && !word.is_empty();
        if (self.last == Last::Semicolon || follows_line) && !is_among(INFIXES) {
            (self.length, self.level.angles) = (self.level.base, 0);
        }
        let wants_operand = self.last != Last::Operand;
        let (size, last) = match *self.rest {
            _ if is_among(PREFIXES) || is_among(INFIXES) => (word.len(), self.link(Last::Keyword)),
            _ if !word.is_empty() => (word.len(), Last::Operand),
            [b'"' | b'\'', ..] if is_code || self.last == Last::Equals => literal(self.rest),
            [b'/', ..] if is_code && wants_operand => literal(self.rest),
            [b'`', ..] if is_code => (1, self.open(Enclosure::Template)),
            [b'(', ..] if self.last == Last::Keyword => (1, self.open(Enclosure::Head)),
            [b'(' | b'[' | b'{', ..] => (1, self.open(Enclosure::Bracket)),
            [b')' | b']', ..] if !is_code => (1, Last::Operand),
            [b')' | b']' | b'}', ..] => {
                // Such as `<T>` before an arrow function, which is never closed.
                while self.level.kind == Enclosure::Tag {
                    self.close();
                }
                (1, self.close())
            }
            [b'<', b'/', ..] | [b'/', b'>', ..] if !is_code => (2, self.close()),
            [b'<', next, ..] if (wants_operand || !is_code) && (next == b'>' || next.is_ascii_alphabetic()) => {
                (1, self.open(Enclosure::Tag))
            }
            [b'<', ..] => {
                self.level.angles += 1;
                (1, self.link(Last::Operator))
            }
            [b',', ..] => {
                self.length = self.level.base + self.level.angles;
                (1, Last::Operator)
            }
            [b'=', ..] => (1, self.link(Last::Equals)),
            [b';', ..] => (1, Last::Semicolon),
            _ => (1, self.link(Last::Operator)),
        };
        self.skip(size);
        last
    }

    fn read_template(&mut self) {
        let (size, last) = match *self.rest {
            [b'`', ..] => (1, self.close()),
            [b'$', b'{', ..] => (2, self.open(Enclosure::Bracket)),
            [b'\\', ..] => (2, self.last),
            _ => (1, self.last),
        };
        self.last = last;
        self.skip(size);
    }

    fn link(&mut self, last: Last) -> Last {
        self.length += 1;
        last
    }

    fn open(&mut self, kind: Enclosure) -> Last {
        self.length += 1;
        self.outer.push(std::mem::replace(&mut self.level, Level { kind, base: self.length, angles: 0 }));
        Last::Operator
    }

    fn close(&mut self) -> Last {
        let Some(outer) = self.outer.pop() else { return Last::Operand };
        let closed = std::mem::replace(&mut self.level, outer);
        // What a tag or a template holds stands side by side.
        let is_list = matches!(self.level.kind, Enclosure::Tag | Enclosure::Template);
        self.length = if is_list && closed.kind != Enclosure::Head { self.level.base } else { closed.base };
        if closed.kind == Enclosure::Head { Last::Operator } else { Last::Operand }
    }

    fn skip(&mut self, size: usize) {
        self.rest = self.rest.get(size..).unwrap_or_default();
    }
}

/// The size of the string or regular expression that starts the text. It ends with its line at the latest.
fn literal(text: &[u8]) -> (usize, Last) {
    let (quote, mut at, mut is_in_class) = (text[0], 1, false);
    while let Some(&byte) = text.get(at) {
        match byte {
            b'\n' | b'\r' => break,
            b'\\' => at += 1,
            b'[' | b']' if quote == b'/' => is_in_class = byte == b'[',
            _ if byte == quote && !is_in_class => return (at + 1, Last::Operand),
            _ => {}
        }
        at += 1;
    }
    (at, Last::Operand)
}
