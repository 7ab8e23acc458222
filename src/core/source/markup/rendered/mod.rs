//! Templates that a server or a site generator renders, read as HTML with holes.
//!
//! `holes` finds the code, each of `engines` says what that does, and `builder` joins it with the markup into a
//! [`Shape`]: all that the file can draw.

mod act;
mod builder;
mod engines;
mod holes;
mod reader;
mod shape;
mod tag;

pub use act::{Html, Output};
pub use holes::{engine_of, without_code};
pub use reader::shape_of;
pub use shape::{Node, Phrase, Shape, letters, template_name};
pub use tag::{ANY, Tag, Written};
