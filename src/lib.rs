//! remarq turns "this looks wrong" into a verified fix. The library exists for the `remarq` binary and its tests.

pub mod cli;
mod core;
mod http;
mod mcp;
mod setup;
