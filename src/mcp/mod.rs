//! `remarq serve-mcp`: tools and prompts for agents, on stdio.

mod channel;
mod handed;
mod input;
mod parameter;
mod roots;
mod server;
mod tool;
mod tools;

use std::sync::Arc;

use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use rmcp::transport::async_rw::AsyncRwTransport;
pub use server::{Opener, Options};
use tokio_util::sync::CancellationToken;

use crate::core::Workspace;

/// Serves until the input ends. `core` is filled when it was not given and the editor names a folder.
pub async fn serve(
    workspace: Arc<tokio::sync::OnceCell<Arc<Workspace>>>,
    open: Opener,
    options: Options,
) -> anyhow::Result<()> {
    let input_ended = CancellationToken::new();
    let transport = AsyncRwTransport::new_server(input::read_stdin(input_ended.clone()), tokio::io::stdout())
        .with_max_line_length(input::MAX_LINE_BYTES);
    match server::Server::new(workspace, open, options, input_ended).serve(transport).await {
        Ok(running) => Ok(running.waiting().await.map(drop)?),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(anyhow::anyhow!("the MCP handshake failed: {error}")),
    }
}
