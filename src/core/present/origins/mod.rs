//! Origins as agents and people read them.

mod choice;
mod places;
mod shape;

pub use choice::{BUDGET, cut};
pub use places::{Link, links};
pub use shape::Origins;
