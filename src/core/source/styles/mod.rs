//! The project's styles as their authors wrote them: in sheets, in markup and in scripts.

mod block;
mod catalog;
mod condition;
mod context;
mod definitions;
mod embedded;
mod expand;
mod expansion;
mod file;
mod files;
mod index;
mod kind;
mod lines;
mod maker;
mod mixins;
mod object;
mod property;
mod script;
pub mod selector;
mod sheet;
mod syntax;
mod template;
pub mod text;
mod utility;
mod variables;

pub use block::{Block, Declared, Text};
pub use catalog::Catalog;
pub use expansion::Expansion;
pub use file::StyleFile;
pub use index::StyleIndex;
pub use kind::{FileKind, stem};
pub use lines::Lines;
pub use maker::{Maker, is_in_build};
pub use object::THEMED;
pub use property::{from_camel_case, longhands};
pub use sheet::{Attribute, Owner, Sheet};
pub use syntax::{Node, Syntax};
pub use utility::split_variants;

#[cfg(test)]
mod fuzz;
