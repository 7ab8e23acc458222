//! What helps to fix an element, beyond its position.

use std::fmt;
use std::ops::Not;

use serde::Serialize;

use super::history::OtherBranch;
use super::picks::FoundBy;
use crate::core::annotation::Source;
use crate::core::base::{Position, ProjectPath};

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SourceContext {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<OtherBranch>,
    /// The source is the output of a build.
    #[serde(skip_serializing_if = "Not::not")]
    pub built: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found_by: Option<FoundBy>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excerpt: Option<String>,
    /// Where the element's component is used, then where that one is, and so on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub call_sites: Vec<CallSite>,
    /// The element's file, when its line is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_file: Option<ProjectPath>,
    /// When no line is certain: the likeliest, best first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Source>,
}

#[derive(Debug, Serialize)]
pub struct CallSite {
    pub file: ProjectPath,
    #[serde(flatten)]
    pub position: Option<Position>,
    /// The component that is used there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub component: Option<String>,
}

impl fmt::Display for CallSite {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.file)?;
        if let Some(Position { line, column }) = self.position {
            write!(formatter, ":{line}:{column}")?;
        }
        self.component.iter().try_for_each(|component| write!(formatter, " <{component}>"))
    }
}

impl SourceContext {
    /// For a ticket or a terminal.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.found_by.map(|way| format!("found by: {way}")));
        lines.extend(self.branch.iter().map(|branch| format!("branch: {branch}")));
        lines.extend(self.built.then(|| "built: the next build undoes an edit of this file".to_owned()));
        lines.extend(self.source_file.iter().map(|file| format!("file: {file}")));
        lines.extend(self.call_sites.iter().map(|site| format!("used at: {site}")));
        lines.extend(self.candidates.iter().map(|candidate| format!("candidate: {candidate}")));
        lines.extend(self.excerpt.iter().flat_map(|excerpt| excerpt.lines()).map(|line| format!("  {line}")));
        lines
    }
}
