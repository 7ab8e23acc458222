//! What a file's name says about it.

use super::syntax::Syntax;
use crate::core::base::paths::file_name;
use crate::core::source::dialect::{Dialect, Styles};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    Sheet(Syntax),
    /// A Vue, Svelte or Astro file, whose styles a build takes out.
    Component,
    Page,
    Script,
}

impl FileKind {
    pub fn of(path: &str) -> Option<Self> {
        let extension = path.rsplit_once('.')?.1.to_ascii_lowercase();
        if let Some(syntax) = Syntax::called(&extension) {
            return Some(Self::Sheet(syntax));
        }
        match Dialect::of(path)?.styles? {
            Styles::Component => Some(Self::Component),
            Styles::Page => Some(Self::Page),
            Styles::Script => (!path.ends_with(".min.js")).then_some(Self::Script),
        }
    }
}

/// `css/_site.min.css` gives `site`.
pub fn stem(path: &str) -> &str {
    let name = file_name(path).trim_start_matches('_');
    name.split('.').next().unwrap_or(name)
}
