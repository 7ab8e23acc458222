//! Tests of the real binary. They need only Rust.

mod actions;
mod architecture;
mod cloud;
mod commands;
mod doctor;
mod domscribe;
mod faults;
mod files;
mod guards;
mod import;
mod init;
mod kills;
mod later_keys;
mod limits;
mod mcp;
mod preview;
mod processes;
mod protocol;
mod reference;
mod released;
mod review;
mod source;
mod stack;
mod support;
mod watch;
mod words;
