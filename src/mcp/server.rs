use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams, GetPromptResponse,
    GetPromptResult, Implementation, ListPromptsResult, ListToolsResult, PaginatedRequestParams, Prompt,
    PromptArgument, PromptMessage, Role, ServerCapabilities, ServerConfig,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ErrorData, Peer, RoleServer, ServerHandler};
use tokio::sync::OnceCell;
use tokio_util::sync::CancellationToken;

use super::tool::{Call, Tool};
use super::{channel, tools};
use crate::core::Workspace;
use crate::core::base::{Error, ErrorKind, Result, VERSION};
use crate::core::present::prompts::{self, ToolSet};
use crate::core::project::{self, Project};

const ROOTS_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub struct Options {
    pub tools: ToolSet,
    /// Whether to announce new work through Claude Code's channel.
    pub channel: bool,
}

/// Opens the project once it is known, which may be only when the editor names it.
pub type Opener = Box<dyn Fn(Project) -> Result<Arc<Workspace>> + Send + Sync>;

pub struct Server {
    workspace: Arc<OnceCell<Arc<Workspace>>>,
    open: Opener,
    options: Options,
    tools: Vec<Tool>,
    input_ended: CancellationToken,
}

impl Server {
    pub fn new(
        workspace: Arc<OnceCell<Arc<Workspace>>>,
        open: Opener,
        options: Options,
        input_ended: CancellationToken,
    ) -> Self {
        Self { workspace, open, options, tools: tools::of(options.tools), input_ended }
    }

    async fn workspace(&self, peer: &Peer<RoleServer>) -> Result<Arc<Workspace>> {
        let ask_the_editor = || async {
            let folder = tokio::select! {
                folder = workspace_folder(peer) => folder,
                () = tokio::time::sleep(ROOTS_TIMEOUT) => None,
                () = self.input_ended.cancelled() => None,
            };
            (self.open)(Project::around(&folder.ok_or_else(no_folder)?)?)
        };
        self.workspace.get_or_try_init(ask_the_editor).await.cloned()
    }
}

fn no_folder() -> Error {
    Error::new(ErrorKind::Settings, "the editor started remarq outside a project and named no folder")
        .with_hint("Add `--project DIR` to remarq's arguments in the editor's MCP settings, or run `remarq init`.")
}

#[expect(deprecated, reason = "Cursor and VS Code name their workspace in no other way")]
async fn workspace_folder(peer: &Peer<RoleServer>) -> Option<PathBuf> {
    peer.peer_info()?.capabilities.roots.as_ref()?;
    let roots = peer.list_roots().await.ok()?.roots;
    let mut folders = roots.iter().filter_map(|root| url::Url::parse(&root.uri).ok()?.to_file_path().ok());
    folders.find(|folder| !project::is_catch_all(folder))
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let mut capabilities = ServerCapabilities::builder().enable_tools().enable_prompts().build();
        if self.options.channel {
            capabilities.experimental = Some([(channel::CAPABILITY.to_owned(), Default::default())].into());
        }
        let steps = match self.options.tools {
            ToolSet::Remarq => "Take one with claim_next, edit the line in its origins or source, then call claim_fix.",
            ToolSet::Domscribe => "Take one with domscribe.annotation.process, edit its source line, then respond.",
        };
        ServerConfig::new(capabilities).with_server_info(Implementation::new("remarq", VERSION)).with_instructions(
            format!("People annotate elements of this project's running pages. {steps} Only a person verifies a fix."),
        )
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        match self.workspace(&context.peer).await {
            Ok(workspace) if self.options.channel => drop(tokio::spawn(channel::announce(workspace, context.peer))),
            Ok(_) => {}
            Err(error) => tracing::warn!("{error}"),
        }
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.iter().map(Tool::definition).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool = self.tools.iter().find(|tool| tool.name == request.name);
        let tool =
            tool.ok_or_else(|| ErrorData::invalid_params(format!("no tool is named {:?}", request.name), None))?;
        let answer = async {
            let call = Call {
                workspace: self.workspace(&context.peer).await?,
                client: context.client_info().map(|client| client.name),
                cancelled: context.ct.clone(),
                input_ended: self.input_ended.clone(),
            };
            tool.call(call, request.arguments.unwrap_or_default()).await
        };
        let failure = |error: Error| CallToolResult::error(vec![ContentBlock::text(error.report().to_string())]);
        Ok(answer.await.map_or_else(failure, CallToolResult::success).into())
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        let describe = |prompt: &prompts::Prompt| {
            let argument = prompt.argument.map(|(name, about)| vec![PromptArgument::new(name).with_description(about)]);
            Prompt::new(prompt.name, Some(prompt.description), argument)
        };
        Ok(ListPromptsResult::with_all_items(self.options.tools.prompts().iter().map(describe).collect()))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        let unknown = || ErrorData::invalid_params(format!("no prompt is named {:?}", request.name), None);
        let prompt = self.options.tools.prompt(&request.name).ok_or_else(unknown)?;
        let argument = prompt.argument.and_then(|(name, _)| request.arguments.as_ref()?.get(name)?.as_str());
        let message = PromptMessage::new_text(Role::User, prompt.text(self.options.tools, argument));
        Ok(GetPromptResult::new(vec![message]).with_description(prompt.description).into())
    }
}
