//! Carries anchors to the files as they are now.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use parking_lot::Mutex;

use super::anchor::Anchor;
use super::history::History;
use super::picks::Picks;
use super::place::Place;
use super::sources::Sources;
use crate::core::base::{Position, ProjectPath, text};
use crate::core::source::{self, Alignment, Element, Kinship, SourceFile, Written, content_hash};

const MAX_SUCCESSORS: usize = 10_000;
const MAX_COPIES: usize = 8;

/// The element that stands in another's place, if any does.
type Successor = Option<(usize, Kinship)>;

/// What is kept between answers.
#[derive(Default)]
pub struct Followed {
    /// What became of a position, between two contents of a file.
    successors: Mutex<HashMap<(u64, u64, Position), Successor>>,
    /// The comments of a list mostly share a few.
    copies: Mutex<HashMap<(ProjectPath, u64), Arc<PickedFile>>>,
}

/// A file as it was at a pick.
struct PickedFile {
    text: Vec<u8>,
    elements: Vec<Element>,
}

pub struct Text {
    hash: u64,
    pub lines: Vec<String>,
}

/// It lasts for one answer, and reads each file once.
pub struct Today<'a> {
    sources: &'a Sources,
    picks: &'a Picks,
    followed: &'a Followed,
    pub history: History,
    texts: RefCell<HashMap<ProjectPath, Option<Rc<Text>>>>,
    alignments: RefCell<HashMap<(ProjectPath, u64), Option<Alignment>>>,
}

impl<'a> Today<'a> {
    pub fn new(sources: &'a Sources, picks: &'a Picks, followed: &'a Followed, history: History) -> Self {
        Self { sources, picks, followed, history, texts: RefCell::default(), alignments: RefCell::default() }
    }

    pub fn element(&self, anchor: &Anchor) -> Option<Place> {
        let file = self.sources.manifest.file(&anchor.file)?;
        if file.hash == anchor.copy {
            return Some(Place { index: index_of(anchor, &file.elements)?, file });
        }
        let key = (anchor.copy, file.hash, anchor.position);
        let successor = remember(&self.followed.successors, MAX_SUCCESSORS, key, || self.successor(anchor, &file));
        let (index, kinship) = successor??;
        (kinship >= self.history.least_kinship(file.version.modified)).then_some(Place { file, index })
    }

    /// `None` when either version cannot be read.
    fn successor(&self, anchor: &Anchor, file: &SourceFile) -> Option<Successor> {
        let copy = remember(&self.followed.copies, MAX_COPIES, (anchor.file.clone(), anchor.copy), || {
            let text = self.picks.copy(anchor.copy)?;
            Some(Arc::new(PickedFile { elements: source::parse(&anchor.file, &text).ok()?, text }))
        })?;
        let text = self.sources.text_of(file)?;
        let before = Written { text: &copy.text, elements: &copy.elements, index: index_of(anchor, &copy.elements)? };
        let found = source::follow(&copy.elements, before.index, &file.elements);
        Some(
            found.map(|index| {
                (index, source::kinship(before, Written { text: &text, elements: &file.elements, index }))
            }),
        )
    }

    pub fn is_built(&self, file: &str) -> bool {
        self.sources.is_built(file)
    }

    pub fn line(&self, anchor: &Anchor) -> Option<Anchor> {
        let now = self.text(&anchor.file)?;
        if now.hash == anchor.copy {
            return Some(anchor.clone());
        }
        let align = || Some(Alignment::of(&text::lines(&self.picks.copy(anchor.copy)?), &now.lines));
        let mut alignments = self.alignments.borrow_mut();
        let alignment = alignments.entry((anchor.file.clone(), anchor.copy)).or_insert_with(align).as_ref()?;
        let position = Position { line: alignment.follow(anchor.position.line)?, column: 0 };
        Some(Anchor { copy: now.hash, position, ..anchor.clone() })
    }

    pub fn text(&self, file: &ProjectPath) -> Option<Rc<Text>> {
        let read = || {
            let content = self.sources.tree.read(file)?;
            Some(Rc::new(Text { hash: content_hash(&content), lines: text::lines(&content) }))
        };
        self.texts.borrow_mut().entry(file.clone()).or_insert_with(read).clone()
    }
}

fn index_of(anchor: &Anchor, elements: &[Element]) -> Option<usize> {
    elements.binary_search_by_key(&anchor.position, |element| element.start).ok()
}

fn remember<K: Eq + Hash, V: Clone>(
    kept: &Mutex<HashMap<K, V>>,
    most: usize,
    key: K,
    find: impl FnOnce() -> Option<V>,
) -> Option<V> {
    if let Some(known) = kept.lock().get(&key) {
        return Some(known.clone());
    }
    let found = find()?;
    let mut kept = kept.lock();
    if kept.len() >= most {
        kept.clear();
    }
    kept.insert(key, found.clone());
    Some(found)
}
