//! Where an annotation's element is in the source.
//!
//! What the page captured is settled once, against the files as they are then, and kept as a [`Pick`]. Every later
//! read follows the pick through the edits made since.

use std::collections::HashMap;

use parking_lot::Mutex;

use super::context::{CallSite, SourceContext};
use super::element::{self, Settled, Use};
use super::entries::Catalog;
use super::picks::{Anchor, Pick, Picks, Site};
use super::place::Place;
use super::search::Search;
use super::sources::Sources;
use crate::core::annotation::{Annotation, AnnotationId, Captured, Source};
use crate::core::base::Position;
use crate::core::project::Project;
use crate::core::source::{self, Element};

const MAX_REMEMBERED: usize = 10_000;
const MAX_CANDIDATES: usize = 4;

pub struct Locator {
    sources: Sources,
    picks: Picks,
    /// Which element a position became, between two contents of a file.
    followed: Mutex<HashMap<(u64, u64, Position), Option<usize>>>,
}

impl Locator {
    pub fn new(project: &Project) -> Self {
        Self { sources: Sources::new(project), picks: Picks::new(project), followed: Mutex::default() }
    }

    pub fn catalog(&self) -> Catalog<'_> {
        Catalog::of(&self.sources)
    }

    /// Keeps the source of a new annotation as it is now. A search can take long, so that is left to the first read.
    pub fn note_created(&self, annotation: &Annotation) {
        if let Some(settled) = element::settle_at_once(&self.sources, annotation) {
            self.keep(annotation, settled);
        }
    }

    pub fn note_deleted(&self, id: &AnnotationId) {
        self.picks.remove(id);
    }

    pub fn close(&self) {
        self.picks.remove_unused_copies();
    }

    /// Every item of a list asks this. While its file is unchanged, it costs one small read and one `stat`.
    pub fn source(&self, annotation: &Annotation) -> Option<Source> {
        let captured = annotation.captured();
        let anchor = self.pick(annotation).and_then(|pick| pick.element);
        let Some(place) = anchor.as_ref().and_then(|anchor| self.follow(anchor)) else {
            return self.stale(captured, anchor.as_ref());
        };
        let source = place.source();
        Some(Source { component: source.component.or_else(|| captured.source()?.component), ..source })
    }

    pub fn context(&self, annotation: &Annotation) -> SourceContext {
        let pick = self.pick(annotation);
        let anchor = pick.as_ref().and_then(|pick| pick.element.as_ref());
        let mut context = match anchor.and_then(|anchor| self.follow(anchor)) {
            Some(place) => SourceContext { excerpt: self.excerpt(&place), ..SourceContext::default() },
            None => self.guesses(annotation.captured()),
        };
        if let Some(pick) = pick {
            context.found_by = pick.element.map(|_| pick.found_by);
            context.call_sites = pick.call_sites.into_iter().map(|site| self.call_site(site)).collect();
        }
        context
    }

    fn pick(&self, annotation: &Annotation) -> Option<Pick> {
        let settle_now = || Some(self.keep(annotation, element::settle(&self.sources, annotation)?));
        self.picks.load(annotation).or_else(settle_now)
    }

    fn keep(&self, annotation: &Annotation, Settled { found_by, place, uses }: Settled) -> Pick {
        let anchor = |place: Option<Place>| place.map(|place| self.anchor(&place));
        let site = |Use { component, file, place }| Site { component, file, anchor: anchor(place) };
        let pick = Pick { found_by, element: anchor(place), call_sites: uses.into_iter().map(site).collect() };
        self.picks.save(annotation, &pick);
        pick
    }

    fn anchor(&self, place: &Place) -> Anchor {
        self.picks.keep_copy(&place.file, || self.sources.manifest.read(&place.file.path));
        let Element { start, component, .. } = place.element();
        let component = component.as_deref().map(str::to_owned);
        Anchor { file: place.file.path.clone(), copy: place.file.hash, position: *start, component }
    }

    fn follow(&self, anchor: &Anchor) -> Option<Place> {
        let file = self.sources.manifest.file(&anchor.file)?;
        let index_in = |elements: &[Element]| elements.binary_search_by_key(&anchor.position, |e| e.start).ok();
        if file.hash == anchor.copy {
            return Some(Place { index: index_in(&file.elements)?, file });
        }
        let key = (anchor.copy, file.hash, anchor.position);
        let remembered = self.followed.lock().get(&key).copied();
        let index = remembered.unwrap_or_else(|| {
            let before = source::parse(&anchor.file, &self.picks.copy(anchor.copy)?).ok()?;
            let index = source::follow(&before, index_in(&before)?, &file.elements);
            let mut followed = self.followed.lock();
            if followed.len() >= MAX_REMEMBERED {
                followed.clear();
            }
            followed.insert(key, index);
            index
        });
        Some(Place { file, index: index? })
    }

    /// The captured location, for when nothing confirms it.
    fn stale(&self, captured: Captured<'_>, anchor: Option<&Anchor>) -> Option<Source> {
        let settled = anchor.map(|anchor| Source::at(&anchor.file, anchor.position, anchor.component.as_deref()));
        let source = settled.or_else(|| captured.source())?;
        Some(Source { file: self.sources.project.relative(source.file.as_ref()), stale: true, ..source })
    }

    fn excerpt(&self, place: &Place) -> Option<String> {
        Some(source::excerpt(&self.sources.manifest.read(&place.file.path)?, place.element()))
    }

    /// The file that the page named is searched first; its element may also have moved to another.
    fn guesses(&self, captured: Captured<'_>) -> SourceContext {
        let search = Search::of(captured);
        let best_in = |files: &[_]| search.candidates(files).take(MAX_CANDIDATES).map(|place| place.source()).collect();
        let named = self.sources.named_by(captured).unwrap_or_default();
        let mut candidates: Vec<_> = best_in(&named);
        if candidates.is_empty() {
            candidates = best_in(&self.sources.manifest.recent_files());
        }
        let source_file = match named.as_slice() {
            [file] if captured.source().is_none() => Some(file.path.clone()),
            _ => None,
        };
        SourceContext { source_file, candidates, ..SourceContext::default() }
    }

    fn call_site(&self, Site { component, file, anchor }: Site) -> CallSite {
        let position = anchor.and_then(|anchor| self.follow(&anchor)).map(|usage| usage.element().start);
        CallSite { file, position, component }
    }
}
