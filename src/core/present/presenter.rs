use std::sync::Arc;

use super::brief::{Brief, Flags, List};
use super::full::{DATA_NOTICE, Full};
use super::page_data::PageData;
use super::page_view::PageView;
use super::search_hints::SearchHints;
use super::ticket;
use crate::core::annotation::Annotation;
use crate::core::annotation::extras::Comparison;
use crate::core::annotation::page_action::PageAction;
use crate::core::locate::Locator;
use crate::core::queue::claims::Claimants;
use crate::core::store::Page;

/// Has what it takes to show an annotation, and no store.
pub struct Presenter {
    locator: Arc<Locator>,
    claimants: Arc<Claimants>,
}

impl Presenter {
    pub fn new(locator: Arc<Locator>, claimants: Arc<Claimants>) -> Self {
        Self { locator, claimants }
    }

    pub fn brief<'a>(&self, annotation: &'a Annotation) -> Brief<'a> {
        Brief {
            id: &annotation.id,
            route: &annotation.route,
            comment: &annotation.comment,
            status: annotation.status,
            viewport: annotation.viewport_bucket,
            timestamp: annotation.timestamp,
            source: self.locator.source(annotation),
            quality: annotation.quality_check.as_ref().map(|check| check.score),
            rejection: rejection(annotation),
            replies: Some(annotation.extras.thread.len()).filter(|&count| count > 0),
            flags: self.flags(annotation),
        }
    }

    pub fn full<'a>(&self, annotation: &'a Annotation) -> Full<'a> {
        Full {
            id: &annotation.id,
            route: &annotation.route,
            comment: &annotation.comment,
            status: annotation.status,
            timestamp: annotation.timestamp,
            flags: self.flags(annotation),
            thread: &annotation.extras.thread,
            rejection: rejection(annotation),
            comparison: annotation.comparison().map(in_words),
            source: self.locator.source(annotation),
            source_context: self.locator.context(annotation),
            search_hints: SearchHints::of(annotation.captured()),
            page_data: PageData::of(annotation),
            images: &annotation.extras.images,
            lifecycle: &annotation.lifecycle,
            quality_check: annotation.quality_check.as_ref(),
            notice: DATA_NOTICE,
        }
    }

    pub fn page_view<'a>(&self, annotation: &'a Annotation) -> PageView<'a> {
        let Flags { awaiting_answer, stalled } = self.flags(annotation);
        PageView {
            annotation,
            actions: PageAction::allowed_on(annotation),
            thread: &annotation.extras.thread,
            images: &annotation.extras.images,
            comparison: annotation.comparison(),
            awaiting_answer,
            stalled,
        }
    }

    pub fn page_views<'a>(&self, annotations: &'a [Annotation]) -> Vec<PageView<'a>> {
        annotations.iter().map(|annotation| self.page_view(annotation)).collect()
    }

    pub fn briefs<'a>(&self, page: &'a Page) -> List<'a> {
        List { annotations: page.annotations.iter().map(|item| self.brief(item)).collect(), total: page.total }
    }

    /// The text of its file in `tasks/`.
    pub fn ticket(&self, annotation: &Annotation) -> String {
        ticket::for_backlog(annotation, &self.full(annotation))
    }

    /// The ticket for a command that `watch --exec` runs.
    pub fn worker_ticket(&self, annotation: &Annotation) -> String {
        ticket::for_worker(annotation, &self.full(annotation))
    }

    fn flags(&self, annotation: &Annotation) -> Flags {
        Flags { awaiting_answer: annotation.is_awaiting_answer(), stalled: self.claimants.is_stalled(annotation) }
    }
}

fn rejection(annotation: &Annotation) -> Option<&str> {
    annotation.rejection().map(|event| event.reason.as_deref().unwrap_or("(no reason was given)"))
}

fn in_words(comparison: &Comparison) -> Vec<String> {
    match comparison.changes.as_slice() {
        [] => vec!["nothing visible changed on this element".to_owned()],
        changes => changes.iter().map(ToString::to_string).collect(),
    }
}
