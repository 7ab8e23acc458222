//! What each attempt did to the project's files, and taking that back. It all stays on this machine, under `.remarq/`.
//!
//! git only lists the files and gives back what it has stored. Nothing here writes to a repository.

mod attempt;
mod difference;
mod edit;
mod keeper;
mod lines;
mod name;
mod objects;
mod patch;
mod repository;
mod shelf;
mod snapshot;
mod undo;
mod view;
mod writing;

pub use edit::Edit;
pub use keeper::Changes;
pub use undo::Undone;
pub use view::{Absence, Change};
