//! Apply: remarq writes a draft's tried values into the files, and records that as a fix.

use super::transition::{self, Transition};
use super::{Queue, until_won};
use crate::core::annotation::lifecycle::{Action, Caller, Step};
use crate::core::annotation::{Annotation, AnnotationId, Event};
use crate::core::base::{Result, now_ms, text};
use crate::core::changes::Edit;
use crate::core::locate::Plan;
use crate::core::source::edit::Refusal;
use crate::core::store::Swap;

const MAX_REASON: usize = 500;

/// Whatever stands in the way, the annotation goes to the agents with the reason.
pub fn apply(
    queue: &Queue,
    id: &AnnotationId,
    caller: &Caller,
    basis: &str,
    permission: Result<(), Refusal>,
) -> Result<Transition> {
    // A claim of this process is offered again if a kill leaves it unfinished.
    let caller = queue.claimants.own(caller.actor, caller.name.clone(), caller.operation_id.clone());
    let step = |action| Step { label: Some(Event::APPLIED), ..Step::new(action, caller.clone()) };
    let not_applied = |action, why: &str| Step {
        reason: Some(text::abridged(&format!("Not applied: {why}."), MAX_REASON)),
        ..Step::new(action, caller.clone())
    };
    until_won(|| {
        let draft = queue.get(id)?;
        if step(Action::Submit).taken_at(&draft).next().is_some() {
            return transition::take(queue, id, &step(Action::Submit)).map(Some);
        }
        let submitted = step(Action::Submit).advance(&draft, now_ms())?;
        let plan = match permission.clone().and_then(|()| plan_as_shown(queue, &draft, basis)) {
            Ok(plan) => plan,
            Err(why) => return transition::take(queue, id, &not_applied(Action::Submit, &why.to_string())).map(Some),
        };
        // One swap, so that no agent finds it pending. It takes no snapshot, as a claim through `update` would.
        let claimed = Annotation { rev: submitted.rev, ..step(Action::Acknowledge).advance(&submitted, now_ms())? };
        if queue.commit(&[Swap::Update { before: &draft, after: &claimed }])?.is_none() {
            return Ok(None);
        }
        // After a rejection an agent needs them, and they are found best in the files that the page showed.
        queue.locator.origins(&claimed);
        let done = match queue.changes.make(&claimed, &edits_of(&plan)) {
            Ok(counts) => report(queue, id, &Step { summary: Some(summary(&plan)), ..step(Action::ClaimFix) }, &counts),
            Err(error) => transition::take(queue, id, &not_applied(Action::Release, &error.to_string())),
        };
        done.map(Some)
    })
}

fn plan_as_shown(queue: &Queue, draft: &Annotation, basis: &str) -> Result<Plan, Refusal> {
    let plan = queue.locator.plan(draft.captured(), draft.timestamp)?;
    if plan.basis() == basis { Ok(plan) } else { Err(Refusal::Changed(plan.file_names())) }
}

fn edits_of(plan: &Plan) -> Vec<Edit<'_>> {
    plan.files
        .iter()
        .map(|it| Edit { file: &it.file, before: it.before.as_bytes(), after: it.after.as_bytes() })
        .collect()
}

/// It names no file, since a team's store learns nothing from the files.
fn summary(plan: &Plan) -> String {
    format!("remarq edited {} by itself.", text::count(plan.files.len(), "file"))
}

fn report(queue: &Queue, id: &AnnotationId, report: &Step, counts: &serde_json::Value) -> Result<Transition> {
    until_won(|| {
        let claimed = queue.get(id)?;
        let mut fixed = report.advance(&claimed, now_ms())?;
        fixed.note_counts(counts.clone());
        Ok(queue.update(&claimed, fixed)?.map(Transition::made))
    })
}
