//! `annotations.json` and `tasks/`: copies of the local store for people and tools that read files.
//!
//! They are written off the write path, by one process at a time, from a cursor in the database. The cursor moves
//! last, so whatever a crash left undone is done again.

mod json_file;
mod quoted_files;
mod tickets;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use self::quoted_files::QuotedFiles;
use crate::core::annotation::{Annotation, AnnotationId};
use crate::core::base::{Result, blocking, lock};
use crate::core::peers::Wakeups;
use crate::core::present::Presenter;
use crate::core::project::{Project, owner};
use crate::core::store::Mirror;

/// Lets a burst of writes share one update, and keeps the update away from the call that caused it.
const GATHER: Duration = Duration::from_millis(50);
/// Rewriting the JSON file costs as much as the store is large, so it rests between updates.
const REST: Duration = Duration::from_millis(350);

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    /// What changed since the cursor.
    Changes,
    /// Also whatever was deleted, edited or left half-done.
    Everything,
}

pub struct Outputs {
    project: Project,
    mirror: Mirror,
    presenter: Arc<Presenter>,
    quoted: Mutex<QuotedFiles>,
}

impl Outputs {
    pub fn new(project: Project, mirror: Mirror, presenter: Arc<Presenter>) -> Self {
        Self { project, mirror, presenter, quoted: Mutex::default() }
    }

    pub fn ticket_file(&self, id: &AnnotationId) -> PathBuf {
        tickets::path(&self.project, id)
    }

    /// Brings the files up to date, whatever was done to them.
    pub fn repair(&self) -> Result<()> {
        if self.project.has_store() { self.update(Scope::Everything).map(drop) } else { Ok(()) }
    }

    /// The last update of a process. A store that does not open has no outputs to bring up to date.
    pub fn finish(&self) -> Result<()> {
        self.rescue()?;
        let is_behind = self.project.database().exists() && self.is_behind().unwrap_or(false);
        let result = if is_behind { self.update(Scope::Changes).map(drop) } else { Ok(()) };
        let has_watched = self.project.database().exists() && self.quoted.lock().known_up_to.is_some();
        let result = result.and_then(|()| if has_watched { self.follow_edits() } else { Ok(()) });
        self.mirror.close();
        result
    }

    /// Runs for the life of the process. A lasting fault is reported once.
    pub async fn keep_current(self: Arc<Self>, mut wakeups: Wakeups) {
        let mut scope = Scope::Everything;
        let mut reported = None;
        loop {
            let outputs = Arc::clone(&self);
            match blocking::run(move || {
                outputs.update(scope).and_then(|did_work| outputs.follow_edits().map(|()| did_work))
            })
            .await
            {
                Ok(did_work) => {
                    (scope, reported) = (Scope::Changes, None);
                    if did_work {
                        tokio::time::sleep(REST).await;
                    }
                }
                Err(error) => {
                    let message = Some(error.to_string());
                    let outputs = Arc::clone(&self);
                    if message != reported {
                        tracing::warn!("{error}");
                    // Only once the fault has lasted, or whatever deleted the database might delete the copy too.
                    } else if let Err(error) = blocking::run(move || outputs.rescue()).await {
                        tracing::warn!("{error}");
                    }
                    reported = message;
                    tokio::time::sleep(REST).await;
                }
            }
            wakeups.next_burst(GATHER).await;
        }
    }

    /// Rewrites the tickets whose lines an edit of the source has moved.
    fn follow_edits(&self) -> Result<()> {
        let mut quoted = self.quoted.lock();
        self.learn_quoted_files(&mut quoted)?;
        let outdated = quoted.take_outdated();
        if outdated.is_empty() {
            return Ok(());
        }
        self.rewrite(&outdated, &mut quoted).inspect_err(|_| quoted.put_back(outdated))
    }

    fn learn_quoted_files(&self, quoted: &mut QuotedFiles) -> Result<()> {
        let written = self.mirror.standing()?.written;
        let mut closed = HashSet::new();
        match quoted.known_up_to {
            Some(known) if known == written => return Ok(()),
            Some(known) => self.mirror.each_changed(known, |id, annotation| {
                match annotation.filter(|annotation| annotation.status.is_actionable()) {
                    Some(annotation) => self.note_quoted_files(&annotation, quoted),
                    None => _ = closed.insert(id.clone()),
                }
                Ok(())
            })?,
            None => self.mirror.each_actionable(|annotation| {
                self.note_quoted_files(&annotation, quoted);
                Ok(())
            })?,
        }
        quoted.forget(&closed);
        quoted.known_up_to = Some(written);
        Ok(())
    }

    fn note_quoted_files(&self, annotation: &Annotation, quoted: &mut QuotedFiles) {
        let files = self.presenter.files_quoted_for(annotation);
        quoted.note(&annotation.id, &self.ticket_file(&annotation.id), files);
    }

    fn rewrite(&self, ids: &HashSet<AnnotationId>, quoted: &mut QuotedFiles) -> Result<()> {
        owner::refuse_if_web_remarq_runs(&self.project)?;
        let _alone = lock::exclusive(&self.project.upkeep_lock())?;
        for id in ids {
            if let Some(annotation) = self.mirror.get(id)?.filter(|annotation| annotation.status.is_actionable()) {
                tickets::write(&self.project, &self.presenter, &annotation)?;
                self.note_quoted_files(&annotation, quoted);
            }
        }
        Ok(())
    }

    fn rescue(&self) -> Result<()> {
        json_file::rescue(&self.mirror, &self.project)
    }

    fn is_behind(&self) -> Result<bool> {
        let standing = self.mirror.standing()?;
        Ok(standing.written < standing.head)
    }

    /// Says whether there was anything to do.
    fn update(&self, scope: Scope) -> Result<bool> {
        if scope == Scope::Changes && !self.is_behind()? {
            return Ok(false);
        }
        let Self { project, mirror, presenter, .. } = self;
        mirror.prepare()?;
        owner::refuse_if_web_remarq_runs(project)?;
        let _alone = lock::exclusive(&project.upkeep_lock())?;
        let standing = mirror.standing()?;
        let is_behind = standing.written < standing.head;

        // Each is tried even if the other fails; the cursor waits for both.
        let tickets = match scope {
            Scope::Changes => tickets::update(mirror, project, presenter, standing.written),
            Scope::Everything => tickets::repair(mirror, project, presenter),
        };
        if is_behind || !json_file::is_as_written(mirror, project)? {
            json_file::write(mirror, project)?;
        }
        tickets?;
        if is_behind {
            mirror.note_written(standing.head)?;
        }
        Ok(true)
    }
}
