use std::sync::Arc;

use super::anchor::Anchor;
use crate::core::annotation::Source;
use crate::core::base::only;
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
        let (outer, inner) = (self.element(), other.element());
        self.file.path == other.file.path && outer.start < inner.start && inner.end <= outer.end
    }

    /// The nearest tag that it is written in.
    pub fn parent(&self) -> Option<Self> {
        let mut earlier = (0..self.index).rev().map(|index| Self { file: Arc::clone(&self.file), index });
        earlier.find(|place| place.encloses(self))
    }

    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.file.path == other.file.path && self.element().is_twin_of(other.element())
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
