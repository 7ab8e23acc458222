//! What a tool is, and what it gets and gives.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use rmcp::model::{self, ContentBlock, RequestId, ToolAnnotations};
use serde::Serialize;
use serde_json::{Map, Value};
use tokio_util::sync::CancellationToken;

use super::handed::Handed;
use super::parameter::{Input, Parameter};
use crate::core::Workspace;
use crate::core::annotation::lifecycle::Caller;
use crate::core::annotation::{Actor, Annotation};
use crate::core::base::{Error, ErrorKind, Result, blocking, check, json};

pub type Answer = Result<Vec<ContentBlock>>;
type Handler = Box<dyn Fn(Call, Value) -> Result<BoxFuture<'static, Answer>> + Send + Sync>;

pub struct Tool {
    pub name: &'static str,
    description: &'static str,
    effect: Effect,
    parameters: &'static [Parameter],
    handler: Handler,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Reads,
    Changes,
    /// Ends an annotation without a fix.
    Discards,
}

impl Tool {
    /// One that runs where it may block.
    pub fn new<I: Input>(
        name: &'static str,
        effect: Effect,
        run: fn(&Call, I) -> Answer,
        description: &'static str,
    ) -> Self {
        Self::waiting(name, effect, move |call, input| blocking::run(move || run(&call, input)), description)
    }

    pub fn waiting<I: Input, F: Future<Output = Answer> + Send + 'static>(
        name: &'static str,
        effect: Effect,
        run: impl Fn(Call, I) -> F + Send + Sync + 'static,
        description: &'static str,
    ) -> Self {
        let handler = Box::new(move |call, arguments| Ok(run(call, check::typed(arguments)?).boxed()));
        Self { name, description, effect, parameters: I::PARAMETERS, handler }
    }

    pub fn definition(&self) -> model::Tool {
        let properties = self.parameters.iter().map(|parameter| (parameter.name.to_owned(), parameter.schema()));
        let required: Vec<_> = self.parameters.iter().filter(|it| it.is_required).map(|it| it.name).collect();
        let mut schema = Map::new();
        schema.insert("type".into(), "object".into());
        schema.insert("properties".into(), properties.collect());
        if !required.is_empty() {
            schema.insert("required".into(), required.into());
        }
        let hints = ToolAnnotations::new().read_only(self.effect == Effect::Reads);
        let hints =
            if self.effect == Effect::Reads { hints } else { hints.destructive(self.effect == Effect::Discards) };
        model::Tool::new(self.name, self.description, schema).annotate(hints)
    }

    /// Arguments that the tool does not declare are ignored, and a null counts as absent.
    pub async fn call(&self, call: Call, mut arguments: Map<String, Value>) -> Answer {
        arguments
            .retain(|name, value| !value.is_null() && self.parameters.iter().any(|parameter| parameter.name == name));
        let mut arguments = Value::from(arguments);
        json::drop_zero_fractions(&mut arguments);
        check::object(&arguments, "the input", |input| self.parameters.iter().for_each(|it| it.check(input)))?;
        (self.handler)(call, arguments)?.await
    }
}

/// Where a call runs, and for whom.
pub struct Call {
    pub workspace: Arc<Workspace>,
    pub request: RequestId,
    pub handed: Arc<Handed>,
    pub client: Option<String>,
    pub cancelled: CancellationToken,
    pub input_ended: CancellationToken,
}

impl Call {
    pub fn caller(&self, operation_id: Option<String>) -> Caller {
        self.workspace.claimants.own(Actor::Agent, self.client.clone(), operation_id)
    }

    /// For a claim that the answer is about to carry. It is given back if the client will not read that.
    pub fn hand_over(&self, claimed: &Annotation) -> Result<()> {
        // Noted first, so that a cancellation is seen either here or when it arrives.
        self.handed.note(self.request.clone(), claimed.clone(), self.caller(None));
        let crossed = self.cancelled.is_cancelled().then(|| self.handed.take(&self.request)).flatten();
        crossed.map_or(Ok(()), |claim| claim.give_back(&self.workspace))
    }

    /// Resolves when the time is up or nobody is left to answer.
    pub async fn give_up_after(&self, seconds: u64) {
        tokio::select! {
            () = tokio::time::sleep(Duration::from_secs(seconds)) => {}
            () = self.cancelled.cancelled() => {}
            () = self.input_ended.cancelled() => {}
        }
    }
}

/// Compact JSON in one text block.
pub fn answer(result: impl Serialize) -> Answer {
    let text = serde_json::to_string(&result).map_err(|cause| Error::new(ErrorKind::System, cause.to_string()))?;
    Ok(vec![ContentBlock::text(text)])
}
