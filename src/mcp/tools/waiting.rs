use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;

use super::inputs::OPERATION_ID;
use crate::core::Workspace;
use crate::core::annotation::lifecycle::{Action, Step};
use crate::core::queue::{claims, waiting};
use crate::mcp::parameter::{Input, Kind, Parameter};
use crate::mcp::tool::{Answer, Call, Effect, Tool, answer};

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::waiting(
            "claim_next",
            Effect::Changes,
            claim_next,
            "Start here. An annotation is a change that a person asked for on an element of the running page. This \
             claims the oldest, waiting if there is none, and returns the request, its source line, any rejected fix, \
             and `origins`: the uses, styles and texts where most fixes belong. Make the change, then call claim_fix. \
             If `found` is false, call again.",
        ),
        Tool::waiting(
            "watch_annotations",
            Effect::Reads,
            watch,
            "Wait until annotations are pending and list them, to hand them out. Claims nothing: acknowledge each \
             before work starts. If `timedOut`, call again.",
        ),
    ]
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Claiming {
    timeout_seconds: Option<u64>,
    operation_id: Option<String>,
}

impl Input for Claiming {
    /// The cap keeps a wait from outliving a client that gave up without saying so.
    const PARAMETERS: &[Parameter] =
        &[Parameter::optional("timeoutSeconds", Kind::Integer { min: 0, max: 50 }, "Default 45"), OPERATION_ID];
}

async fn claim_next(call: Call, input: Claiming) -> Answer {
    let workspace = Arc::clone(&call.workspace);
    let give_up = call.give_up_after(input.timeout_seconds.unwrap_or(45));
    let caller = call.caller(input.operation_id);
    let claimed = waiting::for_claim(&workspace.queue, &workspace.presence, give_up, caller, |_| true).await?;
    let Some(annotation) = claimed else { return answer(json!({ "found": false })) };
    let hand_over = move |workspace: &Workspace| {
        if call.cancelled.is_cancelled() {
            // The cancellation crossed the claim, and nobody will read this answer.
            claims::end(&workspace.queue, &annotation, &Step::new(Action::Release, call.caller(None)))?;
        }
        answer(json!({ "found": true, "annotation": workspace.presenter.full(&annotation) }))
    };
    workspace.run(hand_over).await
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Watching {
    timeout_seconds: Option<u64>,
}

impl Input for Watching {
    const PARAMETERS: &[Parameter] =
        &[Parameter::optional("timeoutSeconds", Kind::Integer { min: 1, max: 120 }, "Default 25")];
}

async fn watch(call: Call, input: Watching) -> Answer {
    let give_up = call.give_up_after(input.timeout_seconds.unwrap_or(25));
    let found = waiting::for_pending(&call.workspace.queue, &call.workspace.presence, give_up).await?;
    let timed_out = found.is_none();
    let page = found.unwrap_or_default();
    let mut result =
        call.workspace.run(move |workspace| Ok(json!(workspace.presenter.briefs(&page).bounded()))).await?;
    result["timedOut"] = timed_out.into();
    answer(result)
}
