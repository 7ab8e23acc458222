//! Parses markup. One pass over a file gives its elements, from which come both its stamps and its manifest entries.

mod element;
mod html;
mod jsx;
pub mod nesting;
mod outline;
mod parse;
pub mod rendered;
mod start_tag;
mod tags;
mod template;

pub use element::{Clue, Element, ElementId, Kind, Mark, STAMP_ATTRIBUTE, USE_STAMP_ATTRIBUTE};
pub use parse::{is_supported, parse, parse_as};
pub use start_tag::Attribute;
pub use template::attributes_of;
