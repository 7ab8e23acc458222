use std::path::PathBuf;
use std::sync::{Arc, Once};
use std::time::Duration;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, CancelledNotificationParam, ContentBlock, DiscoverResult,
    GetPromptRequestParams, GetPromptResponse, GetPromptResult, Implementation, ListPromptsResult, ListToolsResult,
    PaginatedRequestParams, Prompt, PromptArgument, PromptMessage, ProtocolVersion, Role, ServerCapabilities,
    ServerConfig,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ErrorData, Peer, RoleServer, ServerHandler};
use serde_json::Value;
use tokio::sync::OnceCell;
use tokio_util::sync::CancellationToken;

use super::handed::Handed;
use super::tool::{Call, Tool};
use super::{channel, roots, tools};
use crate::core::Workspace;
use crate::core::base::{Error, ErrorKind, Result, VERSION};
use crate::core::present::prompts::{self, ToolSet};
use crate::core::project::Project;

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
    handed: Arc<Handed>,
    announcing: Once,
}

impl Server {
    pub fn new(
        workspace: Arc<OnceCell<Arc<Workspace>>>,
        open: Opener,
        options: Options,
        input_ended: CancellationToken,
    ) -> Self {
        Self {
            workspace,
            open,
            options,
            tools: tools::of(options.tools),
            input_ended,
            handed: Arc::default(),
            announcing: Once::new(),
        }
    }

    /// `folder` is awaited only while the project is unknown.
    async fn workspace(&self, folder: impl Future<Output = Option<PathBuf>>) -> Result<Arc<Workspace>> {
        let ask_the_editor = || async {
            let folder = tokio::select! {
                biased;
                folder = folder => folder,
                () = tokio::time::sleep(ROOTS_TIMEOUT) => None,
                () = self.input_ended.cancelled() => None,
            };
            let folder = folder.ok_or_else(no_folder)?;
            (self.open)(Project::for_agent_in(&folder)?)
        };
        self.workspace.get_or_try_init(ask_the_editor).await.cloned()
    }

    /// Since revision 2026-07-28 no message says that the client is ready, so its first request has to.
    fn start_announcing(&self, peer: &Peer<RoleServer>) {
        if let Some(workspace) = self.workspace.get().filter(|_| self.options.channel) {
            self.announcing.call_once(|| drop(tokio::spawn(channel::announce(Arc::clone(workspace), peer.clone()))));
        }
    }
}

fn no_folder() -> Error {
    Error::new(ErrorKind::Settings, "the editor started remarq outside a project and named no folder")
        .with_hint("Add `--project DIR` to remarq's arguments in the editor's MCP settings, or run `remarq init`.")
}

/// Domscribe sends each result twice: as text, and as an object.
fn structured(result: &CallToolResult) -> Option<Value> {
    let text = &result.content.first().filter(|_| result.is_error != Some(true))?.as_text()?.text;
    serde_json::from_str(text).ok().filter(Value::is_object)
}

fn is_stateless(version: &ProtocolVersion) -> bool {
    version.as_str() >= ProtocolVersion::V_2026_07_28.as_str()
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let mut capabilities = ServerCapabilities::builder().enable_tools().enable_prompts().build();
        if self.options.channel {
            capabilities.experimental = Some([(channel::CAPABILITY.to_owned(), Default::default())].into());
        }
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("remarq", VERSION))
            .with_instructions(self.options.tools.instructions())
    }

    async fn discover(&self, context: RequestContext<RoleServer>) -> Result<DiscoverResult, ErrorData> {
        let mut versions = self.supported_protocol_versions().into_owned();
        if self.options.channel && context.client_info().is_some_and(|client| client.name == channel::CLIENT) {
            // It opens no channel under a stateless revision, and falls back when none is offered.
            versions.retain(|version| !is_stateless(version));
        }
        Ok(DiscoverResult::from_server_info(versions, self.get_info()))
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        match self.workspace(roots::ask(&context.peer)).await {
            Ok(_) => self.start_announcing(&context.peer),
            Err(error) => tracing::warn!("{error}"),
        }
    }

    async fn on_cancelled(&self, cancelled: CancelledNotificationParam, _: NotificationContext<RoleServer>) {
        let claim = cancelled.request_id.and_then(|request| self.handed.take(&request));
        if let Some((claim, workspace)) = claim.zip(self.workspace.get())
            && let Err(error) = workspace.run(|workspace| claim.give_back(workspace)).await
        {
            tracing::warn!("{error}");
        }
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        self.start_announcing(&context.peer);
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
        let is_stateless = context.meta.protocol_version().is_some_and(|version| is_stateless(&version));
        let must_ask = is_stateless && !self.workspace.initialized() && request.input_responses.is_none();
        if let Some(question) = roots::question(&context).filter(|_| must_ask) {
            return Ok(CallToolResponse::InputRequired(question));
        }
        let folder = async {
            if is_stateless {
                roots::in_answer(request.input_responses.as_ref()?)
            } else {
                roots::ask(&context.peer).await
            }
        };
        let answer = async {
            let workspace = self.workspace(folder).await?;
            self.start_announcing(&context.peer);
            let call = Call {
                workspace,
                request: context.id.clone(),
                handed: Arc::clone(&self.handed),
                client: context.client_info().map(|client| client.name),
                cancelled: context.ct.clone(),
                input_ended: self.input_ended.clone(),
            };
            tool.call(call, request.arguments.unwrap_or_default()).await
        };
        let failure = |error: Error| CallToolResult::error(vec![ContentBlock::text(error.report().to_string())]);
        let mut result = answer.await.map_or_else(failure, CallToolResult::success);
        if self.options.tools == ToolSet::Domscribe {
            result.structured_content = structured(&result);
        }
        Ok(result.into())
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        self.start_announcing(&context.peer);
        let describe = |prompt: &prompts::Prompt| {
            let all = prompt.argument.iter().chain(prompt.filters(self.options.tools));
            let all: Vec<_> = all.map(|&(name, about)| PromptArgument::new(name).with_description(about)).collect();
            Prompt::new(prompt.name, Some(prompt.description), Some(all).filter(|all| !all.is_empty()))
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
        let given = |name: &str| request.arguments.as_ref()?.get(name)?.as_str();
        let message = PromptMessage::new_text(Role::User, prompt.text(self.options.tools, given));
        Ok(GetPromptResult::new(vec![message]).with_description(prompt.description).into())
    }
}
