//! The lifecycle commands, and `reply`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use owo_colors::OwoColorize;

use super::options::{Global, Output};
use super::render;
use super::terminal::{say, say_json};
use crate::core::Workspace;
use crate::core::annotation::Actor;
use crate::core::annotation::lifecycle::{Action, Caller, Step};
use crate::core::annotation::reply::NewReply;
use crate::core::queue::conversation;
use crate::core::queue::transition::{self, Transition};

/// Which annotation, and who acts on it.
#[derive(clap::Args)]
struct Subject {
    /// The id, or a part of it that matches one annotation
    id: String,
    /// Who is acting
    #[arg(long, default_value = "developer", value_name = "WHO", ignore_case = true, value_parser = actor_parser())]
    actor: Actor,
    /// Makes the command safe to repeat: the same id does nothing the second time
    #[arg(long, value_name = "OP")]
    operation_id: Option<String>,
    #[command(flatten)]
    output: Output,
}

fn actor_parser() -> impl TypedValueParser<Value = Actor> {
    PossibleValuesParser::new(["agent", "developer"])
        .map(|name| if name.eq_ignore_ascii_case("agent") { Actor::Agent } else { Actor::Developer })
}

impl Subject {
    fn caller(&self, workspace: &Workspace) -> Caller {
        let name = (self.actor == Actor::Developer).then(|| workspace.git.user_name()).flatten();
        Caller::new(self.actor, name.map(str::to_owned), self.operation_id.clone())
    }

    fn report(&self, workspace: &Workspace, done: &Transition) -> anyhow::Result<()> {
        if self.output.json { Ok(say_json(&done.receipt())?) } else { print(workspace, done) }
    }
}

pub fn print(workspace: &Workspace, done: &Transition) -> anyhow::Result<()> {
    let brief = workspace.presenter.brief(&done.annotation);
    let (_, colour) = render::status(brief.status, &brief.flags);
    let asking = if brief.flags.awaiting_answer { ", awaiting an answer" } else { "" };
    let replay = if done.replayed { " (this operation was done before)" } else { "" };
    Ok(say!("{} is {}{asking}{replay}", brief.id, brief.status.style(colour))?)
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// Why, for the history
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<String>,
}

#[derive(clap::Args)]
pub struct FixArgs {
    #[command(flatten)]
    pub step: Args,
    /// What the fix changed, for whoever verifies it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub summary: Option<String>,
}

impl Args {
    pub fn run(self, global: &Global, action: Action, summary: Option<String>) -> anyhow::Result<()> {
        global.with_workspace(|workspace| {
            let step = Step { reason: self.reason, summary, ..Step::new(action, self.subject.caller(workspace)) };
            self.subject.report(
                workspace,
                &transition::take(&workspace.queue, &workspace.queue.find(&self.subject.id)?.id, &step)?,
            )
        })
    }
}

/// Add to an annotation's thread
///
/// A person's answer to an open question puts the annotation back in the queue.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq reply k3x9qa \"The one in the header\"
  remarq reply k3x9qa \"Which blue?\" --question --actor agent")]
pub struct ReplyArgs {
    #[command(flatten)]
    subject: Subject,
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
                NewReply { caller: self.subject.caller(workspace), message: self.message, question: self.question };
            self.subject.report(
                workspace,
                &conversation::reply(&workspace.queue, &workspace.queue.find(&self.subject.id)?.id, &reply)?,
            )
        })
    }
}
