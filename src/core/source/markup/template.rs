//! Vue, Svelte and Astro components.
//!
//! They look like HTML, but an HTML tokenizer misreads `{{ a<b }}`, `title={a > b}` and `<Title />`, and the
//! tree-sitter grammars report valid syntax as errors. The framework tests hold this parser to the frameworks' own.

use oxc_span::SourceType;

use super::element::Kind;
use super::jsx::{self, Script};
use super::outline::{Outline, StartTag};
use super::scan::{Scanner, Tag, ends_name};
use super::tags;
use crate::core::base::Result;
use crate::core::base::text::BOM;
use crate::core::source::dialect::Framework;
use crate::core::source::skip::{MAX_DEPTH, Skip};

enum Open<'a> {
    /// `verbatim` is Vue's `v-pre`, inside which braces are text.
    Element { name: &'a str, verbatim: bool },
    /// Svelte's `{#if}` and its like, or an expression in Astro.
    Block,
    /// Astro's `<>`.
    Fragment,
}

struct Reader<'a, 'text> {
    scanner: Scanner<'a>,
    framework: Framework,
    component: &'a str,
    outline: &'a mut Outline<'text>,
    open: Vec<Open<'a>>,
}

pub fn read(text: &str, framework: Framework, component: &str, outline: &mut Outline<'_>) -> Result<(), Skip> {
    outline.component = Some(component.into());
    let mut reader = Reader { scanner: Scanner::new(text), framework, component, outline, open: Vec::new() };
    if framework == Framework::Astro {
        reader.skip_front_matter()?;
    }
    while !reader.scanner.rest().is_empty() {
        reader.step()?;
    }
    if reader.open.is_empty() || framework == Framework::Astro { Ok(()) } else { Err(Skip::Syntax) }
}

impl<'a> Reader<'a, '_> {
    fn step(&mut self) -> Result<(), Skip> {
        self.outline.text(self.scanner.until(|c| c == '<' || c == '{'));
        let rest = self.scanner.rest();
        if rest.starts_with('{') {
            self.braces()
        } else if self.scanner.eat("<!--") {
            self.scanner.through("-->").map(drop)
        } else if self.scanner.eat("<!") || self.scanner.eat("<?") {
            self.scanner.through(">").map(drop)
        } else if self.framework == Framework::Astro && self.open.len() < MAX_DEPTH && self.scanner.eat("<>") {
            self.open.push(Open::Fragment);
            Ok(())
        } else if rest.starts_with("</") {
            self.end_tag()
        } else if rest.strip_prefix('<').is_some_and(|name| name.starts_with(char::is_alphabetic)) {
            self.start_tag()
        } else {
            self.scanner.eat("<");
            Ok(())
        }
    }

    fn braces(&mut self) -> Result<(), Skip> {
        self.scanner.expect("{")?;
        if self.framework == Framework::Astro {
            let is_verbatim = self.outline.open_tags().any(|open| open == "math");
            return if is_verbatim { Ok(()) } else { self.expression() };
        }
        if self.framework == Framework::Vue {
            let interpolates = matches!(self.open.last(), Some(Open::Element { verbatim: false, .. }));
            return if interpolates && self.scanner.eat("{") { self.scanner.through("}}").map(drop) } else { Ok(()) };
        }
        self.scanner.skip_spaces();
        match self.scanner.rest().as_bytes() {
            [b'#', ..] if self.open.len() >= MAX_DEPTH => return Err(Skip::TooDeep),
            [b'#', ..] => self.open.push(Open::Block),
            [b'/', b'a'..=b'z', ..] => {
                let Some(Open::Block) = self.open.pop() else { return Err(Skip::Syntax) };
                self.scanner.expect("/")?;
            }
            _ => {}
        }
        self.scanner.skip_expression(0)
    }

    fn start_tag(&mut self) -> Result<(), Skip> {
        let tag = Tag::read(&mut self.scanner, self.framework)?;
        let Tag { name, ref span, .. } = tag;
        let is_vue = self.framework == Framework::Vue;
        let is_markup = name == "template" && matches!(tag.attribute("lang"), None | Some("" | "html"));
        let is_astro = self.framework == Framework::Astro;
        if self.open.is_empty() && !is_astro && (name == "script" || is_vue && !is_markup) {
            return self.top_level_block(&tag);
        }
        if !is_vue && self.innermost().is_some_and(|open| tags::ends_implicitly(open, name)) {
            self.close(span.start..span.start);
        }

        let name_end = span.start + 1 + name.len();
        let kind = self.kind_of(name);
        let number = self.outline.open(StartTag { name, kind, span: span.clone(), name_end })?;
        if let Some(at) = tag.room_for_use_stamp().filter(|_| is_vue && kind == Kind::Usage) {
            self.outline.stamp_use(number, at);
        }
        tag.attributes.iter().for_each(|(name, value)| self.outline.attribute(name, value));
        let inherited = matches!(self.open.last(), Some(Open::Element { verbatim: true, .. }));
        self.open.push(Open::Element { name, verbatim: inherited || tag.attribute("v-pre").is_some() });

        if tag.closes_itself || tags::is_void(name) {
            self.close(span.end..span.end);
        } else if matches!(name, "script" | "style" | "textarea" | "title")
            || name == "template" && !is_vue && !is_markup
            || is_astro && tag.attribute("is:raw").is_some()
        {
            self.scanner.raw_text(name)?;
        }
        Ok(())
    }

    fn end_tag(&mut self) -> Result<(), Skip> {
        let start = self.scanner.at;
        self.scanner.expect("</")?;
        let name = self.scanner.until(ends_name);
        self.scanner.through(">")?;
        match self.framework {
            Framework::Astro if name.is_empty() => return self.end_fragment(start),
            Framework::Astro if self.is_stray(name) => return Ok(()),
            _ => {}
        }
        while !self.innermost().ok_or(Skip::Syntax)?.eq_ignore_ascii_case(name) {
            // Svelte ends an element with its parent; Vue refuses.
            if self.framework == Framework::Vue {
                return Err(Skip::Syntax);
            }
            self.close(start..start);
        }
        self.close(start..self.scanner.at);
        Ok(())
    }

    /// A script, or a Vue block that is not the template. A script is parsed for its errors and its JSX.
    fn top_level_block(&mut self, tag: &Tag<'_>) -> Result<(), Skip> {
        if tag.closes_itself {
            return Ok(());
        }
        let text = self.scanner.raw_text(tag.name)?;
        self.scanner.through(">")?;
        let dialect = match (tag.name, tag.attribute("lang")) {
            ("script", Some("ts" | "typescript")) => SourceType::ts().with_module(true),
            ("script", Some("tsx")) => SourceType::tsx().with_module(true),
            ("script", None | Some("js" | "jsx")) if tag.attribute("type").is_none() => SourceType::jsx(),
            _ => return Ok(()),
        };
        jsx::read(&Script { text, offset: tag.span.end, dialect }, self.component, self.outline)
    }

    fn kind_of(&self, name: &str) -> Kind {
        match (self.framework, name) {
            _ if tags::is_dom(name) => Kind::Dom,
            (_, "slot") | (Framework::Astro, "Fragment") => Kind::Other,
            // Vue takes every unknown tag for a component.
            (Framework::Vue, _) | (Framework::Svelte, "svelte:component" | "svelte:self") => Kind::Usage,
            _ if name.starts_with(char::is_uppercase) || name.contains('.') => Kind::Usage,
            _ if name == "svelte:element" || name.contains('-') => Kind::Dom,
            _ => Kind::Other,
        }
    }

    fn innermost(&self) -> Option<&'a str> {
        match self.open.last()? {
            Open::Element { name, .. } => Some(name),
            Open::Block | Open::Fragment => None,
        }
    }

    fn close(&mut self, end_tag: std::ops::Range<usize>) {
        self.open.pop();
        self.outline.close(end_tag);
    }
}

