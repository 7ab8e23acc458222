use std::path::PathBuf;
use std::sync::Arc;

use super::aim;
use super::brief::{Brief, Flags, List, Reasons};
use super::findings;
use super::footprint::Footprint;
use super::full::{DATA_NOTICE, Full};
use super::origins::{self, Link, Origins};
use super::other_element::OtherElement;
use super::page_data::PageData;
use super::page_view::PageView;
use super::pointing;
use super::search_hints::SearchHints;
use super::ticket;
use super::tried::Tried;
use crate::core::annotation::page_action::PageAction;
use crate::core::annotation::{Annotation, Captured, Event, Fingerprint, Status, attempts};
use crate::core::changes::Changes;
use crate::core::locate::Locator;
use crate::core::locate::origins::found::Found;
use crate::core::queue::claimants::Claimants;
use crate::core::store::Page;

/// The further elements of a comment share this many bytes of origins, unless that leaves each too few.
const FURTHER_BUDGET: usize = 5_000;
const LEAST_BUDGET: usize = 500;
/// The overlay allows twenty elements. Another client may send any number.
const MAX_OTHER_ELEMENTS: usize = 200;

/// How many origins to show.
#[derive(Clone, Copy)]
pub enum Extent {
    Likeliest,
    All,
}

impl Extent {
    pub fn all_if(is_wanted: bool) -> Self {
        if is_wanted { Self::All } else { Self::Likeliest }
    }

    fn of(self, found: &Found, annotation: &Annotation, budget: usize) -> Origins {
        match self {
            Self::Likeliest => origins::cut(found, &peoples_words(annotation), budget),
            Self::All => Origins::of(found, 0),
        }
    }
}

/// Has what it takes to show an annotation, and no store.
pub struct Presenter {
    locator: Arc<Locator>,
    changes: Arc<Changes>,
    claimants: Arc<Claimants>,
}

