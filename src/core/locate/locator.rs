//! Where an annotation's element is in the source.
//!
//! What the page captured is settled once, against the files as they are then, and kept as a [`Pick`]. Every later
//! read follows the pick through the edits made since.

use std::collections::HashMap;

use super::anchor::Anchor;
use super::context::{CallSite, SourceContext};
use super::element::{self, Settled, Use};
use super::entries::Catalog;
use super::origins::found::Found;
use super::origins::{self, Subject};
use super::picks::{Pick, Picks, Site};
use super::place::Place;
use super::search::Search;
use super::sources::Sources;
use super::today::{Followed, Today};
use crate::core::annotation::{Annotation, AnnotationId, Captured, Source};
use crate::core::base::now_ms;
use crate::core::project::Project;
use crate::core::source;

const MAX_CANDIDATES: usize = 4;
/// As many as the overlay lets a person add.
const MAX_FURTHER: usize = 19;

pub struct Locator {
    sources: Sources,
    picks: Picks,
    followed: Followed,
}

impl Locator {
    pub fn new(project: &Project) -> Self {
        Self { sources: Sources::new(project), picks: Picks::new(project), followed: Followed::default() }
    }

    pub fn catalog(&self) -> Catalog<'_> {
        Catalog::of(&self.sources)
    }

    /// Keeps the source of a new annotation as it is now. A search can take long, so that is left to the first read.
    pub fn note_created(&self, annotation: &Annotation) {
        if let Some(settled) = element::settle_at_once(&self.sources, annotation.captured(), annotation.timestamp) {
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
        let Some(place) = anchor.as_ref().and_then(|anchor| self.today().element(anchor)) else {
            return self.stale(captured, anchor.as_ref());
        };
        let source = place.source();
        Some(Source { component: source.component.or_else(|| captured.source()?.component), ..source })
    }

    pub fn context(&self, annotation: &Annotation) -> SourceContext {
        let pick = self.pick(annotation);
        let anchor = pick.as_ref().and_then(|pick| pick.element.as_ref());
        let mut context = match anchor.and_then(|anchor| self.today().element(anchor)) {
            Some(place) => SourceContext { excerpt: self.excerpt(&place), ..SourceContext::default() },
            None => self.guesses(annotation.captured()),
        };
        if let Some(pick) = pick {
            context.found_by = pick.element.map(|_| pick.found_by);
            context.call_sites = pick.call_sites.into_iter().map(|site| self.call_site(site)).collect();
        }
        context
    }

    /// For its element, and then for each further one. They are looked for once, and followed from then on.
    pub fn origins(&self, annotation: &Annotation) -> Vec<Found> {
        let (today, pick) = (self.today(), self.pick(annotation));
        // A file that was missing or broken at the first look may be back.
        let knows_enough = |kept: &Vec<Found>| {
            let has_appeared = || pick.as_ref().and_then(|pick| today.element(pick.element.as_ref()?)).is_some();
            kept.first().is_some_and(|own| own.element.is_some() || !has_appeared())
        };
        let kept = self.picks.load_origins(annotation).filter(knows_enough);
        let all = kept.unwrap_or_else(|| self.gather_origins(annotation, pick, &today));
        all.into_iter().map(|found| origins::follow(found, &today)).collect()
    }

    /// For an element that a page shows now. Nothing is kept.
    pub fn origins_now(&self, captured: Captured<'_>, comment: &str) -> Found {
        origins::follow(self.origins_of(captured, comment, now_ms()), &self.today())
    }

    fn gather_origins(&self, annotation: &Annotation, pick: Option<Pick>, today: &Today<'_>) -> Vec<Found> {
        let (captured, comment) = (annotation.captured(), annotation.comment.as_str());
        let (element, sites) = pick.map(|pick| (pick.element, pick.call_sites)).unwrap_or_default();
        let place = element.and_then(|anchor| today.element(&anchor));
        let uses: Vec<_> = sites.iter().filter_map(|site| today.element(site.anchor.as_ref()?)).collect();
        let own = origins::gather(&Subject { sources: &self.sources, captured, comment, place, uses: &uses });
        let others =
            captured.others().take(MAX_FURTHER).map(|other| self.origins_of(other, comment, annotation.timestamp));
        let all: Vec<_> = [own].into_iter().chain(others).collect();

        let copies: HashMap<_, _> = all.iter().flat_map(Found::anchors).map(|anchor| (anchor.copy, anchor)).collect();
        if copies.values().all(|anchor| self.picks.keep_copy(anchor, &self.sources.tree)) {
            self.picks.save_origins(annotation, copies.into_keys().collect(), &all);
        }
        all
    }

    fn origins_of(&self, captured: Captured<'_>, comment: &str, picked_at: u64) -> Found {
        let settled = element::settle(&self.sources, captured, picked_at);
        let (place, uses) = settled.map(|settled| (settled.place, settled.uses)).unwrap_or_default();
        let uses: Vec<_> = uses.into_iter().filter_map(|used| used.place).collect();
        origins::gather(&Subject { sources: &self.sources, captured, comment, place, uses: &uses })
    }

    fn today(&self) -> Today<'_> {
        Today::new(&self.sources, &self.picks, &self.followed)
    }

    fn pick(&self, annotation: &Annotation) -> Option<Pick> {
        let settle_now = || {
            Some(self.keep(annotation, element::settle(&self.sources, annotation.captured(), annotation.timestamp)?))
        };
        self.picks.load(annotation).or_else(settle_now)
    }

    fn keep(&self, annotation: &Annotation, Settled { found_by, place, uses }: Settled) -> Pick {
        let keep_copy = |anchor: &Anchor| _ = self.picks.keep_copy(anchor, &self.sources.tree);
        let anchor = |place: Option<Place>| place.map(|place| place.anchor()).inspect(keep_copy);
        let site = |Use { component, file, place }| Site { component, file, anchor: anchor(place) };
        let pick = Pick { found_by, element: anchor(place), call_sites: uses.into_iter().map(site).collect() };
        self.picks.save(annotation, &pick);
        pick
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
        let uses = element::possible_uses(&self.sources, captured);
        candidates.extend(uses.iter().take(MAX_CANDIDATES).map(Place::source));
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
        let position = anchor.and_then(|anchor| self.today().element(&anchor)).map(|usage| usage.element().start);
        CallSite { file, position, component }
    }
}
