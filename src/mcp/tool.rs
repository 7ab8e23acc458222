//! What a tool is, and what it gets and gives.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use rmcp::model::{self, ContentBlock, ToolAnnotations};
use serde::Serialize;
use serde_json::{Map, Value};
use tokio_util::sync::CancellationToken;

use super::parameter::Parameter;
use crate::core::lifecycle::Caller;
use crate::core::record::{Actor, AnnotationId, validate};
use crate::core::{Core, Error, Result, json};

pub type Answer = Result<Vec<ContentBlock>>;

pub struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    pub effect: Effect,
    pub parameters: &'static [Parameter],
    pub run: Run,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Reads,
    Changes,
    /// Ends an annotation without a fix.
    Discards,
}

#[derive(Clone, Copy)]
pub enum Run {
    /// Runs where it may block.
    Now(fn(&Call) -> Answer),
    Waiting(fn(Call) -> BoxFuture<'static, Answer>),
}

impl Tool {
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

    pub async fn call(&self, mut call: Call) -> Answer {
        json::drop_zero_fractions(&mut call.arguments);
        validate::check(&call.arguments, "the input", |input| self.parameters.iter().for_each(|it| it.check(input)))?;
        match self.run {
            Run::Now(run) => Arc::clone(&call.core).run(move |_| run(&call)).await,
            Run::Waiting(run) => run(call).await,
        }
    }
}

/// One call, whose arguments have passed their checks.
pub struct Call {
    pub core: Arc<Core>,
    pub arguments: Value,
    pub client: Option<String>,
    pub cancelled: CancellationToken,
    pub input_ended: CancellationToken,
}

impl Call {
    pub fn text(&self, name: &str) -> Option<String> {
        self.arguments[name].as_str().map(str::to_owned)
    }

    pub fn number<T: TryFrom<u64>>(&self, name: &str) -> Option<T> {
        self.arguments[name].as_u64()?.try_into().ok()
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.arguments[name].as_bool()
    }

    pub fn id(&self) -> Result<AnnotationId> {
        let text = self.text("id").unwrap_or_default();
        AnnotationId::parse(&text).map_err(|_| Error::NotFound(text))
    }

    pub fn caller(&self) -> Caller {
        self.core.own_caller(Actor::Agent, self.client.clone(), self.text("operationId"))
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
    let text = serde_json::to_string(&result).map_err(|cause| Error::Storage(cause.to_string()))?;
    Ok(vec![ContentBlock::text(text)])
}
