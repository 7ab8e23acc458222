use std::sync::Arc;

use super::anchor::Anchor;
use crate::core::annotation::Source;
use crate::core::base::{Position, only};
use crate::core::source::{Element, SourceFile};

/// An element of a file as that is now.
#[derive(Clone)]
pub struct Place {
    pub file: Arc<SourceFile>,
    pub index: usize,
}

impl Place {
    /// The element of `file` that is wanted, unless there are several.
    pub fn only_in(file: &Arc<SourceFile>, wanted: impl Fn(&Element) -> bool) -> Option<Self> {
        let (index, _) = only(file.elements.iter().enumerate().filter(|(_, element)| wanted(element)))?;
        Some(Self { file: Arc::clone(file), index })
    }

    pub fn all_in(file: &Arc<SourceFile>, wanted: impl Fn(&Element) -> bool) -> Vec<Self> {
        let found = file.elements.iter().enumerate().filter(|(_, element)| wanted(element));
        found.map(|(index, _)| Self { file: Arc::clone(file), index }).collect()
    }

    pub fn is(&self, other: &Self) -> bool {
        self.index == other.index && self.file.path == other.file.path
    }

    /// Whether the other is written between this one's tags.
    pub fn encloses(&self, other: &Self) -> bool {
        self.file.path == other.file.path && self.element().encloses(other.element())
    }

    /// The nearest tag that it is written in.
    pub fn parent(&self) -> Option<Self> {
        let index = self.file.elements[..self.index].iter().rposition(|outer| outer.encloses(self.element()))?;
        Some(Self { file: Arc::clone(&self.file), index })
    }

    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.file.path == other.file.path && self.element().is_twin_of(other.element())
    }

    /// Identical elements are numbered in order, so an edit can hand one's id to another.
    pub fn keeps_stamp(&self, stamped_at: Position, is_untouched: bool) -> bool {
        let own = self.element();
        is_untouched && own.start == stamped_at || Self::only_in(&self.file, |other| other.is_twin_of(own)).is_some()
    }

    pub fn element(&self) -> &Element {
        &self.file.elements[self.index]
    }

    pub fn anchor(&self) -> Anchor {
        let Element { start, component, .. } = self.element();
        Anchor {
            position: *start,
            component: component.as_deref().map(str::to_owned),
            ..Anchor::on_line(&self.file, 0)
        }
    }

    pub fn source(&self) -> Source {
        let Element { start, component, .. } = self.element();
        Source::at(&self.file.path, *start, component.as_deref())
    }
}
