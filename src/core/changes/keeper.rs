//! Follows each claim from its snapshot to its change. A fault here never refuses a step: the fix then has no change.

use std::fs::File;
use std::path::Path;

use serde_json::Value;

use super::attempt::{Ended, Key, Open, Undoing};
use super::difference::{self, Contents, FileChange};
use super::edit::{self, Edit};
use super::name::Name;
use super::shelf::Shelf;
use super::snapshot::Snapshot;
use super::undo::{self, Undone};
use super::view::{Absence, Change, ChangedFile, Diff};
use super::{patch, repository};
use crate::core::annotation::claim::Claim;
use crate::core::annotation::{Annotation, AnnotationId, Event};
use crate::core::base::{Error, ErrorKind, ProjectPath, Result, files, now_ms, platform};
use crate::core::project::Project;

pub struct Changes {
    project: Project,
    shelf: Shelf,
}

impl Changes {
    pub fn new(project: &Project) -> Self {
        Self { project: project.clone(), shelf: Shelf::at(project.state_folder().join("changes")) }
    }

    /// The first snapshot reads every file. This takes it before any claim has to wait for that.
    pub fn prepare(&self) {
        let root = self.project.work_tree();
        if repository::holds(root) && self.shelf.newest_name(root).is_none() {
            let taken = self.lock().and_then(|_alone| self.snapshot(root, None));
            taken.map(drop).unwrap_or_else(|error| tracing::debug!("no snapshot was taken: {error}"));
        }
    }

    /// Takes each committed update.
    pub fn note(&self, before: &Annotation, after: &Annotation) {
        let working = |annotation| Claim::on(annotation).and(Key::standing(annotation));
        let (was, is) = (working(before), working(after));
        if was == is {
            return;
        }
        let is_reported = Key::of_last_fix(after) == was;
        let ended = was.map_or(Ok(()), |key| self.end(&key, is_reported));
        if let Err(error) = ended.and(is.map_or(Ok(()), |key| self.begin(&key))) {
            tracing::warn!("the changes for {} cannot be recorded: {error}", after.id);
        }
    }

    pub fn forget(&self, id: &AnnotationId) {
        self.shelf.forget(id);
    }

    /// Records what the standing claim changed, for a report that is about to be committed, and gives the counts.
    pub fn measure(&self, claimed: &Annotation, files: Option<&[String]>) -> Result<Option<Value>> {
        let only =
            files.map(|files| files.iter().map(|file| self.name_of(file)).collect::<Result<Vec<_>>>()).transpose()?;
        let Some((key, open)) = Key::standing(claimed).and_then(|key| Some((key.clone(), self.shelf.open(&key)?)))
        else {
            return Ok(None);
        };
        // A report from a worktree speaks of files that the snapshot did not see.
        if ![open.root.as_path(), self.project.root()].contains(&self.project.work_tree()) {
            return Ok(None);
        }
        let ended = self.lock().and_then(|_alone| self.conclude(&key, &open, only.as_deref()));
        let warn = |error: &Error| tracing::warn!("the changes for {} cannot be read: {error}", claimed.id);
        Ok(ended.inspect_err(warn).ok().map(|ended| ended.counts()))
    }

