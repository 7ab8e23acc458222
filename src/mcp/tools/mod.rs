//! The tools. Each translates its arguments to one operation of the core.
//!
//! Descriptions are for a model that has read nothing else: when to use the tool, and what comes next.

mod domscribe;
mod reading;
mod source;
mod waiting;
mod working;

use super::parameter::{Kind, Parameter};
use super::tool::Tool;
use crate::core::prompts::ToolSet;
use crate::core::record::validate::MAX_OPERATION_ID;

const ID: Parameter = Parameter::required("id", Kind::Text { min: 1, max: 128 }, "");
const OPERATION_ID: Parameter =
    Parameter::optional("operationId", Kind::Text { min: 1, max: MAX_OPERATION_ID }, "Random; reuse only to retry");

pub fn of(set: ToolSet) -> impl Iterator<Item = &'static Tool> {
    let groups: &[&[Tool]] = match set {
        ToolSet::Domscribe => &[domscribe::TOOLS],
        ToolSet::Remarq => &[waiting::TOOLS, working::TOOLS, reading::TOOLS, source::TOOLS],
    };
    groups.iter().copied().flatten()
}
