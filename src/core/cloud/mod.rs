//! Team mode: its settings and keys, and copying between the local store and the team's.

mod copy;
mod key;
mod settings;

pub use copy::Copied;
pub use key::ProjectKey;
pub use settings::{Setting, Settings};
