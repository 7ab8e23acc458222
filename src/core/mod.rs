//! What every front end shares. Each operation is written here once; front ends only translate.
//!
//! The rooms are listed by level. A room imports only from lower levels, and a test holds that. Nothing here prints:
//! what a person should hear about goes through `tracing::warn!`.

pub mod base;

pub mod annotation;
pub mod project;
pub mod source;

pub mod changes;
pub mod locate;
pub mod peers;
pub mod store;

pub mod queue;

pub mod present;

pub mod outputs;

mod workspace;
pub use workspace::Workspace;

#[cfg(test)]
pub(crate) mod fuzz;
#[cfg(test)]
pub(crate) mod testing;
