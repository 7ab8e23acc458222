//! Everything that is particular to an operating system. Each system's file offers the same names.

mod unix;

pub use unix::*;
