//! Domscribe's statuses, and which of remarq's each stands for.

use strum::{VariantArray, VariantNames};

use crate::core::annotation::{Actor, Annotation, Event, Status};
use crate::core::base::Result;
use crate::core::queue::Queue;
use crate::core::store::{Page, Query};

#[derive(
    Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize, strum::IntoStaticStr, VariantArray, VariantNames,
)]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE")]
pub enum State {
    Queued,
    Processing,
    Processed,
    Failed,
    Archived,
}

impl State {
    fn statuses(self) -> &'static [Status] {
        match self {
            Self::Queued => &[Status::Pending],
            Self::Processing => &[Status::InProgress],
            Self::Processed => &[Status::FixedUnverified, Status::Verified],
            Self::Failed | Self::Archived => &[Status::Dismissed],
        }
    }

    /// A draft has none.
    pub fn of(annotation: &Annotation) -> Option<Self> {
        let has_failed =
            |last: &Event| last.actor == Some(Actor::Agent) && last.text(Event::LABEL) == Some(Self::Failed.into());
        match annotation.status {
            Status::Dismissed if annotation.lifecycle.last().is_some_and(has_failed) => Some(Self::Failed),
            Status::Dismissed => Some(Self::Archived),
            status => Self::all().find(|state| state.statuses().contains(&status)),
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        <Self as VariantArray>::VARIANTS.iter().copied()
    }

    pub fn page(self, queue: &Queue, limit: usize) -> Result<Page> {
        if !matches!(self, Self::Failed | Self::Archived) {
            return queue.list(&Query { limit: Some(limit), ..Query::with_status(self.statuses()) });
        }
        // Only the history tells these two apart.
        let mut page = queue.list(&Query::with_status(self.statuses()))?;
        page.annotations.retain(|annotation| Self::of(annotation) == Some(self));
        page.total = page.annotations.len();
        page.annotations.truncate(limit);
        Ok(page)
    }
}
