//! The record of one claim: where its snapshot is, and once it has ended, what changed.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::difference::FileChange;
use super::name::Name;
use crate::core::annotation::{Annotation, AnnotationId, EventKind};

/// Names the claim at one place in an annotation's history. The time tells apart stores that share an id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key(pub String);

impl Key {
    /// Nothing if the event there is no claim.
    pub fn at(annotation: &Annotation, at: usize) -> Option<Self> {
        let claim = annotation.lifecycle.get(at).filter(|event| event.kind == EventKind::Acknowledged)?;
        Some(Self(format!("{}@{at}-{}", annotation.id, claim.timestamp)))
    }

    pub fn standing(annotation: &Annotation) -> Option<Self> {
        Self::at(annotation, annotation.lifecycle.len().checked_sub(1)?)
    }

    pub fn of_last_fix(annotation: &Annotation) -> Option<Self> {
        Self::at(annotation, annotation.last_fix_position()?.checked_sub(1)?)
    }

    /// An undo edits files too, so it is recorded as an attempt of its own.
    pub fn of_its_undo(&self) -> Self {
        Self(format!("{}-undo", self.0))
    }

    pub fn annotation(&self) -> Option<AnnotationId> {
        AnnotationId::parse(self.0.split_once('@')?.0).ok()
    }
}

#[derive(Serialize, Deserialize)]
pub struct Open {
    /// The folder in which the agent works.
    pub root: PathBuf,
    pub started: u64,
    pub branch: Option<String>,
    pub snapshot: String,
}

#[derive(Serialize, Deserialize)]
pub struct Ended {
    pub root: PathBuf,
    pub ended: u64,
    pub files: Vec<FileChange>,
    /// Attempts that ran in the same folder for part of the time.
    pub rivals: Vec<Key>,
    pub switched_branch: bool,
    pub undo: Option<Undoing>,
}

/// It is written before any file is touched, so that an undo which was cut short can be finished.
#[derive(Serialize, Deserialize)]
pub struct Undoing {
    /// From each file as it was found, to how it is to be. None is a rename.
    pub steps: Vec<FileChange>,
    pub is_finished: bool,
}

impl Ended {
    pub fn new(root: PathBuf, ended: u64, files: Vec<FileChange>) -> Self {
        Self { root, ended, files, rivals: Vec::new(), switched_branch: false, undo: None }
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.files.iter().flat_map(FileChange::names)
    }

    /// All of it that enters the annotation.
    pub fn counts(&self) -> Value {
        let sum = |count: fn(&FileChange) -> usize| self.files.iter().map(count).sum::<usize>();
        json!({ "files": self.files.len(), "added": sum(|it| it.added), "removed": sum(|it| it.removed) })
    }

    pub fn is_undone(&self) -> bool {
        self.undo.as_ref().is_some_and(|undo| undo.is_finished)
    }
}
