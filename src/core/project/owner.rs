//! What `server.lock` says. It outlives its writer, which is how a successor learns the port that open pages use.

use std::fs;

use serde::{Deserialize, Serialize};

use super::layout::Project;
use crate::core::base::{Error, ErrorKind, Result, platform};

const SERVER_NAME: &str = "remarq";

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Owner {
    pub pid: u32,
    pub port: u16,
    #[serde(default, skip_deserializing)]
    started_at: String,
    /// web-remarq writes the same file without this key, and takes no operating-system lock.
    #[serde(default)]
    server: String,
}

impl Owner {
    pub fn this_process(port: u16) -> Self {
        let started_at = format!("{:.3}", jiff::Timestamp::now());
        Self { pid: std::process::id(), port, started_at, server: SERVER_NAME.to_owned() }
    }

    /// The process that serves the endpoint, or the last one that did.
    pub fn last(project: &Project) -> Option<Self> {
        serde_json::from_slice(&fs::read(project.server_lock()).ok()?).ok()
    }
}

/// web-remarq keeps the store in memory and writes it whole, so one of the two servers would lose its work.
pub fn refuse_if_web_remarq_runs(project: &Project) -> Result<()> {
    let is_web_remarq = |owner: &Owner| owner.server != SERVER_NAME && platform::is_running(owner.pid);
    let Some(Owner { pid, .. }) = Owner::last(project).filter(is_web_remarq) else { return Ok(()) };
    let problem = format!("a web-remarq server (pid {pid}) is using this store, so remarq leaves it alone");
    let hint =
        format!("Stop that server; if the process is something else, delete {}.", project.server_lock().display());
    Err(Error::new(ErrorKind::Store, problem).with_hint(hint))
}
