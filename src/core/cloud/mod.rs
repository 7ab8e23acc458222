//! Team mode: its settings and keys, and copying between the local store and the team's.

#[path = "../queue/copy.rs"]
mod copy;
#[path = "../store/team/key.rs"]
mod key;
#[path = "../store/team/service.rs"]
mod service;
#[path = "../store/team/settings.rs"]
mod settings;

pub use copy::Copied;
pub use key::ProjectKey;
pub use service::Service;
pub use settings::{Setting, Settings};
