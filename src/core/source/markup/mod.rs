//! Parses markup. One pass over a file gives its elements, from which come both its stamps and its manifest entries.

pub mod angular;
pub(super) mod chain;
mod element;
mod html;
mod jsx;
mod literal;
mod markdown;
pub mod nesting;
mod outline;
mod parse;
pub mod rendered;
mod scan;
mod start_tag;
mod tags;
mod template;

pub use element::{Clue, Element, ElementId, Kind, Mark, STAMP_ATTRIBUTE, USE_STAMP_ATTRIBUTE};
pub use parse::{is_supported, parse, parse_as};
pub use scan::attributes_of;
pub use start_tag::Attribute;
pub use tags::is_void;
