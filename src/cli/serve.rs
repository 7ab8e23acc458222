use std::sync::Arc;

use anyhow::anyhow;

use super::options::Global;
use super::running;
use super::terminal::{note, say};
use crate::core::Workspace;
use crate::core::peers::Role;
use crate::core::project::owner::Owner;
use crate::http::endpoint;

/// Run the HTTP endpoint alone
///
/// For pages that load the overlay or web-remarq's widget by themselves. `serve-mcp`, `preview` and `watch` host the
/// endpoint too, so this is needed only when none of them runs.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq serve
  REMARQ_PORT=4000 remarq serve")]
pub struct Args {}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        running::run_as(Role::Serve, global.own_project()?, async |workspace| {
            let port = host_alone(workspace).await?;
            say!("http://127.0.0.1:{port}/")?;
            note!("Add the overlay to a page, and pair it with the token from `remarq pair-token`:");
            note!("  <script type=\"module\" src=\"http://127.0.0.1:{port}/overlay.js\"></script>");
            std::future::pending().await
        })
    }
}

/// Hosts the endpoint, or fails and names the process that does.
pub async fn host_alone(workspace: &Arc<Workspace>) -> anyhow::Result<u16> {
    endpoint::try_host(workspace).await?.ok_or_else(|| {
        let owner = Owner::last(&workspace.project).map(|owner| format!(" (pid {}, port {})", owner.pid, owner.port));
        anyhow!(
            "another remarq{} already serves this store. Use that one, or stop it first.",
            owner.unwrap_or_default()
        )
    })
}
