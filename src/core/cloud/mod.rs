//! Team mode: its settings and keys, and copying between the local store and the team's.

mod copy;
mod key;
mod service;
mod settings;

pub use copy::Copied;
pub use key::ProjectKey;
pub use service::Service;
pub use settings::{Setting, Settings};
