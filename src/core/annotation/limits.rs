//! The limits of a record. Lengths count as in JavaScript.

pub const MAX_COMMENT: usize = 10_000;
pub const MAX_REASON: usize = 2_000;
pub const MAX_ACTOR_NAME: usize = 200;
pub const MAX_OPERATION_ID: usize = 128;
pub const MAX_EVENTS: usize = 500;
pub const MAX_TEXT: usize = 2_048;
