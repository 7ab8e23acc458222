//! The edits that `init` means to make to the user's files. They can be shown first, and taken out again later.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::core::base::{Error, ProjectPath, Result, files, text};
use crate::core::project::Project;

/// `None` is a file that is not there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Edit {
    pub before: Option<String>,
    pub after: Option<String>,
}

type Edits = BTreeMap<ProjectPath, Edit>;

pub struct Plan {
    project: Project,
    /// What earlier runs did, which is how a removal can give a file back to the byte.
    journal: Edits,
    pub edits: Edits,
    /// What the person should know.
    pub notes: Vec<String>,
    /// What could not be done, and how to do it by hand.
    pub problems: Vec<String>,
}

impl Plan {
    pub fn new(project: &Project) -> Self {
        // Without the journal, a removal still takes out each entry.
        let journal = fs::read(journal_file(project)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let (edits, notes, problems) = Default::default();
        Self { project: project.clone(), journal: journal.unwrap_or_default(), edits, notes, problems }
    }

    /// A file as it will be after the edits so far.
    pub fn read(&self, path: &str) -> Result<Option<String>> {
        match self.edits.get(path) {
            Some(edit) => Ok(edit.after.clone()),
            None => read_text(&self.project.root().join(path)),
        }
    }

    pub fn write(&mut self, path: &str, after: Option<String>) -> Result<()> {
        let path = ProjectPath::try_from(path.to_owned()).map_err(Error::invalid)?;
        let before = read_text(&path.under(self.project.root()))?;
        if before == after {
            self.edits.remove(&path);
        } else {
            self.edits.insert(path, Edit { before, after });
        }
        Ok(())
    }

    /// Gives back each file that nobody has touched since `init` wrote it.
    pub fn restore(&mut self, is_meant: impl Fn(&str) -> bool) -> Result<()> {
        for (path, edit) in self.journal.clone() {
            if is_meant(&path) && self.read(&path)? == edit.after {
                self.write(&path, edit.before)?;
            }
        }
        Ok(())
    }

    pub fn apply(&mut self, is_removal: bool) -> Result<()> {
        for (path, edit) in &self.edits {
            put(self.project.root(), path, edit.after.as_deref())?;
            let earlier = self.journal.remove(path).filter(|earlier| earlier.after == edit.before);
            if !is_removal {
                let before = earlier.map_or_else(|| edit.before.clone(), |earlier| earlier.before);
                self.journal.insert(path.clone(), Edit { before, after: edit.after.clone() });
            }
            if self.project.state_folder().is_dir() {
                files::replace(&journal_file(&self.project), serde_json::json!(self.journal).to_string().as_bytes())?;
            }
        }
        Ok(())
    }
}

pub fn read_text(path: &Path) -> Result<Option<String>> {
    let Some(bytes) = files::read_optional(path)? else { return Ok(None) };
    text::refuse_wide(&bytes).map_err(Error::file("read", path))?;
    String::from_utf8(bytes).map(Some).map_err(Error::file("read", path))
}

fn journal_file(project: &Project) -> PathBuf {
    project.state_folder().join("init.json")
}

fn put(root: &Path, name: &ProjectPath, text: Option<&str>) -> Result<()> {
    let path = name.under(root);
    let folder = files::parent(&path);
    match text {
        Some(text) => {
            fs::create_dir_all(folder).map_err(Error::file("create", folder))?;
            files::replace_users_file(&path, text.as_bytes())
        }
        None => {
            fs::remove_file(&path).map_err(Error::file("remove", &path))?;
            // This fails, as it should, when anything else is in the folder.
            fs::remove_dir(folder).ok();
            Ok(())
        }
    }
}
