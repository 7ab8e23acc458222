//! Carries anchors to the files as they are now.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use parking_lot::Mutex;

use super::anchor::Anchor;
use super::picks::Picks;
use super::place::Place;
use super::sources::Sources;
use crate::core::base::{Position, ProjectPath, text};
use crate::core::source::{self, Alignment, Element, content_hash};

const MAX_REMEMBERED: usize = 10_000;

/// Which element a position became, between two contents of a file.
pub type Followed = Mutex<HashMap<(u64, u64, Position), Option<usize>>>;

pub struct Text {
    hash: u64,
    pub lines: Vec<String>,
}

/// It lasts for one answer, and reads each file once.
pub struct Today<'a> {
    sources: &'a Sources,
    picks: &'a Picks,
    followed: &'a Followed,
    texts: RefCell<HashMap<ProjectPath, Option<Rc<Text>>>>,
    alignments: RefCell<HashMap<(ProjectPath, u64), Option<Alignment>>>,
}

impl<'a> Today<'a> {
    pub fn new(sources: &'a Sources, picks: &'a Picks, followed: &'a Followed) -> Self {
        Self { sources, picks, followed, texts: RefCell::default(), alignments: RefCell::default() }
    }

    pub fn element(&self, anchor: &Anchor) -> Option<Place> {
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
