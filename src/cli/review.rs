//! A person's verdict. It is asked for at a terminal, and no flag skips that.

use dialoguer::theme::ColorfulTheme;
use dialoguer::{Confirm, Input, Select};
use owo_colors::OwoColorize;

use super::render::Detail;
use super::terminal::{is_interactive, note};
use super::{Global, step};
use crate::core::lifecycle::{Action, Caller, Step};
use crate::core::record::validate::{self, MAX_REASON};
use crate::core::record::{Actor, Annotation, Status, now_ms};
use crate::core::store::Query;
use crate::core::{Core, Error};

/// Go through the fixes that wait for your verdict
#[derive(clap::Args)]
#[command(after_help = "Example:
  remarq review")]
pub struct Args {}

#[derive(clap::Args)]
pub struct VerdictArgs {
    /// The id, or a part of it that matches one annotation
    id: String,
    /// Why; a rejection asks for it otherwise
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<String>,
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        require_a_person()?;
        global.with_core(|core| {
            let fixes = core.list(&Query::with_status(&[Status::FixedUnverified]))?.annotations;
            for (fix, number) in fixes.iter().zip(1..) {
                note!("\n{}", format_args!("Fix {number} of {}", fixes.len()).dimmed());
                match walk_through(core, fix) {
                    Ok(true) => {}
                    Ok(false) => return Ok(()),
                    Err(error) if matches!(error.downcast_ref(), Some(Error::Refused(_) | Error::NotFound(_))) => {
                        tracing::warn!("{error}");
                    }
                    Err(error) => return Err(error),
                }
            }
            note!("{}", if fixes.is_empty() { "No fix is waiting for a verdict." } else { "\nThat was the last one." });
            Ok(())
        })
    }
}

/// Says whether to go on.
fn walk_through(core: &Core, listed: &Annotation) -> anyhow::Result<bool> {
    let fix = core.get(&listed.id)?;
    show(core, &fix);
    let choices = ["Skip for now", "Verify: it is fixed", "Reject: send it back", "Stop reviewing"];
    match Select::with_theme(&ColorfulTheme::default())
        .with_prompt("Your verdict")
        .items(choices)
        .default(0)
        .interact_opt()?
    {
        Some(0) => {}
        Some(1) => give(core, &fix, verdict(core, &fix, Action::Verify, None))?,
        Some(2) => give(core, &fix, verdict(core, &fix, Action::Reject, Some(ask_for_reason()?)))?,
        _ => return Ok(false),
    }
    Ok(true)
}

impl VerdictArgs {
    pub fn run(self, global: &Global, action: Action) -> anyhow::Result<()> {
        require_a_person()?;
        global.with_core(|core| {
            let fix = core.find(&self.id)?;
            let mut step = verdict(core, &fix, action, self.reason);
            // Nobody should answer questions for a step that will be refused.
            step.check().and_then(|()| step.advance(&fix, now_ms()))?;
            show(core, &fix);
            let question = if action == Action::Verify { "Verify this fix?" } else { "Reject this fix?" };
            let answer =
                Confirm::with_theme(&ColorfulTheme::default()).with_prompt(question).default(false).interact_opt()?;
            anyhow::ensure!(answer == Some(true), "not confirmed, so nothing was changed");
            if action == Action::Reject && step.reason.is_none() {
                step.reason = Some(ask_for_reason()?);
            }
            give(core, &fix, step)
        })
    }
}

fn require_a_person() -> Result<(), Error> {
    let problem =
        "only a person gives a verdict, and this is not a terminal. Run it in one, or use the page or `remarq board`.";
    if is_interactive() { Ok(()) } else { Err(Error::invalid(problem)) }
}

fn show(core: &Core, fix: &Annotation) {
    note!("{}", Detail { project: &core.project, full: &core.full(fix) });
}

fn ask_for_reason() -> dialoguer::Result<String> {
    let fits = |text: &String| {
        (validate::length(text) <= MAX_REASON).then_some(()).ok_or(format!("Use at most {MAX_REASON} characters"))
    };
    Input::with_theme(&ColorfulTheme::default()).with_prompt("What is still wrong?").validate_with(fits).interact_text()
}

/// It holds only for the fix that was shown.
fn verdict(core: &Core, seen: &Annotation, action: Action, reason: Option<String>) -> Step {
    let caller = Caller::new(Actor::Developer, core.user_name().map(str::to_owned), None);
    Step { reason, seen: Some(seen.rev), ..Step::new(action, caller) }
}

fn give(core: &Core, fix: &Annotation, verdict: Step) -> anyhow::Result<()> {
    step::print(core, &core.transition(&fix.id, &verdict)?)
}
