//! The project: its folder, its settings, and who may call.

mod checkout;
mod config;
mod git;
mod layout;
pub mod origin;
pub mod owner;
pub mod sharing;
mod token;

pub use checkout::Checkout;
pub use config::{Config, DEFAULT_PORT};
pub use git::Git;
pub use layout::{Project, RESCUED, STATE_FOLDER, is_catch_all};
pub use token::Token;
