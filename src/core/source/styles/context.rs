use std::sync::Arc;

use super::block::Text;
use super::file::StyleFile;
use super::syntax::{Node, Syntax};

/// What stands around a node.
#[derive(Clone)]
pub struct Context<'a> {
    pub file: Arc<StyleFile>,
    pub syntax: Syntax,
    pub selectors: Vec<String>,
    pub queries: Vec<Text>,
    pub is_wrapped: bool,
    /// How many conditions stand around it, and how many of those around its block.
    pub conditions: usize,
    pub block_conditions: usize,
    /// The block that takes declarations.
    pub block: Option<usize>,
    /// What `@content` stands for, and where that is written.
    pub content: Option<(&'a [Node], &'a Context<'a>)>,
    pub depth: usize,
}

impl Context<'_> {
    pub fn of(file: &Arc<StyleFile>) -> Self {
        Self {
            file: Arc::clone(file),
            syntax: Syntax::Css,
            selectors: Vec::new(),
            queries: Vec::new(),
            is_wrapped: false,
            conditions: 0,
            block_conditions: 0,
            block: None,
            content: None,
            depth: 0,
        }
    }

    pub fn deeper(&self) -> Self {
        Self { depth: self.depth + 1, ..self.clone() }
    }

    pub fn maybe(&self) -> Self {
        Self { conditions: self.conditions + 1, ..self.deeper() }
    }
}
