//! Plumbing that knows nothing of annotations.

pub mod blocking;
pub mod check;
mod clock;
mod error;
pub mod files;
mod finding;
pub mod json;
pub mod lock;
pub mod paths;
pub mod platform;
mod position;
mod project_path;
mod random;
mod rivals;
pub mod system;
pub mod text;
pub mod tls;

pub use clock::now_ms;
pub use error::{Error, ErrorKind, Result};
pub use finding::{Finding, Verdict};
pub use position::{LineCounter, Position, utf16_units};
pub use project_path::{ProjectPath, with_slashes};
pub use random::random_hex;
pub use rivals::{only, prefer};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
