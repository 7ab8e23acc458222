//! `run/`: one locked file for each long-running process. A file that nobody holds is a process that ended.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::signal::Signal;
use crate::core::base::{Error, Result, VERSION, files, random_hex};
use crate::core::project::Project;

/// Every update writes this many bytes in one call, so a reader never meets the tail of a longer one.
const PADDED_SIZE: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    ServeMcp,
    Serve,
    Preview,
    Watch,
    Board,
    Plugin,
    /// A role from another release.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Process {
    /// Containers that share a project can share a pid too.
    pub id: String,
    pub pid: u32,
    pub role: Role,
    pub version: String,
    /// The database's path, or the name of the team's store.
    pub store: PathBuf,
    /// The endpoint's port, while this process serves it.
    pub port: Option<u16>,
    pub waiting: u32,
    pub pages: u32,
    /// The last origin that was turned away, and when.
    pub refused_origin: Option<(String, u64)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Agents {
    pub connected: u32,
    pub waiting: u32,
}

struct Announced {
    file: File,
    path: PathBuf,
    process: Process,
}

pub struct Presence {
    project: Project,
    store: PathBuf,
    signal: Arc<Signal>,
    own: Mutex<Option<Announced>>,
}

impl Presence {
    pub fn new(project: &Project, store: PathBuf, signal: Arc<Signal>) -> Self {
        Self { project: project.clone(), store, signal, own: Mutex::new(None) }
    }

    /// What [`Process::store`] holds for a process that uses the same store.
    pub fn store(&self) -> &Path {
        &self.store
    }

    pub fn announce(&self, role: Role) -> Result<()> {
        self.project.make_folders()?;
        let folder = self.project.run_folder();
        let pid = std::process::id();
        let store = self.store.clone();
        let (id, version) = (format!("{pid}-{}", random_hex::<4>()?), VERSION.to_owned());
        let path = folder.join(format!("{id}.json"));
        let process = Process { id, pid, role, version, store, port: None, waiting: 0, pages: 0, refused_origin: None };
        let create = || {
            fs::create_dir_all(&folder)?;
            for ended in run_files(&folder).filter(|path| File::open(path).is_ok_and(|file| !is_held(&file))) {
                files::optional(fs::remove_file(ended))?;
            }
            // Locked before it gets its name, so nobody takes it for a leftover.
            let staged = NamedTempFile::new_in(&folder)?;
            staged.as_file().lock()?;
            write(staged.as_file(), &process)?;
            Ok::<_, io::Error>(staged.persist(&path)?)
        };
        let file = create().map_err(Error::file("write", &path))?;
        *self.own.lock() = Some(Announced { file, path, process });
        self.signal.send();
        Ok(())
    }

    pub fn withdraw(&self) {
        if let Some(own) = self.own.lock().take() {
            // If it stays, it is unlocked, and the next start removes it.
            fs::remove_file(own.path).ok();
            self.signal.send();
        }
    }

    pub fn own(&self) -> Option<Process> {
        self.own.lock().as_ref().map(|own| own.process.clone())
    }

    pub fn is_running(&self, id: &str) -> bool {
        // The id comes from a record, and must not lead out of the folder.
        id.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
            && File::open(self.project.run_folder().join(format!("{id}.json"))).is_ok_and(|file| is_held(&file))
    }

    pub fn update(&self, change: impl FnOnce(&mut Process)) {
        if let Some(own) = self.own.lock().as_mut() {
            change(&mut own.process);
            if let Err(error) = write(&own.file, &own.process) {
                tracing::debug!("cannot update {}: {error}", own.path.display());
            }
            self.signal.send();
        }
    }

    /// Adds one to a counter of this process for as long as the result lives.
    pub fn count(&self, counter: fn(&mut Process) -> &mut u32) -> Counted<'_> {
        self.update(|process| *counter(process) += 1);
        Counted { presence: self, counter }
    }

    /// The project's live processes, whichever store they use.
    pub fn processes(&self) -> Vec<Process> {
        let read = |path: PathBuf| {
            let mut file = File::open(path).ok().filter(is_held)?;
            let mut text = String::new();
            file.read_to_string(&mut text).ok()?;
            serde_json::from_str(&text).ok()
        };
        let mut processes: Vec<Process> = run_files(&self.project.run_folder()).filter_map(read).collect();
        processes.sort_by_key(|process| process.pid);
        processes
    }

    pub fn agents(&self) -> Agents {
        let mut agents = Agents::default();
        for process in self.processes().iter().filter(|process| process.store == self.store) {
            agents.connected += u32::from(process.role == Role::ServeMcp || process.waiting > 0);
            agents.waiting += process.waiting;
        }
        agents
    }
}

pub struct Counted<'a> {
    presence: &'a Presence,
    counter: fn(&mut Process) -> &mut u32,
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.presence.update(|process| {
            let count = (self.counter)(process);
            *count = count.saturating_sub(1);
        });
    }
}

fn run_files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|extension| extension == "json"))
}

fn is_held(file: &File) -> bool {
    file.try_lock_shared().is_err()
}

fn write(mut file: &File, process: &Process) -> io::Result<()> {
    let mut json = serde_json::to_vec(process)?;
    json.resize(json.len().max(PADDED_SIZE), b' ');
    file.rewind()?;
    file.write_all(&json)
}
