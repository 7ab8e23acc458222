//! The project's own files: which there are, what they hold, and how that moves with an edit.

mod astro;
mod band;
mod dialect;
pub mod edit;
mod excerpt;
mod follow;
mod follow_line;
mod inclusion;
mod index;
mod kinship;
mod maker;
mod manifest;
mod markup;
mod recent;
mod skip;
mod source_map;
mod stamp;
pub mod strings;
pub mod styles;
mod templates;
mod tree;

pub use astro::astro_locations;
pub use dialect::Engine;
pub use excerpt::excerpt;
pub use follow::follow;
pub use follow_line::Alignment;
pub use inclusion::InclusionTags;
pub use index::{AllIndexed, Indexed, Progress, content_hash};
pub use kinship::{Kinship, Written, kinship};
pub use maker::{Maker, clue};
pub use manifest::{Files, Manifest, SourceFile};
pub use markup::{
    Attribute, Clue, Element, ElementId, Kind, Mark, STAMP_ATTRIBUTE, angular, attributes_of, is_supported, nesting,
    parse, rendered,
};
pub use skip::PARSER_STACK;
pub use stamp::{Stamped, stamp_html, stamp_module, stamped_column};
pub use templates::{Role, Summary, Templates};
pub use tree::Tree;

#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod tests;
