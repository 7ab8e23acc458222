//! The tools. Each translates its arguments to one operation of the core.
//!
//! Descriptions are for a model that has read nothing else: when to use the tool, and what comes next.

mod domscribe;
mod inputs;
mod reading;
mod source;
mod waiting;
mod working;

use super::tool::Tool;
use crate::core::present::prompts::ToolSet;

pub fn of(set: ToolSet) -> Vec<Tool> {
    match set {
        ToolSet::Domscribe => domscribe::tools(),
        ToolSet::Remarq => {
            [waiting::tools(), working::tools(), reading::tools(), source::tools()].into_iter().flatten().collect()
        }
    }
}
