//! A person's verdict. It is asked for at a terminal, and no flag skips that.

use dialoguer::theme::ColorfulTheme;
use dialoguer::{Confirm, Input, Select};
use owo_colors::OwoColorize;

use super::options::Global;
use super::render::{self, Detail};
use super::terminal::{is_interactive, note};
use super::{change, step};
use crate::core::Workspace;
use crate::core::annotation::lifecycle::{Action, Caller, Step};
use crate::core::annotation::limits::MAX_REASON;
use crate::core::annotation::{Actor, Annotation, Status};
use crate::core::base::{Error, ErrorKind, Result, now_ms, text};
use crate::core::queue::{fixes, transition};
use crate::core::store::Query;

const SHOWN_DIFF_LINES: usize = 120;
const RECALLED_COMMENT: usize = 200;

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
        global.with_workspace(|workspace| {
            fixes::catch_up(&workspace.queue)?;
            let fixes = workspace.queue.list(&Query::with_status(&[Status::FixedUnverified]))?.annotations;
            for (fix, number) in fixes.iter().zip(1..) {
                note!("\n{}", format_args!("Fix {number} of {}", fixes.len()).dimmed());
                match walk_through(workspace, fix) {
                    Ok(true) => {}
                    Ok(false) => return Ok(()),
                    Err(error) if error.downcast_ref().is_some_and(was_overtaken) => {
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

/// Someone else acted on the fix while it was on the screen.
fn was_overtaken(error: &Error) -> bool {
    error.kind.is_refusal() || error.kind == ErrorKind::NotFound
}

/// Says whether to go on.
fn walk_through(workspace: &Workspace, listed: &Annotation) -> anyhow::Result<bool> {
    let fix = workspace.queue.get(&listed.id)?;
    show(workspace, &fix);
    let may_undo = workspace.changes.of(&fix).is_ok_and(|change| change.can_be_undone());
    let mut choices = vec!["Skip for now", "Verify: it is fixed", "Reject: send it back"];
    choices.extend(may_undo.then_some("Reject and undo: also take it out of the files"));
    choices.push("Stop reviewing");
    let theme = ColorfulTheme::default();
    match Select::with_theme(&theme).with_prompt("Your verdict").items(choices).default(0).interact_opt()? {
        Some(0) => {}
        Some(1) => give(workspace, &fix, verdict(workspace, &fix, Action::Verify, None))?,
        Some(2) => give(workspace, &fix, verdict(workspace, &fix, Action::Reject, Some(ask_for_reason()?)))?,
        Some(3) if may_undo => {
            let rejection = verdict(workspace, &fix, Action::Reject, Some(ask_for_reason()?));
            reject_and_undo(workspace, &fix, rejection)?;
        }
        _ => return Ok(false),
    }
    Ok(true)
}

impl VerdictArgs {
    pub fn run(self, global: &Global, action: Action) -> anyhow::Result<()> {
        require_a_person()?;
        global.with_workspace(|workspace| {
            let fix = workspace.queue.find(&self.id)?;
            let mut step = verdict(workspace, &fix, action, self.reason);
            // Nobody should answer questions for a step that will be refused.
            step.check().and_then(|()| step.advance(&fix, now_ms()))?;
            show(workspace, &fix);
            let question = if action == Action::Verify { "Verify this fix?" } else { "Reject this fix?" };
            let answer =
                Confirm::with_theme(&ColorfulTheme::default()).with_prompt(question).default(false).interact_opt()?;
            anyhow::ensure!(answer == Some(true), "not confirmed, so nothing was changed");
            if action == Action::Reject && step.reason.is_none() {
                step.reason = Some(ask_for_reason()?);
            }
            give(workspace, &fix, step)
        })
    }
}

fn require_a_person() -> Result<(), Error> {
    if is_interactive() {
        return Ok(());
    }
    let problem = "only a person gives a verdict, and this is not a terminal";
    Err(Error::invalid(problem).with_hint("Run it in one, or use the page or `remarq board`."))
}

fn show(workspace: &Workspace, fix: &Annotation) {
    note!("{}", Detail { project: &workspace.project, full: &workspace.presenter.full(fix) });
    let lines = workspace.changes.patch(fix).map(|patch| render::patch(&patch)).unwrap_or_default();
    lines.iter().take(SHOWN_DIFF_LINES).for_each(|line| note!("{line}"));
    if lines.len() > SHOWN_DIFF_LINES {
        note!("{} more lines: `remarq diff {}`", lines.len() - SHOWN_DIFF_LINES, render::short_id(&fix.id));
    }
    if !lines.is_empty() {
        note!();
    }
    // By now the comment has often scrolled out of sight.
    let asked = text::printable(&text::abridged(&text::collapsed(&fix.comment), RECALLED_COMMENT));
    note!("{} {}\n", "Asked for:".dimmed(), asked.bold());
}

/// If the undo is refused, the person's reason need not be typed again.
fn reject_and_undo(workspace: &Workspace, fix: &Annotation, rejection: Step) -> anyhow::Result<()> {
    match fixes::reject_and_undo(&workspace.queue, &fix.id, &rejection) {
        Ok((done, undone)) => {
            undone.iter().try_for_each(change::print_undone)?;
            step::print(workspace, &done)
        }
        Err(error) if error.kind == ErrorKind::CannotUndo => {
            tracing::warn!("{error}");
            let theme = ColorfulTheme::default();
            let agrees =
                Confirm::with_theme(&theme).with_prompt("Reject it all the same?").default(true).interact_opt()?;
            if agrees == Some(true) { give(workspace, fix, rejection) } else { Ok(()) }
        }
        Err(error) => Err(error.into()),
    }
}

fn ask_for_reason() -> dialoguer::Result<String> {
    let fits = |reason: &String| {
        (text::length(reason) <= MAX_REASON).then_some(()).ok_or(format!("Use at most {MAX_REASON} characters"))
    };
    Input::with_theme(&ColorfulTheme::default()).with_prompt("What is still wrong?").validate_with(fits).interact_text()
}

/// It holds only for the fix that was shown.
fn verdict(workspace: &Workspace, seen: &Annotation, action: Action, reason: Option<String>) -> Step {
    let caller = Caller::new(Actor::Developer, workspace.git.user_name().map(str::to_owned), None);
    Step { reason, seen: Some(seen.rev), ..Step::new(action, caller) }
}

fn give(workspace: &Workspace, fix: &Annotation, verdict: Step) -> anyhow::Result<()> {
    step::print(workspace, &transition::take(&workspace.queue, &fix.id, &verdict)?)
}
