//! `server.lock`: the right to serve the endpoint.

use serde_json::json;

use crate::core::base::Result;
use crate::core::base::lock::HeldFile;
use crate::core::project::Project;
use crate::core::project::owner::{self, Owner};

pub struct ServerLock(HeldFile);

impl ServerLock {
    /// `None` when another process holds it.
    pub fn try_acquire(project: &Project) -> Result<Option<Self>> {
        owner::refuse_if_web_remarq_runs(project)?;
        Ok(HeldFile::try_take(&project.server_lock())?.map(Self))
    }

    /// Blocks until the holder ends.
    pub fn acquire(project: &Project) -> Result<Self> {
        let held = HeldFile::take(&project.server_lock())?;
        owner::refuse_if_web_remarq_runs(project)?;
        Ok(Self(held))
    }

    pub fn record(&mut self, port: u16) -> Result<()> {
        self.0.rewrite(format!("{}\n", json!(Owner::this_process(port))).as_bytes())
    }
}
