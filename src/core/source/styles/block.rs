//! A rule as it will reach the page, with the places where its parts are written.

use std::sync::Arc;

use super::file::StyleFile;
use super::sheet::{Owner, Sheet};

#[derive(Clone)]
pub struct Block {
    /// With its parents' selectors, and holes where a build decides.
    pub selector: String,
    pub keys: Vec<String>,
    /// The media and container queries around it.
    pub queries: Vec<Text>,
    /// A mixin that we cannot see holds it, and may add a query or a selector.
    pub is_wrapped: bool,
    /// A build may leave it out.
    pub is_conditional: bool,
    /// It gets declarations from where we cannot see.
    pub is_open: bool,
    /// How many libraries were imported before it.
    pub libraries_before: usize,
    pub declarations: Vec<Declared>,
    /// The file and the sheet in it that a build starts from.
    pub entry: (Arc<StyleFile>, usize),
}

impl Block {
    pub fn sheet(&self) -> &Sheet {
        &self.entry.0.sheets[self.entry.1]
    }

    pub fn is_local(&self) -> bool {
        self.sheet().owner == Owner::Page { local: true } && !self.selector.starts_with(":global")
    }
}

/// A value or a query.
#[derive(Clone)]
pub struct Text {
    pub text: String,
    /// False when variables went into it. They may have other values in the real build.
    pub is_literal: bool,
}

#[derive(Clone)]
pub struct Declared {
    pub file: Arc<StyleFile>,
    pub line: u32,
    pub written: String,
    /// Empty for a class of `@apply` whose properties are not known.
    pub property: String,
    pub longhands: Arc<[String]>,
    pub value: Text,
    pub is_important: bool,
    /// Within its block.
    pub is_conditional: bool,
    /// The class of an `@apply` that it comes from.
    pub applied: Option<String>,
}

impl Declared {
    pub fn place(&self) -> (&str, u32) {
        (&self.file.path, self.line)
    }
}
