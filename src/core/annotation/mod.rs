//! The record, its limits and its lifecycle, and what else is kept with it. Nothing here touches a file or a store.

pub mod address;
pub mod attempts;
mod captured;
mod cascade;
pub mod claim;
pub mod column;
pub mod deck;
mod event;
pub mod exchange_file;
pub mod extras;
mod fingerprint;
mod id;
pub mod lifecycle;
pub mod limits;
pub mod lineage;
pub mod page_action;
mod record;
pub mod reply;
pub mod said;
mod site;
mod source;
mod status;
pub mod tenure;
pub mod validate;
mod words;

pub use captured::{Captured, PageBox};
pub use cascade::{CapturedCascade, CapturedRule, CapturedSheet, SheetKind, Styled};
pub use event::{Actor, Event, EventKind};
pub use fingerprint::Fingerprint;
pub use id::{AnnotationId, Rev};
pub use record::{Annotation, QualityCheck, Score, bucket_of, conflict, not_found};
pub use site::CapturedSite;
pub use source::Source;
pub use status::Status;
pub use words::CapturedWords;
