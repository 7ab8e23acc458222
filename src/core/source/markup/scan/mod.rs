//! Reads tags out of text that an HTML tokenizer would misread.

mod pieces;
mod scanner;
mod tag;

pub use pieces::{Nest, Piece, Pieces};
pub use scanner::Scanner;
pub use tag::{Tag, attributes_of, ends_name};
