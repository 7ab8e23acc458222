//! The project's own files: which there are, what they hold, and how that moves with an edit.

mod excerpt;
mod follow;
mod manifest;
mod markup;
mod skip;
mod source_map;
mod stamp;
mod tree;

pub use excerpt::excerpt;
pub use follow::follow;
pub use manifest::{Files, Manifest, Progress, SourceFile, content_hash};
pub use markup::{Clue, Element, ElementId, Kind, Mark, STAMP_ATTRIBUTE, is_supported, nesting, parse};
pub use skip::PARSER_STACK;
pub use stamp::{Stamped, stamp_html, stamp_module};

#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod tests;
