//! From what a page captured to places in the source.

mod anchor;
mod context;
mod element;
mod entries;
mod guesses;
mod history;
mod locator;
mod namesake;
pub mod origins;
mod picks;
mod place;
mod plan;
mod rendered;
mod search;
mod site;
mod sources;
mod spelling;
mod templates;
mod today;
mod view;

pub use anchor::Anchor;
pub use context::SourceContext;
pub use entries::{AstroStamp, Entry, MAX_ENTRIES, ManifestQuery, ManifestStats, Resolved, SourceQuery};
pub use history::OtherBranch;
pub use locator::Locator;
pub use plan::Plan;

#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod tests;
