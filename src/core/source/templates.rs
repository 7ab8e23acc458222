//! The templates of a project. Of each, only a summary is kept, and its shape once a page may have come from it.

use std::sync::Arc;

use super::dialect::{Dialect, Engine, Tags};
use super::inclusion::InclusionTags;
use super::index::{Index, Parsed};
use super::maker::{Maker, clue};
use super::markup::rendered::{self, ANY, Node, Shape};
use super::skip::Skip;
use super::styles::is_in_build;
use super::tree::Tree;
use crate::core::base::ProjectPath;

pub struct Templates {
    pub summaries: Index<Summary>,
    pub shapes: Index<Shape>,
    pub makers: Index<Maker>,
    pub inclusions: Index<InclusionTags>,
}

impl Templates {
    pub fn new(tree: &Arc<Tree>) -> Self {
        Self {
            summaries: Index::new(tree),
            shapes: Index::new(tree),
            makers: Index::new(tree),
            inclusions: Index::new(tree),
        }
    }
}

#[derive(Default)]
pub struct Summary {
    pub role: Role,
    /// A [`clue`] for each class, value and text that it spells out, in order.
    pub clues: Box<[u32]>,
    /// One for the name of each block and macro.
    pub names: Box<[u32]>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    Template,
    /// Plain HTML that is no whole page, so that a template may include it.
    Fragment,
    /// A whole page of plain HTML.
    Page,
    /// Code that draws no markup, such as a class of PHP.
    #[default]
    None,
}

impl Parsed for Summary {
    fn is_kept_of(path: &ProjectPath) -> bool {
        Shape::is_kept_of(path)
    }

    fn parse(path: &ProjectPath, bytes: &[u8]) -> Result<Self, Skip> {
        let text = str::from_utf8(bytes).map_err(|_| Skip::Encoding)?;
        let engine = engine_of(path, text);
        let role = match engine {
            Some(Engine::Php) if is_only_code(text) => Role::None,
            Some(_) => Role::Template,
            None if ["<body", "<BODY", "<title"].iter().any(|tag| text.contains(tag)) && !is_half(text) => Role::Page,
            None => Role::Fragment,
        };
        if matches!(role, Role::None | Role::Page) {
            return Ok(Self { role, ..Self::default() });
        }
        let shape = rendered::shape_of(text, engine)?;
        let mut clues = Vec::new();
        for node in &shape.nodes {
            match node {
                Node::Open(tag) => {
                    let literals = tag.attributes.iter().filter(|it| !it.value.contains(ANY));
                    clues.extend(literals.map(|it| clue(&it.value)));
                }
                Node::Text(phrase) => clues.push(clue(&phrase.start)),
                _ => {}
            }
        }
        clues.sort_unstable();
        clues.dedup();
        Ok(Self { role, clues: clues.into(), names: shape.definitions.iter().map(|(name, _)| clue(name)).collect() })
    }
}

fn is_only_code(php: &str) -> bool {
    php.starts_with("<?php") && !["?>", "include", "require"].iter().any(|sign| php.contains(sign))
}

/// A header that leaves the page to be closed by a footer, or an icon with a title.
fn is_half(html: &str) -> bool {
    html.trim_start().starts_with("<svg")
        || html.contains("<html") && html.contains("<body") && !html.contains("</html")
}

impl Parsed for Shape {
    fn is_kept_of(path: &ProjectPath) -> bool {
        let tags = Dialect::of(path).and_then(|dialect| dialect.tags);
        matches!(tags, Some(Tags::Rendered(_))) || tags == Some(Tags::Html) && !is_in_build(path)
    }

    fn parse(path: &ProjectPath, bytes: &[u8]) -> Result<Self, Skip> {
        let text = str::from_utf8(bytes).map_err(|_| Skip::Encoding)?;
        rendered::shape_of(text, engine_of(path, text))
    }
}

fn engine_of(path: &str, text: &str) -> Option<Engine> {
    match Dialect::of(path)?.tags? {
        Tags::Rendered(engine) => Some(engine),
        _ => rendered::engine_of(text),
    }
}