impl Presenter {
    pub fn new(locator: Arc<Locator>, changes: Arc<Changes>, claimants: Arc<Claimants>) -> Self {
        Self { locator, changes, claimants }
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
            files: None,
            branch: self.locator.other_branch(annotation),
            quality: annotation.quality_check.as_ref().map(|check| check.score),
            reasons: reasons(annotation),
            replies: Some(annotation.extras.thread.len()).filter(|&count| count > 0),
            flags: self.flags(annotation),
        }
    }

    pub fn full<'a>(&self, annotation: &'a Annotation) -> Full<'a> {
        self.full_with(annotation, Extent::Likeliest)
    }

    pub fn full_with<'a>(&self, annotation: &'a Annotation, extent: Extent) -> Full<'a> {
        let found = self.locator.origins(annotation);
        let (own, further) = found.split_first().unzip();
        let others = other_elements(annotation, further.unwrap_or_default(), extent);
        Full {
            id: &annotation.id,
            route: &annotation.route,
            comment: &annotation.comment,
            scope: annotation.captured().scope().map(aim::scope),
            page_state: annotation.captured().held().and_then(aim::page_state),
            tried: Tried::all(annotation.captured(), own),
            pointing: pointing::in_words(annotation, &others),
            status: annotation.status,
            timestamp: annotation.timestamp,
            flags: self.flags(annotation),
            thread: &annotation.extras.thread,
            reasons: reasons(annotation),
            comparison: annotation.comparison().map(|comparison| findings::in_words(&comparison.changes)),
            source: self.locator.source(annotation),
            source_context: self.locator.context(annotation),
            origins: own.map(|own| extent.of(own, annotation, origins::BUDGET)).unwrap_or_default(),
            search_hints: SearchHints::of(annotation.captured(), own.map_or(&[], |own| &own.hints)),
            page_data: PageData::of(annotation, others),
            images: &annotation.extras.images,
            change: self.changes.of(annotation),
            lifecycle: &annotation.lifecycle,
            amendments: &annotation.extras.amendments,
            quality_check: annotation.quality_check.as_ref(),
            notice: DATA_NOTICE,
        }
    }

    pub fn page_view<'a>(&self, annotation: &'a Annotation) -> PageView<'a> {
        let Flags { awaiting_answer, stalled, failed, .. } = self.flags(annotation);
        PageView {
            annotation,
            actions: PageAction::allowed_on(annotation),
            thread: &annotation.extras.thread,
            images: &annotation.extras.images,
            comparison: annotation.comparison(),
            awaiting_answer,
            stalled,
            failed,
            amendments: &annotation.extras.amendments,
        }
    }

    pub fn page_views<'a>(&self, annotations: &'a [Annotation]) -> Vec<PageView<'a>> {
        annotations.iter().map(|annotation| self.page_view(annotation)).collect()
    }

    pub fn briefs<'a>(&self, page: &'a Page) -> List<'a> {
        List { annotations: page.annotations.iter().map(|item| self.brief(item)).collect(), total: page.total }
    }

    /// As many as fit an agent's context, each with the files that its fix is likely to edit.
    pub fn briefs_to_hand_out<'a>(&self, page: &'a Page) -> List<'a> {
        let mut list = self.briefs(page).bounded();
        for (brief, annotation) in list.annotations.iter_mut().zip(&page.annotations) {
            brief.files = Some(self.footprint(annotation));
        }
        list.bounded()
    }

    pub fn footprint(&self, annotation: &Annotation) -> Footprint {
        Footprint::of(&self.locator.origins(annotation))
    }

    /// The origins of what a page shows now for an annotation's element.
    pub fn origins_now(&self, annotation: &Annotation, mut shown: Fingerprint, extent: Extent) -> Origins {
        if let Some(app) = annotation.captured().app() {
            shown.note_app(app);
        }
        extent.of(&self.locator.origins_now(shown.captured(), &annotation.comment), annotation, origins::BUDGET)
    }

    pub fn links(&self, annotation: &Annotation) -> Vec<Link> {
        let found = self.locator.origins(annotation);
        found.first().map(|own| origins::links(own, annotation.captured().tag_name())).unwrap_or_default()
    }

    pub fn files_quoted_for(&self, annotation: &Annotation) -> Vec<PathBuf> {
        self.locator.files_quoted_for(annotation)
    }

    /// For an element that has no annotation yet.
    pub fn links_now(&self, captured: Captured<'_>) -> Vec<Link> {
        origins::links(&self.locator.origins_now(captured, ""), captured.tag_name())
    }

    /// The text of its file in `tasks/`.
    pub fn ticket(&self, annotation: &Annotation) -> String {
        ticket::for_backlog(annotation, &self.full(annotation))
    }

    /// The ticket for a command that `watch --exec` runs.
    pub fn worker_ticket(&self, annotation: &Annotation) -> String {
        ticket::for_worker(annotation, &self.full(annotation))
    }

    /// The ticket to paste into a chat that has no way to remarq.
    pub fn chat_ticket(&self, annotation: &Annotation) -> String {
        ticket::for_chat(&self.full(annotation))
    }

    /// For a comment that is in no store. What is noted of its lines on the way is not kept.
    pub fn chat_ticket_of_unsent(&self, unsent: &Annotation) -> String {
        self.locator.note_created(unsent);
        let text = self.chat_ticket(unsent);
        self.locator.note_deleted(&unsent.id);
        text
    }

    fn flags(&self, annotation: &Annotation) -> Flags {
        Flags {
            awaiting_answer: annotation.is_awaiting_answer(),
            stalled: self.claimants.is_stalled(annotation),
            failed: attempts::failure(annotation).is_some(),
            do_not_act: (annotation.status == Status::Draft).then_some("a draft: its author has not submitted it"),
        }
    }
}

fn other_elements(annotation: &Annotation, found: &[Found], extent: Extent) -> Vec<OtherElement> {
    let first = annotation.captured();
    let budget = (FURTHER_BUDGET / found.len().max(1)).clamp(LEAST_BUDGET, origins::BUDGET);
    let describe = |(index, element)| {
        let found = found.get(index);
        let origins = found.map(|found| extent.of(found, annotation, budget)).unwrap_or_default();
        OtherElement::of(element, first, found, origins)
    };
    first.others().take(MAX_OTHER_ELEMENTS).enumerate().map(describe).collect()
}

fn peoples_words(annotation: &Annotation) -> String {
    let replies = annotation.extras.thread.iter().map(|reply| reply.message.as_str());
    let by_people = annotation.lifecycle.iter().filter(|event| !event.is_by_agent());
    let reasons = by_people.filter_map(|event| event.reason.as_deref());
    [annotation.comment.as_str()].into_iter().chain(replies).chain(reasons).collect::<Vec<_>>().join("\n")
}

fn reasons(annotation: &Annotation) -> Reasons<'_> {
    Reasons {
        rejection: annotation.rejection().map(reason),
        reopened: annotation.reopening().map(reason),
        failure: attempts::failure(annotation).map(reason),
    }
}

fn reason(event: &Event) -> &str {
    event.reason.as_deref().unwrap_or("(no reason was given)")
}
