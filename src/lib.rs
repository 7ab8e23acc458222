//! remarq turns "this looks wrong" into a verified fix. The library exists for the `remarq` binary and its tests.

pub mod core;
pub mod source;
