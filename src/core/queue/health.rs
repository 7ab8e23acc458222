//! How the project stands, in figures.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Map, Value};
use strum::VariantArray;

use super::{Queue, stuck};
use crate::core::annotation::Status;
use crate::core::base::{Finding, Result};
use crate::core::locate::ManifestStats;
use crate::core::peers::Presence;
use crate::core::project::Project;
use crate::core::store::{Page, Query};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Health {
    pub project: PathBuf,
    pub relay_running: bool,
    pub browser_connected: bool,
    pub manifest_stats: ManifestStats,
    pub queue_counts: Map<String, Value>,
    /// Of those in progress.
    pub stalled: usize,
    /// Of the pending ones.
    pub failed: usize,
}

impl Health {
    pub fn of(project: &Project, queue: &Queue, presence: &Presence) -> Result<Self> {
        let mut queue_counts = Map::new();
        for status in Status::VARIANTS {
            let total = queue.list(&Query { limit: Some(0), ..Query::with_status(&[*status]) })?.total;
            queue_counts.insert(status.to_string(), total.into());
        }
        let processes = presence.processes();
        Ok(Self {
            project: project.root().to_owned(),
            relay_running: processes.iter().any(|process| process.port.is_some()),
            browser_connected: processes.iter().any(|process| process.pages > 0),
            manifest_stats: queue.locator.catalog().stats(),
            queue_counts,
            stalled: stuck::stalled(queue)?.len(),
            failed: stuck::failed(queue)?.len(),
        })
    }
}

/// A thorough look at the store, for `doctor`. It changes nothing.
pub fn examine_store(queue: &Queue) -> Vec<Finding> {
    queue.store.examine()
}

/// Like [`Queue::list`], unless reading would make the store, or it cannot be read.
pub fn peek(queue: &Queue, query: &Query) -> Option<Page> {
    queue.store.is_ready().then(|| queue.list(query))?.ok()
}
