//! Tests of the real binary. They need only Rust.

mod architecture;
mod stack;
mod support;
