//! How a call names an annotation.

use crate::mcp::parameter::{Kind, Parameter};

pub const ID: Kind = Kind::Text { min: 1, max: 128 };
/// One of the two is needed, which a schema that is plain enough for every editor cannot say.
pub const ANNOTATION_ID: Parameter = Parameter::optional("annotationId", ID, "Required");
pub const SHORT_ID: Parameter = Parameter::optional("id", ID, "Instead of annotationId");
