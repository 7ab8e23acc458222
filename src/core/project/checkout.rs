//! Which branch is checked out. Every new comment asks, so this reads git's `HEAD` and starts no process.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::core::base::platform;

const SHORT_COMMIT: usize = 7;
/// What `HEAD` names in a repository that keeps its references in a table.
const PLACEHOLDER: &str = ".invalid";

pub struct Checkout {
    /// With no branch, the start of the commit's id.
    pub branch: String,
    /// When git last switched.
    pub since: SystemTime,
}

impl Checkout {
    pub fn of(folder: &Path) -> Option<Self> {
        let file = Self::head_file(folder)?;
        let head = fs::read_to_string(&file).ok()?;
        let branch = match head.trim().strip_prefix("ref: ") {
            Some(reference) => reference.strip_prefix("refs/heads/").filter(|name| *name != PLACEHOLDER)?,
            None => head.get(..SHORT_COMMIT)?,
        };
        Some(Self { branch: branch.to_owned(), since: file.metadata().ok()?.modified().ok()? })
    }

    /// The nearest folder at or above this one that has a `.git`.
    pub fn top(folder: &Path) -> Option<&Path> {
        folder.ancestors().find(|above| above.join(".git").exists())
    }

    pub fn head_file(folder: &Path) -> Option<PathBuf> {
        let top = Self::top(folder)?;
        let own = top.join(".git");
        // In a worktree or a submodule, `.git` is a file that names the folder.
        let folder = match fs::read_to_string(&own) {
            Ok(link) => top.join(link.strip_prefix("gitdir:")?.trim()),
            Err(_) => own,
        };
        Some(folder.join("HEAD"))
    }
}

/// A checkout that `git worktree add` made.
pub struct Worktree {
    pub top: PathBuf,
    /// The top of the main checkout.
    pub main: PathBuf,
}

impl Worktree {
    /// Nothing in a main checkout, in a submodule, and beside a bare repository.
    pub fn around(folder: &Path) -> Option<Self> {
        let top = Checkout::top(folder)?;
        let own = Checkout::head_file(top)?.parent()?.to_owned();
        let common = platform::real_path(own.join(fs::read_to_string(own.join("commondir")).ok()?.trim())).ok()?;
        let main = common.parent().filter(|_| common.ends_with(".git"))?;
        Some(Self { top: top.to_owned(), main: main.to_owned() })
    }
}