/// What Astro adds: front matter, and expressions that hold markup again.
impl Reader<'_, '_> {
    /// Comments may stand before it, and a string in it may hold a fence.
    fn skip_front_matter(&mut self) -> Result<(), Skip> {
        self.scanner.eat(BOM);
        self.scanner.skip_spaces();
        while self.scanner.eat("<!--") {
            self.scanner.through("-->")?;
            self.scanner.skip_spaces();
        }
        if self.scanner.eat("---") { self.scanner.skip_to_fence() } else { Ok(()) }
    }

    /// Reads on from a `{` that was just taken, through its `}`.
    fn expression(&mut self) -> Result<(), Skip> {
        if self.open.len() >= MAX_DEPTH {
            return Err(Skip::TooDeep);
        }
        self.open.push(Open::Block);
        let (level, mut braces) = (self.open.len(), 0);
        while self.scanner.skip_to_markup(&mut braces)? {
            self.step()?;
            while self.open.len() > level {
                if self.scanner.rest().is_empty() {
                    return Err(Skip::Syntax);
                }
                self.step()?;
            }
        }
        self.open.pop();
        Ok(())
    }

    /// Astro passes over an end tag that closes nothing.
    fn is_stray(&self, end_tag: &str) -> bool {
        let mut names = self.open.iter().rev().map_while(|open| match open {
            Open::Element { name, .. } => Some(name),
            Open::Block | Open::Fragment => None,
        });
        tags::is_void(end_tag) || !names.any(|name| name.eq_ignore_ascii_case(end_tag))
    }

    fn end_fragment(&mut self, at: usize) -> Result<(), Skip> {
        while self.innermost().is_some() {
            self.close(at..at);
        }
        self.open.pop_if(|open| matches!(open, Open::Fragment)).map(drop).ok_or(Skip::Syntax)
    }
}
