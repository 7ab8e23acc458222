//! Origins that are strings in the source: an element's words, its utility classes, and what to search for.

pub mod classes;
pub mod hints;
mod imports;
mod keys;
mod surroundings;
pub mod texts;

pub use surroundings::Surroundings;
