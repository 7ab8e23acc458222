//! The tools that read the source.

use std::time::Instant;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::ids::ID;
use super::shapes::{self, joined, without_nulls};
use crate::core::annotation::limits::MAX_TEXT;
use crate::core::base::Error;
use crate::core::base::json::MAX_INTEGER;
use crate::core::locate::{MAX_ENTRIES, ManifestQuery, Resolved, SourceQuery};
use crate::core::queue::inspect::{self, AtSource};
use crate::mcp::parameter::{Input, Kind, Parameter};
use crate::mcp::tool::{Answer, Call, answer};

const TEXT: Kind = Kind::Text { min: 1, max: MAX_TEXT };
const COUNT: Kind = Kind::Integer { min: 0, max: MAX_INTEGER };

pub async fn by_source(call: Call, query: SourceQuery) -> Answer {
    let wants_runtime = query.include_runtime.unwrap_or(true);
    let AtSource { found, source_location, runtime, browser_connected, notice } =
        inspect::at_source(&call.workspace.locator, &call.workspace.pages, query).await?;
    let hint = notice.as_ref().filter(|_| runtime.is_none());
    let mut fields = json!({ "found": found, "browserConnected": browser_connected, "notice": notice, "hint": hint });
    if let Some(location) = source_location {
        let (file, start) = (location.file.clone(), location.position);
        let element = call.workspace.run(move |workspace| Ok(shapes::element_at(workspace, &file, start))).await?;
        let (id, end) = element.map(|element| (element.id, element.end)).unzip();
        fields["entryId"] = json!(id);
        fields["sourceLocation"] = joined(without_nulls(json!(location)), json!({ "start": start, "end": end }));
        if wants_runtime && browser_connected {
            let rendered = json!({ "rendered": runtime.is_some() });
            fields["runtime"] = joined(runtime.unwrap_or_else(|| json!({})), rendered);
        }
    }
    answer(without_nulls(fields))
}

#[derive(Deserialize)]
pub struct Querying {
    #[serde(flatten)]
    query: ManifestQuery,
    limit: Option<usize>,
}

impl Input for Querying {
    const PARAMETERS: &[Parameter] = &[
        Parameter::optional("file", TEXT, "A path, or part of one"),
        Parameter::optional("componentName", TEXT, ""),
        Parameter::optional("tagName", TEXT, ""),
        Parameter::optional("id", TEXT, "A data-ds value"),
        Parameter::optional("limit", COUNT, ""),
        Parameter::optional("offset", COUNT, ""),
    ];
}

pub fn query_manifest(call: &Call, Querying { query, limit }: Querying) -> Answer {
    let found = call.workspace.locator.catalog().query(&query, limit.unwrap_or(MAX_ENTRIES).min(MAX_ENTRIES))?;
    let has_more = query.offset.unwrap_or(0) + found.entries.len() < found.total;
    let entries: Vec<_> = found.entries.iter().map(|entry| without_nulls(json!(entry))).collect();
    answer(json!({ "entries": entries, "total": found.total, "hasMore": has_more }))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Resolving {
    entry_id: Option<String>,
    id: Option<String>,
}

impl Input for Resolving {
    const PARAMETERS: &[Parameter] = &[
        Parameter::optional("entryId", ID, "Required"),
        Parameter::optional("id", ID, "Instead, for the source under `entry`"),
    ];
}

pub fn resolve(call: &Call, Resolving { entry_id, id }: Resolving) -> Answer {
    let resolve = |id| call.workspace.locator.catalog().resolve(&[id]).pop();
    match entry_id {
        Some(id) => answer(resolve(id).as_ref().map(flattened)),
        None => answer(resolve(id.ok_or_else(|| Error::invalid("entryId is required"))?)),
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ResolvingSeveral {
    element_ids: Option<Vec<String>>,
    ids: Option<Vec<String>>,
}

impl Input for ResolvingSeveral {
    const PARAMETERS: &[Parameter] = &[
        Parameter::optional("elementIds", Kind::Texts { max: MAX_ENTRIES }, "Required"),
        Parameter::optional("ids", Kind::Texts { max: MAX_ENTRIES }, "Instead, for a list of only those found"),
    ];
}

pub fn resolve_batch(call: &Call, ResolvingSeveral { element_ids, ids }: ResolvingSeveral) -> Answer {
    let (catalog, started) = (call.workspace.locator.catalog(), Instant::now());
    let Some(ids) = element_ids else {
        let ids = ids.ok_or_else(|| Error::invalid("elementIds is required"))?;
        return answer(catalog.resolve(&ids).into_iter().filter_map(|resolved| resolved.entry).collect::<Vec<_>>());
    };
    let results: Map<_, _> = ids.iter().cloned().zip(catalog.resolve(&ids).iter().map(flattened)).collect();
    answer(json!({ "results": results, "count": ids.len(), "resolveTimeMs": started.elapsed().as_millis() as u64 }))
}

fn flattened(resolved: &Resolved) -> Value {
    match &resolved.entry {
        Some(entry) => joined(json!({ "found": true }), json!(entry)),
        None => json!({ "found": false, "error": "no element of the source has this id" }),
    }
}
