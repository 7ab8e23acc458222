//! The team's store: PostgreSQL behind Supabase's API.
//!
//! With remarq's migration each operation is one call of a function in `sql/`. Without it, see [`plain`].

mod answers;
mod calls;
mod client;
mod fault;
mod health;
mod key;
mod placements;
mod plain;
mod poll;
mod rows;
mod script;
mod service;
mod setting;
mod settings;

pub use calls::TeamStore;
pub use fault::Fault;
pub use health::refused_settings;
pub use key::ProjectKey;
pub use script::script;
pub use service::Service;
pub use setting::Setting;
pub use settings::Settings;
