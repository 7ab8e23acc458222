//! Parameters that several tools take.

use serde::Deserialize;

use crate::core::annotation::limits::{MAX_COMMENT, MAX_OPERATION_ID};
use crate::core::annotation::{AnnotationId, not_found};
use crate::core::base::Result;
use crate::mcp::parameter::{Input, Kind, Parameter};

pub const ID: Parameter = Parameter::required("id", Kind::Text { min: 1, max: 128 }, "");
pub const OPERATION_ID: Parameter =
    Parameter::optional("operationId", Kind::Text { min: 1, max: MAX_OPERATION_ID }, "Random; reuse only to retry");

pub const QUERY: Parameter = Parameter::required("query", Kind::Text { min: 0, max: MAX_COMMENT }, "");

/// An id as the agent wrote it. One that no annotation could have is not found, like any other.
#[derive(Deserialize)]
pub struct GivenId(String);

impl GivenId {
    pub fn parse(&self) -> Result<AnnotationId> {
        AnnotationId::parse(&self.0).map_err(|_| not_found(&self.0))
    }
}

#[derive(Deserialize)]
pub struct Nothing {}

impl Input for Nothing {
    const PARAMETERS: &[Parameter] = &[];
}
