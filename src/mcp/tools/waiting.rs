use std::sync::Arc;

use futures_util::FutureExt;
use serde_json::json;

use super::OPERATION_ID;
use crate::core::Core;
use crate::core::config::random_hex;
use crate::core::lifecycle::{Action, Caller, Step};
use crate::core::store::DEFAULT_LIMIT;
use crate::mcp::parameter::{Kind, Parameter};
use crate::mcp::tool::{Answer, Call, Effect, Run, Tool, answer};

pub const TOOLS: &[Tool] = &[
    Tool {
        name: "claim_next",
        description: "Start here. An annotation is a change that a person asked for on an element of the running page. \
                      This claims the oldest, waiting if there is none, and returns the request, its source line and \
                      any rejected fix. Make the change, then call claim_fix. If `found` is false, call again.",
        effect: Effect::Changes,
        // The cap keeps a wait from outliving a client that gave up without saying so.
        parameters: &[
            Parameter::optional("timeoutSeconds", Kind::Integer { min: 0, max: 50 }, "Default 45"),
            OPERATION_ID,
        ],
        run: Run::Waiting(|call| claim_next(call).boxed()),
    },
    Tool {
        name: "watch_annotations",
        description: "Wait until annotations are pending and list them, to hand them out. Claims nothing: acknowledge \
                      each before work starts. If `timedOut`, call again.",
        effect: Effect::Reads,
        parameters: &[Parameter::optional("timeoutSeconds", Kind::Integer { min: 1, max: 120 }, "Default 25")],
        run: Run::Waiting(|call| watch(call).boxed()),
    },
];

async fn watch(call: Call) -> Answer {
    let give_up = call.give_up_after(call.number("timeoutSeconds").unwrap_or(25));
    let look = |core: &Core| Ok(core.pending(DEFAULT_LIMIT)?.map(|page| json!(core.briefs(&page).bounded())));
    let found = call.core.wait_for_work(give_up, look).await?;
    let timed_out = found.is_none();
    let mut result = found.unwrap_or_else(|| json!({ "annotations": [], "total": 0 }));
    result["timedOut"] = timed_out.into();
    answer(result)
}

async fn claim_next(call: Call) -> Answer {
    let give_up = call.give_up_after(call.number("timeoutSeconds").unwrap_or(45));
    let mut caller = call.caller();
    if caller.operation_id.is_none() && call.core.team().is_some() {
        // After an outage, this is how the wait finds a claim whose answer was lost.
        caller.operation_id = Some(random_hex::<12>()?);
    }
    let claim = move |core: &Core| core.claim_next(&caller, |_| true);
    let Some(annotation) = call.core.wait_for_work(give_up, claim).await? else {
        return answer(json!({ "found": false }));
    };
    Arc::clone(&call.core)
        .run(move |core| {
            if call.cancelled.is_cancelled() {
                // The cancellation crossed the claim, and nobody will read this answer.
                let release = Step::new(Action::Release, Caller { operation_id: None, ..call.caller() });
                core.end_claim(&annotation, &release)?;
            }
            answer(json!({ "found": true, "annotation": core.full(&annotation) }))
        })
        .await
}
