//! An Angular template as its compiler divides it. Each block, `<ng-template>` and `*directive` is a *view* of its own,
//! and a running page tells which view drew an element.

use std::ops::Range;

use oxc_allocator::Allocator;
use oxc_ast::ast::Class;
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::SourceType;

use super::scan::{Piece, Pieces, Tag};
use super::{literal, nesting, tags};
use crate::core::base::only;
use crate::core::source::skip::MAX_DEPTH;

/// The blocks that can follow a `@defer`, in the order in which they are compiled, however they are written.
const AFTER_DEFER: [&str; 3] = ["loading", "placeholder", "error"];
const OTHER_BLOCKS: [&str; 8] = ["if", "else", "for", "empty", "switch", "case", "default", "defer"];

pub enum Template {
    Inline(Range<usize>),
    /// From the folder of the component's file.
    Url(String),
}

impl Template {
    /// Of the component with this name, if the script has just one.
    pub fn of(script: &str, component: &str) -> Option<Self> {
        let mut finder = Finder { script, component, found: Vec::new() };
        let search = || {
            let allocator = Allocator::default();
            finder.visit_program(&Parser::new(&allocator, script, SourceType::ts()).parse().program);
            Ok(())
        };
        nesting::with_room_for(script, search).ok()?;
        only(finder.found)
    }
}

struct Finder<'f> {
    script: &'f str,
    component: &'f str,
    found: Vec<Template>,
}

impl<'a> Visit<'a> for Finder<'_> {
    fn visit_class(&mut self, class: &Class<'a>) {
        if class.id.as_ref().is_some_and(|id| id.name == self.component) {
            let option = |key| literal::component_option(class, key);
            let url = option("templateUrl").map(|url| Template::Url(url.source_text(self.script).to_owned()));
            let inline = option("template").map(|span| Template::Inline(span.start as usize..span.end as usize));
            self.found.extend(url.or(inline));
        }
        walk::walk_class(self, class);
    }
}

#[derive(Default)]
pub struct View<'a> {
    /// The elements that it draws itself, each with the byte at which its tag starts.
    pub elements: Vec<(&'a str, usize)>,
    /// The views directly in it, in the compiler's order.
    inner: Vec<usize>,
    /// Its place in [`AFTER_DEFER`].
    rank: Option<usize>,
}

pub struct Views<'a> {
    all: Vec<View<'a>>,
    /// Each open tag, or block without a name, with the view that its content belongs to.
    open: Vec<(&'a str, usize)>,
}

impl<'a> Views<'a> {
    /// The template runs from `start` to the end of the text.
    pub fn of(text: &'a str, start: usize) -> Self {
        let mut views = Self { all: vec![View::default()], open: Vec::new() };
        let mut pieces = Pieces::of(text, start);
        while views.open.len() < MAX_DEPTH {
            if views.syntax(&mut pieces) {
                continue;
            }
            match pieces.next() {
                Some(Piece::Start(tag)) => views.start_tag(&tag, &text[tag.span.end..]),
                Some(Piece::End(name, _)) => views.close(name),
                Some(Piece::Text(_) | Piece::Comment) => {}
                None => break,
            }
        }
        views
    }

    /// Each step says which of a view's inner views to take, and how many it must have.
    pub fn at(&self, path: &[(usize, usize)]) -> Option<&View<'a>> {
        path.iter().try_fold(self.all.first()?, |view, &(step, count)| {
            self.all.get(*view.inner.get(step).filter(|_| view.inner.len() == count)?)
        })
    }

    /// Takes what is Angular's own, if that comes next.
    fn syntax(&mut self, pieces: &mut Pieces<'a>) -> bool {
        let scanner = &mut pieces.scanner;
        if scanner.eat("{{") {
            scanner.skip_outside_quotes("}}");
        } else if scanner.eat("{") {
            // A plural or a choice.
            self.open.push(("", self.current()));
        } else if scanner.eat("}") {
            self.close("");
        } else if scanner.eat("@") {
            let name = scanner.until(|c| !c.is_ascii_alphabetic());
            let rank = AFTER_DEFER.iter().position(|block| *block == name);
            if name == "let" {
                scanner.skip_outside_quotes(";");
            } else if rank.is_some() || OTHER_BLOCKS.contains(&name) {
                scanner.skip_outside_quotes("{");
                let view = if name == "switch" { self.current() } else { self.add(self.current(), rank) };
                self.open.push(("", view));
            }
        } else {
            return false;
        }
        true
    }

    fn start_tag(&mut self, tag: &Tag<'a>, after: &str) {
        while self.open.pop_if(|(open, _)| tags::ends_implicitly(open, tag.name)).is_some() {}
        let mut view = self.current();
        if tag.attributes.iter().any(|(name, _)| name.starts_with('*')) {
            view = self.add(view, None);
        }
        let name = tag.name.rsplit(':').next().unwrap_or(tag.name);
        let is_empty = tag.closes_itself || tags::is_void(name);
        match name {
            "ng-template" => view = self.add(view, None),
            "ng-content" if !is_empty && !after.trim_start().starts_with("</") => view = self.add(view, None),
            "ng-content" | "ng-container" => {}
            _ if tags::is_metadata(name) => {}
            _ => self.all[view].elements.push((name, tag.span.start)),
        }
        if !is_empty {
            self.open.push((tag.name, view));
        }
    }

    fn add(&mut self, outer: usize, rank: Option<usize>) -> usize {
        let number = self.all.len();
        let is_later = |other: &&usize| rank.is_some() && self.all[**other].rank > rank;
        let later = self.all[outer].inner.iter().rev().take(AFTER_DEFER.len()).take_while(is_later).count();
        let inner = &mut self.all[outer].inner;
        inner.insert(inner.len() - later, number);
        self.all.push(View { rank, ..View::default() });
        number
    }

    fn close(&mut self, name: &str) {
        if let Some(depth) = self.open.iter().rposition(|(open, _)| open.eq_ignore_ascii_case(name)) {
            self.open.truncate(depth);
        }
    }

    fn current(&self) -> usize {
        self.open.last().map_or(0, |(_, view)| *view)
    }
}
