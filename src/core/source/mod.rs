//! Parses markup. One pass over a file gives its elements, from which come both its stamps and its manifest entries.

#[path = "markup/element.rs"]
mod element;
#[path = "markup/html.rs"]
mod html;
#[path = "markup/jsx.rs"]
mod jsx;
#[path = "markup/dialect.rs"]
mod language;
mod manifest;
#[path = "markup/nesting.rs"]
pub mod nesting;
#[path = "markup/outline.rs"]
mod outline;
#[path = "../base/position.rs"]
mod position;
mod source_map;
mod stamp;
#[path = "markup/tags.rs"]
mod tags;
#[path = "markup/template/mod.rs"]
mod template;
mod tree;

pub use element::{Clue, Element, ElementId, Kind, Mark};
pub use language::{is_supported, parse};
pub use manifest::{Files, Manifest, Progress, SourceFile};
pub use position::{BOM, Position};
pub use stamp::{STAMP_ATTRIBUTE, Stamped, stamp_html, stamp_module};
pub use xxhash_rust::xxh3::xxh3_64 as content_hash;

pub const MAX_BYTES: usize = 1 << 20;
/// For a thread that parses many files: enough that it rarely has to map a larger stack.
pub const PARSER_STACK: usize = 64 << 20;
const MAX_DEPTH: usize = 512;

/// Why a file gives no elements. It then passes through a build unchanged.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Skip {
    #[error("it has a syntax error")]
    Syntax,
    #[error("it is not UTF-8")]
    Encoding,
    #[error("it is larger than {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it nests more than {MAX_DEPTH} levels deep")]
    TooDeep,
    #[error("it cannot be read ({0})")]
    Unreadable(std::io::ErrorKind),
}

impl Skip {
    /// A syntax error is part of editing, and the framework reports it better.
    fn report(self, file: &str) {
        match self {
            Self::Syntax => tracing::debug!("skipped {file:?}: {self}"),
            _ => tracing::warn!("skipped {file:?}: {self}. Its elements get no source line."),
        }
    }
}

#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod tests;
