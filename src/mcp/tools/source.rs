use serde_json::json;

use crate::core::locate::queries::MAX_ENTRIES;
use crate::core::record::validate::{self, MAX_INTEGER, MAX_TEXT};
use crate::mcp::parameter::{Kind, Parameter};
use crate::mcp::tool::{Answer, Call, Effect, Run, Tool, answer};

const TEXT: Kind = Kind::Text { min: 1, max: MAX_TEXT };
const COUNT: Kind = Kind::Integer { min: 0, max: u32::MAX as u64 };

pub const BY_SOURCE: &[Parameter] = &[
    Parameter::required("file", TEXT, "Absolute or project-relative"),
    Parameter::required("line", Kind::Integer { min: 1, max: u32::MAX as u64 }, ""),
    Parameter::optional("column", COUNT, ""),
    Parameter::optional("tolerance", COUNT, "In lines"),
    Parameter::optional("includeRuntime", Kind::Boolean, "Default true"),
];
pub const MANIFEST_QUERY: &[Parameter] = &[
    Parameter::optional("file", TEXT, "A path, or part of one"),
    Parameter::optional("componentName", TEXT, "Elements written in it"),
    Parameter::optional("tagName", TEXT, "A component's name finds its uses"),
    Parameter::optional("id", TEXT, "A data-ds value"),
    Parameter::optional("offset", Kind::Integer { min: 0, max: MAX_INTEGER }, ""),
];
pub const IDS: Parameter = Parameter::required("ids", Kind::Texts { max: MAX_ENTRIES }, "");

pub const TOOLS: &[Tool] = &[
    Tool {
        name: "query_by_source",
        description: "Read the live DOM, props and state of the element at a source line, from the open page. Use it \
                      to understand a bug, or to check a fix before claim_fix.",
        effect: Effect::Reads,
        parameters: BY_SOURCE,
        run: Run::Waiting(|call| Box::pin(by_source(call))),
    },
    Tool {
        name: "query_manifest",
        description: "List elements in the source, with positions. Give at least one filter.",
        effect: Effect::Reads,
        parameters: MANIFEST_QUERY,
        run: Run::Now(query_manifest),
    },
    Tool {
        name: "resolve",
        description: "Find the source of elements by their data-ds attributes.",
        effect: Effect::Reads,
        parameters: &[IDS],
        run: Run::Now(resolve),
    },
    Tool {
        name: "status",
        description: "The project's path, whether a page is open, manifest figures and annotation counts.",
        effect: Effect::Reads,
        parameters: &[],
        run: Run::Now(|call| answer(call.core.health()?)),
    },
];

pub async fn by_source(call: Call) -> Answer {
    answer(call.core.query_by_source(validate::typed(call.arguments)?).await?)
}

pub fn query_manifest(call: &Call) -> Answer {
    answer(call.core.query_manifest(&validate::typed(call.arguments.clone())?, MAX_ENTRIES)?)
}

fn resolve(call: &Call) -> Answer {
    let ids: Vec<String> = validate::typed(call.arguments["ids"].clone())?;
    answer(json!({ "results": call.core.resolve(&ids) }))
}