    /// Makes these edits as the standing claim's change, and gives the counts.
    pub fn make(&self, claimed: &Annotation, edits: &[Edit<'_>]) -> Result<Value> {
        let key = Key::standing(claimed).ok_or_else(|| Error::invalid("an edit needs a claim"))?;
        let root = self.project.root();
        let _alone = self.lock()?;
        let files = edits.iter().map(|edit| edit.prepare(self.contents(root))).collect::<Result<_>>()?;
        let ended = Ended::new(root.to_owned(), now_ms(), files);
        // First, so that a claim that runs beside it learns of it even after a kill.
        self.shelf.save_ended(&key, &ended)?;
        edit::write(&ended.files, self.contents(root)).map(|()| ended.counts())
    }

    /// The annotations whose claims count as running here.
    pub fn under_way(&self) -> Vec<AnnotationId> {
        self.shelf.open_keys().iter().filter_map(Key::annotation).collect()
    }

    /// Ends this annotation's attempts that another machine or release has ended in the store.
    pub fn reconcile(&self, id: &AnnotationId, stored: Option<&Annotation>) -> Result<()> {
        let standing = stored.and_then(|stored| Claim::on(stored).and(Key::standing(stored)));
        let is_over = |key: &&Key| key.annotation().as_ref() == Some(id) && Some(*key) != standing.as_ref();
        self.shelf.open_keys().iter().filter(is_over).try_for_each(|key| self.end(key, self.shelf.ended(key).is_some()))
    }

    /// What the last reported fix changed.
    pub fn of(&self, annotation: &Annotation) -> Result<Change, Absence> {
        self.last_fix(annotation).map(|(_, attempt)| self.describe(&attempt))
    }

    pub fn diff(&self, annotation: &Annotation) -> Result<Result<Diff, Absence>> {
        let (key, attempt) = match self.last_fix(annotation) {
            Ok(found) => found,
            Err(absence) => return Ok(Err(absence)),
        };
        let mut diff = Diff::of(self.describe(&attempt), &attempt.files, self.contents(&attempt.root))?;
        diff.redo = redo_command(&self.shelf.undone_patch(&key));
        Ok(Ok(diff))
    }

    pub fn patch(&self, annotation: &Annotation) -> Result<Vec<u8>> {
        let absent = |absence| Error::new(ErrorKind::NotFound, format!("there is no diff: {absence}"));
        let (_, attempt) = self.last_fix(annotation).map_err(absent)?;
        patch::write(&attempt.files, self.contents(&attempt.root))
    }

    /// Safe to repeat: what is no longer in the files is not taken out again.
    pub fn undo(&self, annotation: &Annotation) -> Result<Undone> {
        self.last_fix(annotation).map_err(undo::refusal)?;
        let _alone = self.lock()?;
        let (key, mut attempt) = self.last_fix(annotation).map_err(undo::refusal)?;
        let (root, patch_file) = (attempt.root.clone(), self.shelf.undone_patch(&key));
        let contents = self.contents(&root);
        let left: Vec<_> = attempt.files.iter().filter(|change| change.is_large()).map(FileChange::file).collect();
        let steps = match attempt.undo.take() {
            Some(Undoing { steps, is_finished: false }) => steps,
            _ => self.plan_undo(&attempt, &left)?,
        };
        if !steps.is_empty() {
            let back: Vec<_> = steps.iter().map(FileChange::reversed).collect();
            files::replace(&patch_file, &patch::write(&back, contents)?)?;
            attempt.undo = Some(Undoing { steps: steps.clone(), is_finished: false });
            self.shelf.save_ended(&key, &attempt)?;
            let applied = undo::apply(&steps, contents);
            self.shelf.save_ended(&key.of_its_undo(), &Ended::new(root.clone(), now_ms(), steps.clone()))?;
            if applied.as_ref().is_err_and(|error| error.kind == ErrorKind::CannotUndo) {
                // The next try plans anew.
                attempt.undo = None;
                self.shelf.save_ended(&key, &attempt)?;
            }
            applied?;
        }
        let files = steps.iter().map(FileChange::file).collect();
        attempt.undo = Some(Undoing { steps: Vec::new(), is_finished: true }).filter(|_| !attempt.files.is_empty());
        self.shelf.save_ended(&key, &attempt)?;
        Ok(Undone { files, left, redo: redo_command(&patch_file), root })
    }

    fn plan_undo(&self, attempt: &Ended, large: &[String]) -> Result<Vec<FileChange>> {
        if let Some(doubt) = self.doubt(attempt) {
            return Err(undo::refusal(format_args!("this change may hold other work, since {doubt}")));
        }
        if !large.is_empty() && large.len() == attempt.files.len() {
            return Err(undo::refusal(format_args!("{} is over 5 MiB, so no copy was kept", large.join(", "))));
        }
        if !attempt.root.is_dir() {
            return Err(undo::refusal(format_args!("the fix was made in {}, which is gone", attempt.root.display())));
        }
        undo::plan(&attempt.files, self.contents(&attempt.root))
    }

    fn last_fix(&self, annotation: &Annotation) -> Result<(Key, Ended), Absence> {
        let fix = annotation.last_fix().ok_or(Absence::NoFix)?;
        if !fix.extra.contains_key(Event::CHANGED) {
            return Err(match Key::of_last_fix(annotation) {
                _ if !repository::holds(self.project.work_tree()) => Absence::OutsideGit,
                None => Absence::NoClaim,
                Some(_) => Absence::Unrecorded,
            });
        }
        let key = Key::of_last_fix(annotation).ok_or(Absence::NoClaim)?;
        self.shelf.ended(&key).map(|attempt| (key, attempt)).ok_or(Absence::Elsewhere)
    }

    fn describe(&self, attempt: &Ended) -> Change {
        let (files, doubt) = (attempt.files.iter().map(ChangedFile::of).collect(), self.doubt(attempt));
        Change { files, shared: doubt.is_some(), undone: attempt.is_undone(), doubt }
    }

    /// Worked out at each reading, since a rival that is still at work may yet report other files.
    fn doubt(&self, attempt: &Ended) -> Option<&'static str> {
        let has_met = |rival: Ended| rival.names().any(|name| attempt.names().any(|own| own == name));
        let is_running = |rival: &Key| self.shelf.ended(rival).is_none() && self.shelf.open(rival).is_some();
        if attempt.files.is_empty() {
            None
        } else if attempt.switched_branch {
            Some("the branch was switched meanwhile")
        } else if attempt.rivals.iter().any(|rival| self.shelf.ended(rival).is_some_and(has_met)) {
            Some("another fix or undo may have touched these files meanwhile")
        } else if attempt.rivals.iter().any(is_running) {
            Some("another claim ran beside it, and has not said which files it touched")
        } else {
            None
        }
    }

