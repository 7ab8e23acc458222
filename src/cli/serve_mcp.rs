use std::path::PathBuf;
use std::sync::Arc;

use tokio::sync::OnceCell;

use super::options::{Global, choice};
use super::terminal::{is_interactive, note};
use super::{running, serve};
use crate::core::Workspace;
use crate::core::peers::Role;
use crate::core::present::prompts::ToolSet;
use crate::core::project::{self, Project};
use crate::core::queue::stuck;
use crate::http::endpoint;
use crate::mcp;

/// Run the MCP server that an editor starts
///
/// It speaks MCP on standard input and output. It also hosts the HTTP endpoint, or takes over when the process that
/// hosts it ends. `remarq init` registers it with your editors.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq serve-mcp --project ~/code/shop
  remarq serve-mcp --tools domscribe")]
pub struct Args {
    /// Which set of tools to offer
    #[arg(long, value_name = "SET", default_value = "remarq", value_parser = choice::<ToolSet>())]
    tools: ToolSet,
    /// Exit with an error if another process hosts the endpoint
    #[arg(long)]
    exclusive: bool,
    /// Announce new annotations through Claude Code's channel (a preview)
    #[arg(long)]
    channel: bool,
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        let known = known_project(global)?.map(Workspace::open).transpose()?;
        let slot = Arc::new(OnceCell::new_with(known));
        if is_interactive() {
            note!("This command waits for an editor to speak MCP to it. `remarq init` sets that up; Ctrl-C stops it.");
        }
        let result = running::block_on(running::until_stopped(async {
            match slot.get() {
                Some(workspace) if self.exclusive => {
                    workspace.stay_running(Role::ServeMcp);
                    serve::host_alone(workspace).await?;
                }
                Some(workspace) => start(Arc::clone(workspace)).await,
                None => {}
            }
            let open = |project| {
                Workspace::open(project).inspect(|workspace| drop(tokio::spawn(start(Arc::clone(workspace)))))
            };
            mcp::serve(Arc::clone(&slot), Box::new(open), mcp::Options { tools: self.tools, channel: self.channel })
                .await
        }));
        if let Some(workspace) = slot.get() {
            workspace.presence.withdraw();
            if let Err(error) = stuck::leave(&workspace.queue) {
                tracing::warn!("its claims were not given back: {error}");
            }
            workspace.close();
        }
        result
    }
}

async fn start(workspace: Arc<Workspace>) {
    workspace.stay_running(Role::ServeMcp);
    endpoint::host_or_stand_by(&workspace).await;
}

/// Some editors start a server in `/` or the home folder, which is nobody's project.
fn known_project(global: &Global) -> anyhow::Result<Option<Project>> {
    let found = global.project()?;
    let is_marked = [found.state_folder(), found.root().join(".git")].iter().any(|mark| mark.exists());
    if global.project.is_some() || is_marked && !project::is_catch_all(found.root()) {
        return Ok(Some(found));
    }
    let named = std::env::var_os("CLAUDE_PROJECT_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let chosen = named.map_or(Ok(found), |folder| Project::for_agent_in(&folder))?;
    Ok(Some(chosen).filter(|chosen| !project::is_catch_all(chosen.root())))
}
