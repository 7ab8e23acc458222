use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

/// The git command, run in one folder.
pub struct Git {
    folder: PathBuf,
    user_name: OnceLock<Option<String>>,
}

impl Git {
    pub fn at(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), user_name: OnceLock::new() }
    }

    /// What it prints, if it is installed and succeeds.
    pub fn output(&self, arguments: &[&str]) -> Option<String> {
        let output =
            Command::new("git").args(arguments).current_dir(&self.folder).stdin(Stdio::null()).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Who a person is unless they say otherwise.
    pub fn user_name(&self) -> Option<&str> {
        let ask = || self.output(&["config", "user.name"]).filter(|name| !name.is_empty());
        self.user_name.get_or_init(ask).as_deref()
    }
}
