//! The files around one element: its own, those that use its component, and what they import.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::imports;
use crate::core::base::{ProjectPath, text};
use crate::core::locate::anchor::Anchor;
use crate::core::locate::origins::subject::Subject;
use crate::core::locate::place::Place;
use crate::core::source::SourceFile;
use crate::core::source::strings::{Literal, Strings, TextFile};

pub struct Surroundings<'a> {
    pub subject: &'a Subject<'a>,
    /// The element's own tag, then its uses.
    pub tags: Vec<Place>,
    /// The files of those, or that the page named.
    pub near: Vec<Arc<TextFile>>,
    all: OnceCell<Vec<Arc<TextFile>>>,
    imported: OnceCell<Vec<(Arc<TextFile>, usize)>>,
    depths: OnceCell<HashMap<ProjectPath, usize>>,
}

impl<'a> Surroundings<'a> {
    pub fn of(subject: &'a Subject<'a>) -> Self {
        let tags: Vec<_> = subject.place.iter().chain(subject.uses).cloned().collect();
        let is_sole =
            |files: &Vec<Arc<SourceFile>>| matches!(&files[..], [file] if !subject.sources.is_built(&file.path));
        let named = subject.sources.named_by(subject.captured).filter(is_sole).unwrap_or_default();
        let mut near = Vec::<Arc<TextFile>>::new();
        for file in tags.iter().map(|tag| &tag.file).chain(&named) {
            let is_new = near.iter().all(|known| known.path != file.path);
            near.extend(is_new.then(|| subject.sources.texts.file(&file.path)).flatten());
        }
        Self { subject, tags, near, all: OnceCell::new(), imported: OnceCell::new(), depths: OnceCell::new() }
    }

    /// The store's own files repeat every word that was ever picked.
    pub fn all(&self) -> &[Arc<TextFile>] {
        let sources = self.subject.sources;
        self.all.get_or_init(|| {
            let has_own_folder = sources.project.data_file().starts_with(sources.project.state_folder());
            let is_the_apps = |file: &&Arc<TextFile>| {
                has_own_folder || !sources.project.is_store_file(&sources.tree.path(&file.path))
            };
            sources.texts.recent_files().iter().filter(is_the_apps).cloned().collect()
        })
    }

    /// Each with how many imports lead to it, nearest first.
    pub fn imported(&self) -> &[(Arc<TextFile>, usize)] {
        self.imported.get_or_init(|| imports::reached_from(&self.near, self.all(), &self.subject.sources.tree))
    }

    pub fn import_depth(&self, file: &TextFile) -> Option<usize> {
        let depths = || self.imported().iter().map(|(file, depth)| (file.path.clone(), *depth)).collect();
        self.depths.get_or_init(depths).get(&file.path).copied()
    }

    pub fn strings<'f>(&self, file: &'f TextFile) -> &'f Strings {
        file.strings(file, &self.subject.sources.tree)
    }

    /// The innermost tag that a literal is written in.
    pub fn tag_around(&self, file: &TextFile, literal: &Literal) -> Option<Place> {
        let markup = self.subject.sources.manifest.file(&file.path).filter(|markup| markup.hash == file.hash)?;
        let begun = markup.elements.partition_point(|element| element.start <= literal.start);
        let index = markup.elements[..begun].iter().rposition(|element| literal.start < element.end)?;
        Some(Place { file: markup, index })
    }

    /// Of a literal that spans lines, the first line that `holds` accepts.
    pub fn anchor(&self, file: &TextFile, literal: &Literal, holds: impl Fn(&str) -> bool) -> Anchor {
        let (first, last) = (literal.start.line, literal.last_line);
        let search = || {
            let lines = text::lines(&self.subject.sources.tree.read(&file.path)?);
            (first..=last).find(|&number| lines.get(number as usize - 1).is_some_and(|line| holds(line)))
        };
        Anchor::on_line(file, (first < last).then(search).flatten().unwrap_or(first))
    }
}

pub fn is_inside(tag: &Place, file: &TextFile, literal: &Literal) -> bool {
    let is_same_file = tag.file.path == file.path && tag.file.hash == file.hash;
    is_same_file && (tag.element().start..tag.element().end).contains(&literal.start)
}

pub fn is_same_tag(one: &Place, other: &Place) -> bool {
    one.file.path == other.file.path && one.element().start == other.element().start
}
