//! Puts the build plugin into an app, and takes it out again. Knows how a site with no plugin is started.

mod app;
mod bundler;
mod config;
mod detect;
mod package;
mod shim;
mod start;

pub use app::{App, Installed};
pub use bundler::STORYBOOK_FOLDER;
pub use detect::{app_at, apps};
pub use shim::binary_for_shim;
pub use start::Start;
