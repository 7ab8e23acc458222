use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::Deserialize;
use serde_json::json;

use super::inputs::OPERATION_ID;
use crate::core::Workspace;
use crate::core::queue::waiting;
use crate::mcp::parameter::{Input, Kind, Parameter};
use crate::mcp::tool::{Answer, Call, Effect, Tool, answer};

/// Gemini CLI ends a run at the fifth identical call, so each wait gives the next one something new to say.
const AFTER: Parameter = Parameter::optional("after", Kind::Text { min: 0, max: 64 }, "The last result's `next`");

fn next_wait() -> String {
    static WAITS: AtomicU64 = AtomicU64::new(1);
    format!("w{}", WAITS.fetch_add(1, Ordering::Relaxed))
}

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::waiting(
            "claim_next",
            Effect::Changes,
            claim_next,
            "Start here. An annotation is a change that a person asked for on an element of the running page. This \
             claims the oldest, waiting if there is none, and returns the request, its source line, any rejected fix, \
             and `origins`: the uses, styles and texts where most fixes belong. Make the change, then call claim_fix. \
             If `found` is false, call again with `next` as `after`. To watch remarq, keep doing so.",
        ),
        Tool::waiting(
            "watch_annotations",
            Effect::Reads,
            watch,
            "Wait until annotations are pending and list them, to hand them out. Claims nothing: acknowledge each \
             before work starts. If `timedOut`, call again with `next` as `after`.",
        ),
    ]
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Claiming {
    timeout_seconds: Option<u64>,
    operation_id: Option<String>,
    #[serde(rename = "after")]
    _after: Option<String>,
}

impl Input for Claiming {
    /// The cap keeps a wait from outliving a client that gave up without saying so.
    const PARAMETERS: &[Parameter] =
        &[Parameter::optional("timeoutSeconds", Kind::Integer { min: 0, max: 50 }, "Default 45"), OPERATION_ID, AFTER];
}

async fn claim_next(call: Call, input: Claiming) -> Answer {
    let workspace = Arc::clone(&call.workspace);
    let give_up = call.give_up_after(input.timeout_seconds.unwrap_or(45));
    let caller = call.caller(input.operation_id);
    let claimed = waiting::for_claim(&workspace.queue, &workspace.presence, give_up, caller, |_| true).await?;
    let Some(annotation) = claimed else { return answer(json!({ "found": false, "next": next_wait() })) };
    let hand_over = move |workspace: &Workspace| {
        call.hand_over(&annotation)?;
        answer(json!({ "found": true, "annotation": workspace.presenter.full(&annotation) }))
    };
    workspace.run(hand_over).await
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Watching {
    timeout_seconds: Option<u64>,
    #[serde(rename = "after")]
    _after: Option<String>,
}

impl Input for Watching {
    const PARAMETERS: &[Parameter] =
        &[Parameter::optional("timeoutSeconds", Kind::Integer { min: 1, max: 120 }, "Default 25"), AFTER];
}

async fn watch(call: Call, input: Watching) -> Answer {
    let give_up = call.give_up_after(input.timeout_seconds.unwrap_or(25));
    let found = waiting::for_pending(&call.workspace.queue, &call.workspace.presence, give_up).await?;
    let timed_out = found.is_none();
    let page = found.unwrap_or_default();
    let mut result =
        call.workspace.run(move |workspace| Ok(json!(workspace.presenter.briefs_to_hand_out(&page)))).await?;
    result["timedOut"] = timed_out.into();
    if timed_out {
        result["next"] = next_wait().into();
    }
    answer(result)
}
