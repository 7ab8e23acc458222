//! Edits a build config as text, guided by its syntax tree, so that every other byte stays as it is.

mod addition;
mod removal;
mod splice;

pub use addition::add;
pub use removal::remove;
use splice::NAME;

use super::shim;

/// The test is loose, since a person who made the edit may have made it in any way.
pub fn calls_plugin(text: &str) -> bool {
    let mut code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    code.clone().any(|line| line.contains(shim::FILE)) && code.any(|line| line.contains(&format!("{NAME}(")))
}

#[cfg(test)]
mod tests;