    fn begin(&self, key: &Key) -> Result<()> {
        let root = self.project.work_tree();
        if !repository::holds(root) {
            return Ok(());
        }
        let _alone = self.lock()?;
        let (snapshot, branch) = rayon::join(|| self.snapshot(root, None), || repository::branch(root));
        self.shelf.save_open(key, &Open { root: root.to_owned(), started: now_ms(), branch, snapshot: snapshot?.0 })
    }

    /// An attempt that ends with no report may have edited files all the same, which its rivals must know.
    fn end(&self, key: &Key, is_reported: bool) -> Result<()> {
        let Some(open) = self.shelf.open(key) else { return Ok(()) };
        let _alone = self.lock()?;
        let concluded = if is_reported { Ok(()) } else { self.conclude(key, &open, None).map(drop) };
        self.shelf.close(key);
        self.shelf.clean();
        concluded
    }

    fn conclude(&self, key: &Key, open: &Open, only: Option<&[Name]>) -> Result<Ended> {
        let missing = || Error::new(ErrorKind::File, "the claim's snapshot is gone");
        let before = self.shelf.snapshot(&open.snapshot).ok_or_else(missing)?;
        let (_, after) = self.snapshot(&open.root, Some(&before))?;
        let files = difference::between(&before, &after, only, self.contents(&open.root))?;

        let is_here = |key: &Key| self.shelf.open(key).is_some_and(|other| other.root == open.root);
        let mut rivals: Vec<Key> = self.shelf.open_keys().into_iter().filter(is_here).collect();
        rivals.extend(self.shelf.ended_since(open.started).filter(|(_, it)| it.root == open.root).map(|(key, _)| key));
        rivals.retain(|rival| rival != key);
        let switched_branch = repository::branch(&open.root) != open.branch;
        let ended = Ended { rivals, switched_branch, ..Ended::new(open.root.clone(), now_ms(), files) };
        self.shelf.save_ended(key, &ended).map(|()| ended)
    }

    /// Gives it with its name.
    fn snapshot(&self, root: &Path, baseline: Option<&Snapshot>) -> Result<(String, Snapshot)> {
        let name = self.shelf.newest_name(root);
        let read_newest = || name.as_deref().and_then(|name| self.shelf.snapshot(name));
        let (listing, newest) = rayon::join(|| repository::list(root), read_newest);
        let has_store_outside = !self.project.data_file().starts_with(self.project.state_folder());
        let is_remarqs = |name: &Name| has_store_outside && self.project.is_store_file(&name.under(root));
        let none = Snapshot::default();
        let earlier = newest.as_ref().unwrap_or(&none);
        let taken = Snapshot::take(root, listing?, &self.shelf.objects, earlier, baseline, is_remarqs)?;
        match name.filter(|_| newest.as_ref() == Some(&taken)) {
            Some(name) => Ok((name, taken)),
            None => Ok((self.shelf.save_newest(root, &taken)?, taken)),
        }
    }

    /// Agents give absolute paths as often as relative ones.
    fn name_of(&self, file: &str) -> Result<Name> {
        let roots = [self.project.work_tree(), self.project.root()];
        let within = |path: &Path| roots.iter().find_map(|root| ProjectPath::within(root, path));
        let real = || within(&platform::real_path(file).ok()?);
        let path = within(Path::new(file)).or_else(|| ProjectPath::parse(file)).or_else(real);
        let outside =
            || Error::invalid(format!("files: {file:?} is not a path in the project, {}", roots[0].display()));
        path.map(|path| Name::new(path.as_bytes())).ok_or_else(outside)
    }

    fn lock(&self) -> Result<File> {
        self.project.make_folders()?;
        self.shelf.lock()
    }

    fn contents<'a>(&'a self, root: &'a Path) -> Contents<'a> {
        Contents { objects: &self.shelf.objects, root }
    }
}

fn redo_command(patch: &Path) -> Option<String> {
    patch.exists().then(|| format!("git apply {}", platform::shell_quoted(&patch.to_string_lossy())))
}
