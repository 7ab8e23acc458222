//! Puts the build plugin into an app, and takes it out again.

mod app;
mod bundler;
mod config;
mod detect;
mod shim;

pub use app::{App, Installed};
pub use detect::{app_at, apps};
pub use shim::binary_for_shim;
