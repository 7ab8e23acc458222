use super::{ID, OPERATION_ID};
use crate::core::lifecycle::{Action, Step};
use crate::core::operations::NewReply;
use crate::core::record::validate::{MAX_COMMENT, MAX_REASON};
use crate::mcp::parameter::{Kind, Parameter};
use crate::mcp::tool::{Answer, Call, Effect, Run, Tool, answer};

const REASON: Parameter = Parameter::optional("reason", Kind::Text { min: 0, max: MAX_REASON }, "");

pub const TOOLS: &[Tool] = &[
    Tool {
        name: "acknowledge",
        description: "Claim a pending annotation before you edit for it. On invalid_transition another agent has it: \
                      leave it. Next: fix it, then claim_fix.",
        effect: Effect::Changes,
        parameters: &[ID, OPERATION_ID],
        run: Run::Now(|call| step(call, Action::Acknowledge)),
    },
    Tool {
        name: "claim_fix",
        description: "Report that you fixed an annotation. That ends your part: a person verifies it, or rejects it \
                      back into the queue.",
        effect: Effect::Changes,
        parameters: &[
            ID,
            Parameter::optional("summary", Kind::Text { min: 0, max: MAX_COMMENT }, "One line on what you changed"),
            OPERATION_ID,
        ],
        run: Run::Now(|call| step(call, Action::ClaimFix)),
    },
    Tool {
        name: "reply",
        description: "Write to the person. Instead of guessing, set `question` and move on: their answer puts the \
                      annotation back in the queue.",
        effect: Effect::Changes,
        parameters: &[
            ID,
            Parameter::required("message", Kind::Text { min: 1, max: MAX_COMMENT }, ""),
            Parameter::optional("question", Kind::Boolean, ""),
            OPERATION_ID,
        ],
        run: Run::Now(reply),
    },
    Tool {
        name: "release",
        description: "Give back a claim that you cannot finish, so that another agent can take it.",
        effect: Effect::Changes,
        parameters: &[ID, REASON, OPERATION_ID],
        run: Run::Now(|call| step(call, Action::Release)),
    },
    Tool {
        name: "dismiss",
        description: "Close an annotation that should not be done, with a reason for the person. If it is only \
                      unclear, use reply.",
        effect: Effect::Discards,
        parameters: &[ID, REASON, OPERATION_ID],
        run: Run::Now(|call| step(call, Action::Dismiss)),
    },
];

fn step(call: &Call, action: Action) -> Answer {
    let step = Step { reason: call.text("reason"), summary: call.text("summary"), ..Step::new(action, call.caller()) };
    answer(call.core.transition(&call.id()?, &step)?.receipt())
}

fn reply(call: &Call) -> Answer {
    let message = call.text("message").unwrap_or_default();
    let reply = NewReply { caller: call.caller(), message, question: call.flag("question").unwrap_or(false) };
    answer(call.core.reply(&call.id()?, &reply)?.receipt())
}
