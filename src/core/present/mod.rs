//! The shapes in which agents, pages, files and `--json` callers see annotations.

mod aim;
mod between;
mod brief;
pub mod export;
mod findings;
mod footprint;
mod full;
pub mod live;
mod origins;
mod other_element;
mod page_data;
mod page_view;
mod pointing;
mod presenter;
pub mod prompts;
mod search_hints;
pub mod ticket;
mod tried;

pub use brief::{Brief, Flags, List};
pub use footprint::Footprint;
pub use full::Full;
pub use page_view::PageView;
pub use presenter::{Extent, Presenter};
