//! The elements that Markdown and MDX draw. The marks that open one, such as `##`, stand for its start tag.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::element::Kind;
use super::outline::{Outline, StartTag};
use super::scan::{Nest, Pieces};
use crate::core::base::Result;
use crate::core::base::text::{BOM, front_matter};
use crate::core::source::skip::Skip;

/// Most Markdown is about a project, and must not be taken for one of its pages.
pub fn is_page(file: &str) -> bool {
    let file = file.to_ascii_lowercase();
    let is_in_source = || file.split('/').any(|folder| folder == "src") && !file.ends_with("/readme.md");
    file.ends_with(".mdx") || file.ends_with(".md") && is_in_source()
}

pub fn read(file: &str, outline: &mut Outline<'_>) -> Result<(), Skip> {
    let after_bom = file.len() - file.trim_start_matches(BOM).len();
    let offset = front_matter(file).map_or(after_bom, |(_, end)| end);
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS | Options::ENABLE_FOOTNOTES;
    // HTML may open in one block and close in another.
    let mut html = Nest::unstamped(0);
    let mut opener = Opener { file, free: 0 };
    let mut open: Vec<Option<(&str, usize)>> = Vec::new();
    for (event, span) in Parser::new_ext(&file[offset..], options).into_offset_iter() {
        let span = offset + span.start..offset + span.end;
        let end = span.start + file[span.clone()].trim_end().len();
        if let Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) = event {
            Pieces::of(&file[..span.end], span.start).try_for_each(|piece| html.add(&piece, outline))?;
        }
        match event {
            Event::Start(tag) => {
                let is_in_head = open.iter().flatten().any(|(name, _)| *name == "thead");
                let name = name_of(&tag, is_in_head).filter(|_| !is_module_code(&tag, &file[span.clone()]));
                let number = name.map(|name| opener.open(name, span, outline)).transpose()?;
                open.push(name.zip(number.flatten()));
            }
            Event::End(_) => open.pop().flatten().into_iter().for_each(|(_, it)| outline.close_through(it, end..end)),
            Event::Text(text) => outline.text(&text),
            Event::Code(code) => opener.leaf("code", &code, span.start..end, outline)?,
            Event::Rule => opener.leaf("hr", "", span.start..end, outline)?,
            _ => {}
        }
    }
    Ok(())
}

struct Opener<'a> {
    file: &'a str,
    /// Where the next element can start at the earliest.
    free: usize,
}

impl Opener<'_> {
    /// An element is known by its position, so a list's first item is put one character after the list.
    fn open(&mut self, name: &str, span: Range<usize>, outline: &mut Outline<'_>) -> Result<Option<usize>, Skip> {
        let start = self.file.ceil_char_boundary(span.start.max(self.free));
        let Some(written) = self.file.get(start..span.end).filter(|written| !written.is_empty()) else {
            return Ok(None);
        };
        if written.starts_with('<') || self.file[span.start..start].contains(['<', '\n']) {
            return Ok(None);
        }
        self.free = start + 1;
        let end = start + written.bytes().take_while(|byte| name != "p" && byte.is_ascii_punctuation()).count();
        let number = outline.open(StartTag { name, kind: Kind::Dom, span: start..end, name_end: end })?;
        outline.withhold_stamp(number);
        Ok(Some(number))
    }

    fn leaf(&mut self, name: &str, text: &str, span: Range<usize>, outline: &mut Outline<'_>) -> Result<(), Skip> {
        if self.open(name, span.clone(), outline)?.is_some() {
            outline.text(text);
            outline.close(span.end..span.end);
        }
        Ok(())
    }
}

/// MDX's `import` and `export` look like paragraphs.
fn is_module_code(tag: &Tag<'_>, written: &str) -> bool {
    let imports = written.starts_with("import ") && written.contains(['\'', '"']);
    *tag == Tag::Paragraph && (imports || written.starts_with("export const "))
}

fn name_of(tag: &Tag<'_>, is_in_head: bool) -> Option<&'static str> {
    Some(match tag {
        Tag::Paragraph => "p",
        Tag::Heading { level, .. } => ["h1", "h2", "h3", "h4", "h5", "h6"][*level as usize - 1],
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead => "thead",
        Tag::TableRow => "tr",
        Tag::TableCell if is_in_head => "th",
        Tag::TableCell => "td",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::Strikethrough => "del",
        Tag::Link { .. } => "a",
        Tag::Image { .. } => "img",
        _ => return None,
    })
}
