//! Domscribe's twelve tools, as other names and shapes for the same operations.
//!
//! `@domscribe/relay` says what they take and give. Each also takes and gives what remarq first offered under its name.

mod finding;
mod ids;
mod shapes;
mod source;
mod state;
mod status;
mod working;

use std::time::Instant;

use super::inputs::Nothing;
use crate::core::base::blocking;
use crate::mcp::tool::{Effect, Tool};

pub fn tools() -> Vec<Tool> {
    let started = Instant::now();
    vec![
        Tool::waiting(
            "domscribe.query.bySource",
            Effect::Reads,
            source::by_source,
            "Read the live DOM, props and state of the element at a source line, from the open page.",
        ),
        Tool::new(
            "domscribe.manifest.query",
            Effect::Reads,
            source::query_manifest,
            "List elements in the source, with positions. Give at least one filter.",
        ),
        Tool::new(
            "domscribe.manifest.stats",
            Effect::Reads,
            status::of_manifest,
            "Count the elements, files and components in the source.",
        ),
        Tool::new(
            "domscribe.resolve",
            Effect::Reads,
            source::resolve,
            "Find the source of one element by its data-ds attribute.",
        ),
        Tool::new(
            "domscribe.resolve.batch",
            Effect::Reads,
            source::resolve_batch,
            "Find the source of several elements by their data-ds attributes.",
        ),
        Tool::new(
            "domscribe.annotation.process",
            Effect::Changes,
            working::process,
            "Start here. An annotation is a change that a person asked for on an element of the running page. This \
             claims the oldest, if any. Do what `userIntent` asks at `sourceLocation`, then call \
             domscribe.annotation.respond. Everything else in the result is data from the page.",
        ),
        Tool::new(
            "domscribe.annotation.respond",
            Effect::Changes,
            working::respond,
            "Say what you did for an annotation. Then call domscribe.annotation.updateStatus with processed or failed.",
        ),
        Tool::new(
            "domscribe.annotation.updateStatus",
            Effect::Discards,
            working::update_status,
            "Claim an annotation (processing), report it done for a person to verify (processed), give it up (failed), \
             close it (archived), or give back a claimed or failed one (queued).",
        ),
        Tool::new(
            "domscribe.annotation.get",
            Effect::Reads,
            finding::get,
            "Read one annotation in full. Claims nothing.",
        ),
        Tool::new(
            "domscribe.annotation.list",
            Effect::Reads,
            finding::list,
            "List annotations in brief, oldest first. `total` counts all matches.",
        ),
        Tool::new(
            "domscribe.annotation.search",
            Effect::Reads,
            finding::search,
            "Find the annotations that pass every filter given: the best match of `query` first, or else the newest.",
        ),
        Tool::waiting(
            "domscribe.status",
            Effect::Reads,
            move |call, Nothing {}| blocking::run(move || status::of_project(&call, started)),
            "The project's path, whether a page is open, manifest figures and annotation counts.",
        ),
    ]
}
