//! What each engine's code does. Code that is not understood draws anything, which costs certainty and no truth.

pub mod blade;
pub mod erb;
mod expression;
pub mod go;
pub mod handlebars;
pub mod jinja;
pub mod php;

pub use expression::Endings;
