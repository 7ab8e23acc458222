//! Where an annotation's element is in the source.
//!
//! What the page captured is settled once, against the files as they are then, and kept as a [`Pick`]. Every later
//! read follows the pick through the edits made since.

#[path = "../queue/inspect.rs"]
pub mod by_source;
#[path = "element.rs"]
mod captured;
mod context;
#[path = "../source/excerpt.rs"]
mod excerpt;
#[path = "../source/follow.rs"]
mod follow;
#[path = "../peers/questions.rs"]
pub mod live;
mod picks;
#[path = "entries.rs"]
pub mod queries;
mod search;

use std::collections::HashMap;
use std::sync::Arc;

pub use context::SourceContext;
use parking_lot::Mutex;
use picks::{Anchor, Pick, Picks};

use super::Core;
use super::project::Project;
use super::record::{Annotation, Source};
use super::store::Swap;
use crate::source::{self, Element, Manifest, Position, SourceFile};

const MAX_REMEMBERED: usize = 10_000;

/// An element of a file as that is now.
#[derive(Clone)]
struct Place {
    file: Arc<SourceFile>,
    index: usize,
}

impl Place {
    fn element(&self) -> &Element {
        &self.file.elements[self.index]
    }

    fn source(&self) -> Source {
        let Element { start, component, .. } = self.element();
        Source::at(&self.file.path, *start, component.as_deref())
    }
}

pub(super) struct Locator {
    project: Project,
    manifest: Manifest,
    picks: Picks,
    /// Which element a position became, between two contents of a file.
    followed: Mutex<HashMap<(u64, u64, Position), Option<usize>>>,
}

impl Locator {
    pub fn new(project: &Project) -> Self {
        let (manifest, picks) = (Manifest::new(project.root()), Picks::new(project));
        Self { project: project.clone(), manifest, picks, followed: Mutex::default() }
    }

    /// Keeps the source of a new annotation as it is now. A search can take long, so that is left to the first read.
    pub fn note(&self, swaps: &[Swap<'_>]) {
        // Several at once are an import, whose pages saw other files.
        if let [Swap::Create(annotation)] = swaps
            && let Some(pick) = self.settle_at_once(annotation)
        {
            self.picks.save(annotation, &pick);
        }
        for swap in swaps {
            if let Swap::Delete(annotation) = swap {
                self.picks.remove(&annotation.id);
            }
        }
    }

    pub fn close(&self) {
        self.picks.remove_unused_copies();
    }

    fn pick(&self, annotation: &Annotation) -> Option<Pick> {
        self.picks
            .load(annotation)
            .or_else(|| self.settle(annotation).inspect(|pick| self.picks.save(annotation, pick)))
    }

    fn anchor(&self, place: &Place) -> Anchor {
        self.picks.keep_copy(&place.file, || self.manifest.read(&place.file.path));
        let Element { start, component, .. } = place.element();
        let component = component.as_deref().map(str::to_owned);
        Anchor { file: place.file.path.clone(), copy: place.file.hash, position: *start, component }
    }

    fn follow(&self, anchor: &Anchor) -> Option<Place> {
        let file = self.manifest.file(&anchor.file)?;
        let index_in = |elements: &[Element]| elements.binary_search_by_key(&anchor.position, |e| e.start).ok();
        if file.hash == anchor.copy {
            return Some(Place { index: index_in(&file.elements)?, file });
        }
        let key = (anchor.copy, file.hash, anchor.position);
        let remembered = self.followed.lock().get(&key).copied();
        let index = remembered.unwrap_or_else(|| {
            let before = source::parse(&anchor.file, &self.picks.copy(anchor.copy)?).ok()?;
            let index = follow::follow(&before, index_in(&before)?, &file.elements);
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
    fn stale(&self, annotation: &Annotation, anchor: Option<&Anchor>) -> Option<Source> {
        let settled = anchor.map(|anchor| Source::at(&anchor.file, anchor.position, anchor.component.as_deref()));
        let source = settled.or_else(|| annotation.fingerprint.source())?;
        Some(Source { file: self.project.relative(source.file.as_ref()), stale: true, ..source })
    }
}

impl Core {
    /// Every item of a list asks this. While its file is unchanged, it costs one small read and one `stat`.
    pub fn locate(&self, annotation: &Annotation) -> Option<Source> {
        let anchor = self.locator.pick(annotation).and_then(|pick| pick.element);
        let Some(place) = anchor.as_ref().and_then(|anchor| self.locator.follow(anchor)) else {
            return self.locator.stale(annotation, anchor.as_ref());
        };
        let source = place.source();
        Some(Source { component: source.component.or_else(|| annotation.fingerprint.source()?.component), ..source })
    }
}

#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod tests;
