//! The annotations that a page starts from, a message at a time.

use serde::Serialize;

use crate::core::Workspace;
use crate::core::annotation::Annotation;
use crate::core::base::Result;
use crate::core::queue::showing::Showing;

const WHOLE_PART: usize = 200;

pub enum Snapshot {
    /// Those not yet sent, oldest first.
    Whole(std::vec::IntoIter<Annotation>),
    Shown(Box<Showing>),
}

#[derive(Serialize)]
pub struct Progress {
    pub last: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    omitted: Option<usize>,
}

impl Snapshot {
    pub fn next(&mut self, workspace: &Workspace) -> Result<(Vec<Annotation>, Progress)> {
        Ok(match self {
            Self::Whole(rest) => (rest.take(WHOLE_PART).collect(), Progress { last: rest.len() == 0, omitted: None }),
            Self::Shown(showing) => {
                let part = showing.next(&workspace.queue)?;
                (part.annotations, Progress { last: part.omitted.is_some(), omitted: part.omitted })
            }
        })
    }
}
