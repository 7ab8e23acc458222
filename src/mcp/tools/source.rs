use serde::Deserialize;
use serde_json::json;

use super::inputs::Nothing;
use crate::core::annotation::limits::MAX_TEXT;
use crate::core::base::Result;
use crate::core::base::json::MAX_INTEGER;
use crate::core::locate::{MAX_ENTRIES, ManifestQuery, SourceQuery};
use crate::core::queue::health::Health;
use crate::core::queue::inspect;
use crate::mcp::parameter::{Input, Kind, Parameter};
use crate::mcp::tool::{Answer, Call, Effect, Tool, answer};

const TEXT: Kind = Kind::Text { min: 1, max: MAX_TEXT };
const COUNT: Kind = Kind::Integer { min: 0, max: u32::MAX as u64 };

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::waiting(
            "query_by_source",
            Effect::Reads,
            by_source,
            "Read the live DOM, props and state of the element at a source line, from the open page. Use it to \
             understand a bug, or to check a fix before claim_fix.",
        ),
        Tool::new(
            "query_manifest",
            Effect::Reads,
            query_manifest,
            "List elements in the source, with positions. Give at least one filter.",
        ),
        Tool::new("resolve", Effect::Reads, resolve, "Find the source of elements by their data-ds attributes."),
        Tool::new(
            "status",
            Effect::Reads,
            |call, Nothing {}| answer(health(call)?),
            "The project's path, whether a page is open, manifest figures and annotation counts.",
        ),
    ]
}

impl Input for SourceQuery {
    const PARAMETERS: &[Parameter] = &[
        Parameter::required("file", TEXT, "Absolute or project-relative"),
        Parameter::required("line", Kind::Integer { min: 1, max: u32::MAX as u64 }, ""),
        Parameter::optional("column", COUNT, ""),
        Parameter::optional("tolerance", COUNT, "In lines"),
        Parameter::optional("includeRuntime", Kind::Boolean, "Default true"),
    ];
}

async fn by_source(call: Call, query: SourceQuery) -> Answer {
    answer(inspect::at_source(&call.workspace.locator, &call.workspace.pages, query).await?)
}

impl Input for ManifestQuery {
    const PARAMETERS: &[Parameter] = &[
        Parameter::optional("file", TEXT, "A path, or part of one"),
        Parameter::optional("componentName", TEXT, "Elements written in it"),
        Parameter::optional("tagName", TEXT, "A component's name finds its uses"),
        Parameter::optional("id", TEXT, "A data-ds value"),
        Parameter::optional("offset", Kind::Integer { min: 0, max: MAX_INTEGER }, ""),
    ];
}

fn query_manifest(call: &Call, query: ManifestQuery) -> Answer {
    answer(call.workspace.locator.catalog().query(&query, MAX_ENTRIES)?)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct ElementIds {
    ids: Vec<String>,
}

impl Input for ElementIds {
    const PARAMETERS: &[Parameter] = &[Parameter::required("ids", Kind::Texts { max: MAX_ENTRIES }, "")];
}

fn resolve(call: &Call, input: ElementIds) -> Answer {
    answer(json!({ "results": call.workspace.locator.catalog().resolve(&input.ids) }))
}

pub fn health(call: &Call) -> Result<Health> {
    Health::of(&call.workspace.project, &call.workspace.queue, &call.workspace.presence)
}
