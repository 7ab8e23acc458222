//! Which folder is the project, and where its files are.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::checkout::Worktree;
use crate::core::base::platform::{self, FileIdentity};
use crate::core::base::{Error, ProjectPath, Result, files, system, with_slashes};

pub const STATE_FOLDER: &str = ".remarq";
/// How the name starts of what was saved from a deleted database.
pub const RESCUED: &str = "rescued-";

#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
    data_file: PathBuf,
    /// The same folder in the linked worktree that this process works in.
    linked: Option<PathBuf>,
}

impl Project {
    /// The project at exactly this folder.
    pub fn at(folder: &Path) -> Result<Self> {
        let root = existing_folder(folder)?;
        // Joined to the root, not the working folder, so that it means the same from any subfolder.
        let data_file = match env::var_os("REMARQ_DATA_FILE").filter(|name| !name.is_empty()) {
            Some(name) => root.join(name).components().collect(),
            None => return Ok(Self::with_defaults(&root)),
        };
        let project = Self { root, data_file, linked: None };
        if project.data_file.is_dir() || project.data_file == project.database() {
            let path = project.data_file.display();
            return Err(Error::invalid(format!("REMARQ_DATA_FILE must name a JSON file, and {path} cannot be one")));
        }
        Ok(project)
    }

    /// A project with the default layout, whatever the environment says.
    pub fn with_defaults(root: &Path) -> Self {
        Self { root: root.to_owned(), data_file: root.join(STATE_FOLDER).join("annotations.json"), linked: None }
    }

    /// The nearest project at or above `folder`, else that folder.
    pub fn around(folder: &Path) -> Result<Self> {
        let start = existing_folder(folder)?;
        // A repository of dotfiles in the home folder does not make everything below it one project.
        let is_root = |dir: &&Path| dir.join(STATE_FOLDER).is_dir() || dir.join(".git").exists() && !is_catch_all(dir);
        Self::at(start.ancestors().find(is_root).unwrap_or(&start))
    }

    /// For an agent. A linked worktree with no `.remarq/` shares the main checkout's queue. `open` found this project
    /// from `folder`, and finds that one from the same place there.
    pub fn or_main_checkout(self, folder: &Path, open: fn(&Path) -> Result<Self>) -> Result<Self> {
        let worktree = Worktree::around(&self.root).filter(|_| !self.state_folder().is_dir());
        let Some(Worktree { top, main }) = worktree else { return Ok(self) };
        let inner = existing_folder(folder)?.strip_prefix(&top).map(|inner| main.join(inner)).unwrap_or(main.clone());
        let shared = open(inner.ancestors().find(|there| there.is_dir()).unwrap_or(&main))?;
        let linked = shared.root.strip_prefix(&main).ok().map(|inner| top.join(inner).components().collect());
        Ok(Self { linked, ..shared })
    }

    /// The project whose queue an agent in this folder uses.
    pub fn for_agent_in(folder: &Path) -> Result<Self> {
        Self::around(folder)?.or_main_checkout(folder, Self::around)
    }

    /// Where this process's agent edits files.
    pub fn work_tree(&self) -> &Path {
        self.linked.as_deref().unwrap_or(&self.root)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// A path as source locations give it: from the root, with forward slashes. Outside the project it stays whole.
    pub fn relative(&self, path: &Path) -> String {
        with_slashes(&path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy())
    }

    /// The file that a page or a caller means by this name, which is absolute or counts from the root.
    pub fn path_of(&self, name: &str) -> Option<ProjectPath> {
        ProjectPath::parse(&self.relative(Path::new(name)))
    }

    pub fn state_folder(&self) -> PathBuf {
        self.root.join(STATE_FOLDER)
    }

    pub fn config_file(&self) -> PathBuf {
        self.state_folder().join("config.json")
    }

    /// Its files count while they are locked. Another system may not see the locks, so each keeps its own.
    pub fn run_folder(&self) -> PathBuf {
        let is_shared = system::shared_mount(&self.state_folder()).is_some();
        self.state_folder().join(if is_shared { format!("run-{}", system::name()) } else { "run".to_owned() })
    }

    pub fn data_file(&self) -> &Path {
        &self.data_file
    }

    pub fn database(&self) -> PathBuf {
        self.data_file.with_extension("db")
    }

    /// Whether there is a database, or a JSON file to make one from.
    pub fn has_store(&self) -> bool {
        self.database().exists() || self.data_file.exists()
    }

    /// What a running process saved from a database that was deleted under it.
    pub fn rescue_file(&self) -> Option<PathBuf> {
        let is_rescue =
            |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(RESCUED));
        files::entries(files::parent(&self.data_file)).filter(is_rescue).min()
    }

    pub fn signal_file(&self) -> PathBuf {
        self.data_file.with_extension("db-signal")
    }

    /// Held while the database is being made and while the outputs are being written.
    pub fn upkeep_lock(&self) -> PathBuf {
        self.data_file.with_extension("db-lock")
    }

    /// Names the system that writes the store, if that reaches it through a shared folder.
    pub fn writer_file(&self) -> PathBuf {
        self.data_file.with_extension("db-writer")
    }

    pub fn server_lock(&self) -> PathBuf {
        self.data_file.with_file_name("server.lock")
    }

    pub fn tasks_folder(&self) -> PathBuf {
        self.data_file.with_file_name("tasks")
    }

    /// Whether this is part of the store, which `REMARQ_DATA_FILE` may have put among the user's own files.
    pub fn is_store_file(&self, path: &Path) -> bool {
        let is_beside = path.parent() == self.data_file.parent();
        let is_kept_aside =
            |name: &str| ["cleared-", "set-aside-", "orphaned-", RESCUED].iter().any(|label| name.starts_with(label));
        let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
        let is_named_alike = path.file_stem() == self.data_file.file_stem() && !extension.starts_with("htm");
        path.starts_with(self.tasks_folder())
            || is_beside
                && (is_named_alike || path.file_name().and_then(|name| name.to_str()).is_some_and(is_kept_aside))
    }

    /// Makes the folders for the config and the store. Only one named `.remarq` is hidden from git.
    pub fn make_folders(&self) -> Result<()> {
        for folder in [&self.state_folder(), files::parent(&self.data_file)] {
            fs::create_dir_all(folder).map_err(Error::file("create", folder))?;
            let ignore = folder.join(".gitignore");
            if folder.ends_with(STATE_FOLDER) && !ignore.exists() {
                files::create_once(&ignore, b"*\n")?;
            }
        }
        Ok(())
    }
}

/// Whether this is `/` or the home folder, where editors start a server when they do not care.
pub fn is_catch_all(folder: &Path) -> bool {
    folder.parent().is_none() || env::home_dir().is_some_and(|home| FileIdentity::of(&home) == FileIdentity::of(folder))
}

fn existing_folder(folder: &Path) -> Result<PathBuf> {
    let unusable = |cause: &dyn std::fmt::Display| {
        Error::invalid(format!("cannot use {} as the project folder: {cause}", folder.display()))
    };
    let resolved = platform::real_path(folder).map_err(|cause| unusable(&cause))?;
    if resolved.is_dir() { Ok(resolved) } else { Err(unusable(&"it is a file")) }
}
