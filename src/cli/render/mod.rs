//! Annotations as a person reads them. Users' text passes through `printable` on every path.

mod detail;
mod patch;
mod table;
mod words;

pub use detail::{Detail, headline};
pub use patch::patch;
pub use table::table;
pub use words::{cut, deed, from_here, one_line, place, short_id, status, wrapped};
