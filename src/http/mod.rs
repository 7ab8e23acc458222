//! What pages talk to: protocol 2, the live socket, the overlay's files, and the preview.

mod assets;
mod body;
pub mod endpoint;
mod failure;
mod guard;
pub mod listener;
mod live;
pub mod plugin;
pub mod preview;
mod reloads;
mod routes;
mod scripts;
mod site;
pub mod staging;

pub use site::PREFIX;
