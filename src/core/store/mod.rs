//! Where annotations are kept: in SQLite on this machine, or in the team's database. Only this room knows which.

mod boundary;
pub mod by_file;
mod change;
mod open;
mod query;
mod sqlite;
pub mod team;

pub use boundary::{Profile, Store};
pub use change::{Change, Cursor, Pulse, Swap};
pub use open::{Choice, Opened, open, open_local};
pub use query::{DEFAULT_LIMIT, Order, Page, Query};
pub use sqlite::Mirror;
