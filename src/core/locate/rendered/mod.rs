//! Finds the template's tag that drew an element, for pages that carry no stamp.
//!
//! `page` is what the page told of itself. `walk` goes through it and through the templates of the `library` together,
//! in every way that they allow, and `cost` prices each step. The `lattice` of those steps tells what the cheapest way
//! costs that gives an element to a certain tag, or to none. `matcher` calls a tag certain when all else costs more.

mod cost;
mod frames;
mod lattice;
mod library;
mod matcher;
mod page;
mod scripts;
mod sight;
mod walk;

pub use matcher::{Drawn, Matcher, Verdict};

#[cfg(test)]
mod tests;
