//! The words and class names that are written in a project's files, whatever their language.

mod catalogue;
mod data;
mod format;
mod language;
mod literal;
mod markdown;
mod pattern;
mod quoted;
mod script;
mod script_slots;
mod slot;
mod template;
mod vocabulary;

pub use format::{Format, is_about_the_app, is_in_translations};
pub use language::Language;
pub use literal::{HOLE, Literal, Role, Strings};
pub use pattern::{Fit, Shown};
pub use slot::{Purpose, Quoting, Slot, is_wordy};
pub use vocabulary::{Terms, TextFile, Texts};

#[cfg(test)]
mod tests;
