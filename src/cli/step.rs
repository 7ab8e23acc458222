//! The lifecycle commands, and `reply`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use owo_colors::OwoColorize;

use super::options::{Global, Output};
use super::render;
use super::terminal::{note, say, say_json};
use crate::core::Workspace;
use crate::core::annotation::lifecycle::{Action, Caller, Step};
use crate::core::annotation::reply::NewReply;
use crate::core::annotation::{Actor, Status};
use crate::core::queue::conversation;
use crate::core::queue::transition::{self, Transition};

/// Who acts, and how they want the answer.
#[derive(clap::Args)]
pub struct Acting {
    /// Who is acting
    #[arg(long, default_value = "developer", value_name = "WHO", ignore_case = true, value_parser = actor_parser())]
    actor: Actor,
    /// Makes the command safe to repeat: the same id does nothing the second time
    #[arg(long, value_name = "OP")]
    operation_id: Option<String>,
    #[command(flatten)]
    pub output: Output,
}

fn actor_parser() -> impl TypedValueParser<Value = Actor> {
    PossibleValuesParser::new(["agent", "developer"])
        .map(|name| if name.eq_ignore_ascii_case("agent") { Actor::Agent } else { Actor::Developer })
}

impl Acting {
    pub fn caller(&self, workspace: &Workspace) -> Caller {
        let name = (self.actor == Actor::Developer).then(|| workspace.git.user_name()).flatten();
        workspace.claimants.own(self.actor, name.map(str::to_owned), self.operation_id.clone())
    }

    pub fn report(&self, workspace: &Workspace, done: &Transition) -> anyhow::Result<()> {
        if self.output.json { Ok(say_json(&done.receipt())?) } else { print(workspace, done) }
    }
}

pub fn print(workspace: &Workspace, done: &Transition) -> anyhow::Result<()> {
    let brief = workspace.presenter.brief(&done.annotation);
    let (_, colour) = render::status(brief.status, &brief.flags);
    let asking = if brief.flags.awaiting_answer { ", awaiting an answer" } else { "" };
    let replay = if done.replayed { " (this operation was done before)" } else { "" };
    let failed = if brief.flags.failed { ", marked as failed" } else { "" };
    Ok(say!("{} is {}{asking}{failed}{replay}", brief.id, brief.status.style(colour))?)
}

#[derive(clap::Args)]
pub struct Args {
    /// The id, or a part of it that matches one annotation
    id: String,
    #[command(flatten)]
    acting: Acting,
    /// Why, for the history
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<String>,
}

#[derive(clap::Args)]
pub struct FixArgs {
    #[command(flatten)]
    step: Args,
    /// What the fix changed, for whoever verifies it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    summary: Option<String>,
    /// A path that the fix touched, from the project's folder; repeat it for each. Others are left out of its diff.
    #[arg(long = "file", value_name = "PATH")]
    files: Option<Vec<String>>,
}

impl FixArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        self.step.take(global, |caller| Step {
            summary: self.summary,
            files: self.files,
            ..Step::new(Action::ClaimFix, caller)
        })
    }
}

impl Args {
    pub fn run(self, global: &Global, action: Action) -> anyhow::Result<()> {
        self.take(global, |caller| Step::new(action, caller))
    }

    fn take(self, global: &Global, step: impl FnOnce(Caller) -> Step) -> anyhow::Result<()> {
        global.with_workspace(|workspace| {
            let step = Step { reason: self.reason, ..step(self.acting.caller(workspace)) };
            let id = workspace.queue.find(&self.id)?.id;
            self.acting.report(workspace, &transition::take(&workspace.queue, &id, &step)?)
        })
    }
}

/// Add to an annotation's thread
///
/// A person's answer to an open question puts the annotation back in the queue. An agent that holds it gets the reply
/// before its fix is accepted.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq reply k3x9qa \"The one in the header\"
  remarq reply k3x9qa \"Which blue?\" --question --actor agent")]
pub struct ReplyArgs {
    /// The id, or a part of it that matches one annotation
    id: String,
    #[command(flatten)]
    acting: Acting,
    /// What to say
    message: String,
    /// Claim the annotation and wait for a person's answer
    #[arg(long)]
    question: bool,
}

impl ReplyArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        global.with_workspace(|workspace| {
            let reply =
                NewReply { caller: self.acting.caller(workspace), message: self.message, question: self.question };
            let done = conversation::reply(&workspace.queue, &workspace.queue.find(&self.id)?.id, &reply)?;
            self.acting.report(workspace, &done)?;
            let sends_back = match done.annotation.status {
                Status::FixedUnverified => Some("reject"),
                Status::Verified | Status::Dismissed => Some("reopen"),
                _ => None,
            };
            if let Some(command) = sends_back.filter(|_| reply.caller.actor != Actor::Agent) {
                let id = render::short_id(&done.annotation.id);
                note!("No agent reads this until it is back in the queue: `remarq {command} {id}` sends it there.");
            }
            Ok(())
        })
    }
}
