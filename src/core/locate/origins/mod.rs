//! The lines to change besides the element's own: its containers, its styles, its classes and its words.

mod containers;
mod follow;
pub mod found;
mod gather;
mod style;
mod subject;
mod topics;
mod tried;
mod written;

pub(super) use follow::follow;
pub(super) use gather::{gather, of_tried_values};
pub(super) use subject::Subject;
pub use topics::Topics;
