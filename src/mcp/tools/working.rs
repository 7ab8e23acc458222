use serde::Deserialize;

use super::inputs::{GivenId, ID, OPERATION_ID};
use crate::core::annotation::lifecycle::{Action, Step};
use crate::core::annotation::limits::{MAX_COMMENT, MAX_REASON};
use crate::core::annotation::reply::NewReply;
use crate::core::queue::{conversation, transition};
use crate::mcp::parameter::{Input, Kind, Parameter};
use crate::mcp::tool::{Answer, Call, Effect, Tool, answer};

const MAX_FILES: usize = 1_000;
const REASON: Parameter = Parameter::optional("reason", Kind::Text { min: 0, max: MAX_REASON }, "");

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "acknowledge",
            Effect::Changes,
            acknowledge,
            "Claim a pending annotation before you edit for it. On invalid_transition another agent has it: leave \
             it. Next: fix it, then claim_fix.",
        ),
        Tool::new(
            "claim_fix",
            Effect::Changes,
            claim_fix,
            "Report that you fixed an annotation. That ends your part: a person verifies it, or rejects it back into \
             the queue. If it is refused with new words from the person, act on them and report again.",
        ),
        Tool::new(
            "reply",
            Effect::Changes,
            reply,
            "Write to the person. Instead of guessing, set `question` and move on: their answer puts the annotation \
             back in the queue.",
        ),
        Tool::new(
            "release",
            Effect::Changes,
            |call, input| give_up(call, input, Action::Release),
            "Give back a claim that you cannot finish, with the reason. The person sees it, and another agent may take it.",
        ),
        Tool::new(
            "dismiss",
            Effect::Discards,
            |call, input| give_up(call, input, Action::Dismiss),
            "Close an annotation that should not be done, with a reason for the person. If it is only unclear, use \
             reply.",
        ),
    ]
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Claiming {
    id: GivenId,
    operation_id: Option<String>,
}

impl Input for Claiming {
    const PARAMETERS: &[Parameter] = &[ID, OPERATION_ID];
}

fn acknowledge(call: &Call, input: Claiming) -> Answer {
    take(call, &input.id, &Step::new(Action::Acknowledge, call.caller(input.operation_id)))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Reporting {
    id: GivenId,
    summary: Option<String>,
    files: Option<Vec<String>>,
    operation_id: Option<String>,
}

impl Input for Reporting {
    const PARAMETERS: &[Parameter] = &[
        ID,
        Parameter::optional("summary", Kind::Text { min: 0, max: MAX_COMMENT }, "One line on what you changed"),
        Parameter::optional("files", Kind::Texts { max: MAX_FILES }, "The paths that you touched"),
        OPERATION_ID,
    ];
}

fn claim_fix(call: &Call, Reporting { id, summary, files, operation_id }: Reporting) -> Answer {
    take(call, &id, &Step { summary, files, ..Step::new(Action::ClaimFix, call.caller(operation_id)) })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Replying {
    id: GivenId,
    message: String,
    question: Option<bool>,
    operation_id: Option<String>,
}

impl Input for Replying {
    const PARAMETERS: &[Parameter] = &[
        ID,
        Parameter::required("message", Kind::Text { min: 1, max: MAX_COMMENT }, ""),
        Parameter::optional("question", Kind::Boolean, ""),
        OPERATION_ID,
    ];
}

fn reply(call: &Call, Replying { id, message, question, operation_id }: Replying) -> Answer {
    let reply = NewReply { caller: call.caller(operation_id), message, question: question.unwrap_or(false) };
    answer(conversation::reply(&call.workspace.queue, &id.parse()?, &reply)?.receipt())
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct GivingUp {
    id: GivenId,
    reason: Option<String>,
    operation_id: Option<String>,
}

impl Input for GivingUp {
    const PARAMETERS: &[Parameter] = &[ID, REASON, OPERATION_ID];
}

fn give_up(call: &Call, GivingUp { id, reason, operation_id }: GivingUp, action: Action) -> Answer {
    take(call, &id, &Step { reason, ..Step::new(action, call.caller(operation_id)) })
}

fn take(call: &Call, id: &GivenId, step: &Step) -> Answer {
    answer(transition::take(&call.workspace.queue, &id.parse()?, step)?.receipt())
}
