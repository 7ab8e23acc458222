//! The tools that give figures.

use std::time::Instant;

use serde_json::{Map, Value, json};

use super::finding;
use super::shapes::{iso_time, joined};
use super::state::State;
use crate::core::base::{VERSION, now_ms};
use crate::core::locate::ManifestStats;
use crate::core::store::Query;
use crate::mcp::tool::{Answer, Call, answer};
use crate::mcp::tools::inputs::Nothing;
use crate::mcp::tools::source;

pub fn of_manifest(call: &Call, _: Nothing) -> Answer {
    answer(dated(&call.workspace.locator.catalog().stats()))
}

pub fn of_project(call: &Call, started: Instant) -> Answer {
    let mut health = source::health(call)?;
    let mut counts = Map::new();
    health.queue_counts.clear();
    for &state in State::ALL {
        let total =
            finding::in_states(&call.workspace, &[state], &Query { limit: Some(0), ..Query::default() }, None)?.total;
        health.queue_counts.insert(state.capitals().to_owned(), total.into());
        counts.insert(state.capitals().to_lowercase(), total.into());
    }
    let port = call.workspace.presence.processes().iter().find_map(|process| process.port);
    let relay = json!({ "version": VERSION, "uptime": started.elapsed().as_secs(), "port": port.unwrap_or(0) });
    let manifest = dated(&health.manifest_stats);
    answer(joined(json!(health), json!({ "relay": relay, "manifest": manifest, "annotations": counts })))
}

/// Counting has just brought the manifest up to date.
fn dated(stats: &ManifestStats) -> Value {
    joined(json!(stats), json!({ "lastUpdated": iso_time(now_ms()) }))
}
