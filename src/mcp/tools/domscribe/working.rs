//! The tools that claim, answer and end an annotation.

use serde::Deserialize;
use serde_json::json;

use super::ids::{ANNOTATION_ID, SHORT_ID};
use super::shapes::{self, joined};
use super::state::{GivenState, SPELLINGS, State};
use crate::core::annotation::lifecycle::{Action, Obstacle, Step};
use crate::core::annotation::limits::{MAX_COMMENT, MAX_REASON};
use crate::core::annotation::reply::NewReply;
use crate::core::annotation::{Annotation, Status, not_found};
use crate::core::base::{ErrorKind, Result};
use crate::core::queue::{claims, conversation, stuck, transition};
use crate::mcp::parameter::{Input, Kind, Parameter};
use crate::mcp::tool::{Answer, Call, answer};
use crate::mcp::tools::inputs::{GivenId, Nothing};

const AFTER_CLAIM: &str =
    "Make the change, check it with domscribe.query.bySource, and call domscribe.annotation.respond.";
const AFTER_MESSAGE: &str = "Call domscribe.annotation.updateStatus with processed, or with failed and errorDetails.";
const AFTER_FIX: &str = "Nothing: a person verifies the fix.";

pub fn process(call: &Call, _: Nothing) -> Answer {
    let queue = &call.workspace.queue;
    let take_next = || claims::take_next(queue, &call.caller(None), |_| true);
    let claimed = match take_next()? {
        None if stuck::return_abandoned(queue)? => take_next()?,
        claimed => claimed,
    };
    let Some(claimed) = claimed else { return answer(json!({ "found": false })) };
    call.hand_over(&claimed)?;
    answer(joined(shapes::detail(&call.workspace, &claimed, "fullAnnotation"), json!({ "nextStep": AFTER_CLAIM })))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Responding {
    #[serde(alias = "id")]
    annotation_id: GivenId,
    message: Option<String>,
    response: Option<String>,
}

impl Input for Responding {
    const PARAMETERS: &[Parameter] = &[
        ANNOTATION_ID,
        Parameter::optional("message", Kind::Text { min: 0, max: MAX_COMMENT }, ""),
        SHORT_ID,
        Parameter::optional("response", Kind::Text { min: 1, max: MAX_COMMENT }, "A message that also sets processed"),
    ];
}

/// A `message` claims no fix, since Domscribe's agents also send one before `failed`.
pub fn respond(call: &Call, Responding { annotation_id, message, response }: Responding) -> Answer {
    let (queue, id, caller) = (&call.workspace.queue, annotation_id.parse()?, call.caller(None));
    if let Some(message) = message.filter(|message| !message.trim().is_empty() && response.as_ref() != Some(message)) {
        conversation::reply(queue, &id, &NewReply { caller: caller.clone(), message, question: false })?;
    }
    let now = match response {
        Some(_) => {
            transition::take(queue, &id, &Step { summary: response, ..Step::new(Action::ClaimFix, caller) })?.annotation
        }
        None => queue.get(&id)?,
    };
    receipt(&now, Some(if State::of(&now) == Some(State::Processed) { AFTER_FIX } else { AFTER_MESSAGE }))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Updating {
    #[serde(alias = "id")]
    annotation_id: GivenId,
    status: GivenState,
    error_details: Option<String>,
}

impl Input for Updating {
    const PARAMETERS: &[Parameter] = &[
        ANNOTATION_ID,
        Parameter::required("status", Kind::OneOf(SPELLINGS), ""),
        Parameter::optional("errorDetails", Kind::Text { min: 0, max: MAX_REASON }, "Why it failed"),
        SHORT_ID,
    ];
}

pub fn update_status(call: &Call, Updating { annotation_id, status, error_details }: Updating) -> Answer {
    let (queue, id, wanted) = (&call.workspace.queue, annotation_id.parse()?, status.state);
    let step_from = |current: &Annotation| {
        let action = action_towards(wanted, current)?;
        let said = shapes::response_since(current, current.lifecycle.len().saturating_sub(1));
        Ok(Step {
            label: (action == Action::Dismiss).then(|| wanted.capitals()),
            reason: error_details.clone(),
            summary: said.filter(|_| action == Action::ClaimFix).map(str::to_owned),
            ..Step::new(action, call.caller(None))
        })
    };
    let refusal = match transition::take_chosen(queue, &id, step_from) {
        Err(refusal) if refusal.kind == ErrorKind::WrongStatus => refusal,
        outcome => return receipt(&outcome?.annotation, None),
    };
    let current = queue.get(&id)?;
    match (State::of(&current), wanted) {
        // A `response` has taken that step already.
        (Some(State::Processed), State::Processed) => receipt(&current, None),
        (Some(State::Failed), State::Archived) => {
            receipt(&transition::dismiss_anew(queue, &current, &step_from(&current)?)?, None)
        }
        _ => Err(refusal),
    }
}

fn action_towards(wanted: State, current: &Annotation) -> Result<Action> {
    Ok(match wanted {
        State::Processing => Action::Acknowledge,
        State::Processed => Action::ClaimFix,
        State::Queued if State::of(current) == Some(State::Failed) => Action::Reopen,
        State::Queued => Action::Release,
        State::Failed | State::Archived if current.status == Status::FixedUnverified => {
            return Err(Action::Dismiss.refused(Obstacle::AwaitsVerdict, current));
        }
        State::Failed | State::Archived => Action::Dismiss,
    })
}

fn receipt(now: &Annotation, next_step: Option<&str>) -> Answer {
    let state = State::of(now).ok_or_else(|| not_found(now.id.as_str()))?;
    answer(shapes::without_nulls(json!({
        "ok": true,
        "success": true,
        "annotationId": now.id,
        "status": state.capitals(),
        "newStatus": state,
        "rev": now.rev,
        "nextStep": next_step,
    })))
}
