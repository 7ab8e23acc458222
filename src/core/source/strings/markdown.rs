//! The texts of Markdown, cut where a page's elements cut them.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::literal::{Collector, Role};
use super::{data, template};
use crate::core::base::text::{BOM, front_matter};
use crate::core::source::dialect::Braces;

pub fn read(collector: &mut Collector<'_>) {
    let mut offset = collector.file.len() - collector.file.trim_start_matches(BOM).len();
    if let Some((matter, end)) = front_matter(collector.file) {
        data::read_yaml(collector, matter);
        offset = end;
    }
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let mut run = None::<(Range<usize>, String)>;
    for (event, span) in Parser::new_ext(&collector.file[offset..], options).into_offset_iter() {
        let span = offset + span.start..offset + span.end;
        let piece = match &event {
            Event::Text(text) => Some(&**text),
            Event::SoftBreak => Some(" "),
            _ => None,
        };
        if let Some(piece) = piece {
            let (place, text) = run.get_or_insert_with(|| (span.clone(), String::new()));
            place.end = span.end;
            text.push_str(piece);
            continue;
        }
        run.take().into_iter().for_each(|(place, text)| collector.add(place, &text, Role::Text));
        match event {
            Event::Code(code) => collector.add(span, &code, Role::Text),
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => template::read(collector, span, Braces::Double),
            _ => {}
        }
    }
}
