//! `run/`: one held file for each long-running process. A file that nobody holds is a process that ended.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::signal::Signal;
use crate::core::base::lock::{self, HeldFile};
use crate::core::base::{Error, Result, VERSION, files, random_hex};
use crate::core::project::Project;

const EXTENSION: &str = "json";
const SITE_FILE: &str = "site";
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
    /// The origin of the last page that had the overlay and could not connect, and when.
    pub stranded_page: Option<(String, u64)>,
    /// What a preview could not make work, each with its advice.
    #[serde(default)]
    pub obstacles: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Agents {
    pub connected: u32,
    pub waiting: u32,
}

struct Announced {
    file: HeldFile,
    process: Process,
}

pub struct Presence {
    project: Project,
    store: PathBuf,
    /// Whether the store has processes on other machines too.
    is_shared: bool,
    signal: Arc<Signal>,
    own: Mutex<Option<Announced>>,
}

impl Presence {
    pub fn new(project: &Project, store: PathBuf, is_shared: bool, signal: Arc<Signal>) -> Self {
        Self { project: project.clone(), store, is_shared, signal, own: Mutex::new(None) }
    }

    /// What [`Process::store`] holds for a process that uses the same store.
    pub fn store(&self) -> &Path {
        &self.store
    }

    pub fn announce(&self, role: Role) -> Result<()> {
        self.project.make_folders()?;
        let folder = self.project.run_folder();
        fs::create_dir_all(&folder).map_err(Error::file("create", &folder))?;
        let pid = std::process::id();
        let store = self.store.clone();
        let (id, version) = (format!("{pid}-{}{}", random_hex::<4>()?, self.make_site()?), VERSION.to_owned());
        let path = self.file_of(&id);
        let process = Process {
            id,
            pid,
            role,
            version,
            store,
            port: None,
            waiting: 0,
            pages: 0,
            refused_origin: None,
            stranded_page: None,
            obstacles: Vec::new(),
        };
        let create = || {
            lock::sweep(&folder, EXTENSION)?;
            HeldFile::publish(&path, &padded(&process))
        };
        let file = create().map_err(Error::file("write", &path))?;
        *self.own.lock() = Some(Announced { file, process });
        self.signal.send();
        Ok(())
    }

    pub fn withdraw(&self) {
        if let Some(own) = self.own.lock().take() {
            own.file.remove();
            self.signal.send();
        }
    }

    pub fn own(&self) -> Option<Process> {
        self.own.lock().as_ref().map(|own| own.process.clone())
    }

    /// Whether the process ran in this checkout, so that [`Self::is_running`] can tell.
    pub fn can_see(&self, id: &str) -> bool {
        !self.is_shared || self.site().is_some_and(|site| id.ends_with(&site))
    }

    /// What ends the id of each process of this checkout. It is random, since teammates' paths and host names can match.
    fn site(&self) -> Option<String> {
        let site = fs::read_to_string(self.project.run_folder().join(SITE_FILE)).ok()?;
        Some(site).filter(|site| !site.is_empty() && site.bytes().all(|byte| byte.is_ascii_hexdigit()))
    }

    fn make_site(&self) -> Result<String> {
        if self.is_shared && self.site().is_none() {
            files::create_once(&self.project.run_folder().join(SITE_FILE), random_hex::<4>()?.as_bytes())?;
        }
        Ok(self.site().unwrap_or_default())
    }

    pub fn is_running(&self, id: &str) -> bool {
        // Cleaning the project removes the files of processes that run on.
        if self.own.lock().as_ref().is_some_and(|own| own.process.id == id) {
            return true;
        }
        // The id comes from a record, and must not lead out of the folder.
        id.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-') && lock::is_held(&self.file_of(id))
    }

    pub fn update(&self, change: impl FnOnce(&mut Process)) {
        if let Some(own) = self.own.lock().as_mut() {
            change(&mut own.process);
            if let Err(error) = own.file.rewrite(&padded(&own.process)) {
                tracing::debug!("{error}");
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
        let entries = files::entries(&self.project.run_folder());
        let held = entries.filter(|path| files::has_extension(path, EXTENSION) && lock::is_held(path));
        let read = |path| serde_json::from_slice(&fs::read(path).ok()?).ok();
        let mut processes: Vec<Process> = held.filter_map(read).collect();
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

    fn file_of(&self, id: &str) -> PathBuf {
        self.project.run_folder().join(format!("{id}.{EXTENSION}"))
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

fn padded(process: &Process) -> Vec<u8> {
    let mut json = serde_json::to_vec(process).unwrap_or_default();
    json.resize(json.len().max(PADDED_SIZE), b' ');
    json
}
