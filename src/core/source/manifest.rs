//! Every element of a project.

use super::index::{AllIndexed, Index, Indexed, Parsed};
use super::markup::{self, Element};
use super::skip::Skip;
use crate::core::base::ProjectPath;

pub type Manifest = Index<Markup>;
pub type SourceFile = Indexed<Markup>;
pub type Files = AllIndexed<Markup>;

#[derive(Default)]
pub struct Markup {
    /// In the order of their start tags.
    pub elements: Vec<Element>,
}

impl Parsed for Markup {
    fn is_kept_of(path: &ProjectPath) -> bool {
        markup::is_supported(path)
    }

    fn parse(path: &ProjectPath, bytes: &[u8]) -> Result<Self, Skip> {
        markup::parse(path, bytes).map(|elements| Self { elements })
    }

    fn report(path: &ProjectPath, skip: Skip) {
        skip.report(path);
    }
}
