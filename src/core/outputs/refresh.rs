//! Rewrites tickets that no change to the store outdated: after an edit of the source, or whatever was done to the folder.
//!
//! Finding a ticket's lines can mean searching the project, so that is done without the lock that every step needs.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use super::quoted_files::QuotedFiles;
use super::tickets;
use crate::core::annotation::{Annotation, AnnotationId};
use crate::core::base::{Result, lock};
use crate::core::present::Presenter;
use crate::core::project::{Project, owner};
use crate::core::store::{Cursor, Mirror};

pub struct Refresher {
    project: Project,
    mirror: Arc<Mirror>,
    presenter: Arc<Presenter>,
    quoted: QuotedFiles,
    /// Those that this process has not looked at yet.
    unchecked: Vec<AnnotationId>,
}

impl Refresher {
    pub fn new(project: &Project, mirror: &Arc<Mirror>, presenter: &Arc<Presenter>) -> Self {
        let (project, mirror, presenter) = (project.clone(), Arc::clone(mirror), Arc::clone(presenter));
        Self { project, mirror, presenter, quoted: QuotedFiles::default(), unchecked: Vec::new() }
    }

    pub fn has_watched(&self) -> bool {
        self.quoted.known_up_to.is_some()
    }

    /// `ids` are all that had a ticket at `cursor`. The files that each quotes are noted as it is checked.
    pub fn doubt(&mut self, ids: HashSet<AnnotationId>, cursor: Cursor) {
        self.quoted.known_up_to = Some(cursor);
        self.unchecked = ids.into_iter().collect();
    }

    /// Looks at those in doubt. Says whether any are left at the deadline.
    pub fn check(&mut self, deadline: Option<Instant>) -> Result<bool> {
        while let Some(id) = self.unchecked.last() {
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return Ok(true);
            }
            self.refresh(&id.clone())?;
            self.unchecked.pop();
        }
        Ok(false)
    }

    /// Rewrites those whose lines an edit has moved. The tickets reflect the store's changes up to `written`.
    pub fn follow_edits(&mut self, written: Cursor) -> Result<()> {
        self.learn_quoted_files(written)?;
        let outdated = self.quoted.take_outdated();
        outdated.iter().try_for_each(|id| self.refresh(id)).inspect_err(|_| self.quoted.put_back(outdated))
    }

    pub fn refresh(&mut self, id: &AnnotationId) -> Result<()> {
        let Some(annotation) = self.mirror.get(id)?.filter(|it| it.status.is_actionable()) else { return Ok(()) };
        let text = self.presenter.ticket(&annotation);
        if tickets::is_due(&self.project, id, &text)? {
            owner::refuse_if_web_remarq_runs(&self.project)?;
            let _alone = lock::exclusive(&self.project.upkeep_lock())?;
            // A later revision gets its ticket from whoever follows the change log.
            if self.mirror.get(id)?.is_some_and(|now| now.rev == annotation.rev) {
                tickets::replace(&self.project, id, &text)?;
            }
        }
        note(&self.project, &self.presenter, &annotation, &mut self.quoted);
        Ok(())
    }

    fn learn_quoted_files(&mut self, written: Cursor) -> Result<()> {
        let Self { project, mirror, presenter, quoted, .. } = self;
        let Some(known) = quoted.known_up_to.filter(|known| *known < written) else { return Ok(()) };
        let mut closed = HashSet::new();
        mirror.each_changed(known, |id, annotation| {
            match annotation.filter(|annotation| annotation.status.is_actionable()) {
                Some(annotation) => note(project, presenter, &annotation, quoted),
                None => _ = closed.insert(id.clone()),
            }
            Ok(())
        })?;
        quoted.forget(&closed);
        quoted.known_up_to = Some(written);
        Ok(())
    }
}

fn note(project: &Project, presenter: &Presenter, annotation: &Annotation, quoted: &mut QuotedFiles) {
    quoted.note(&annotation.id, &tickets::path(project, &annotation.id), presenter.files_quoted_for(annotation));
}
