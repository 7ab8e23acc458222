//! What the stored annotations say about claims and about the clock.

use crate::core::Workspace;
use crate::core::annotation::{Status, attempts};
use crate::core::base::text::count;
use crate::core::base::{Finding, now_ms};
use crate::core::queue::health;
use crate::core::store::{Order, Page, Query};

/// Teammates' clocks differ by less than this.
const USUAL_SKEW_MINUTES: u64 = 5;

pub fn all(workspace: &Workspace) -> [Finding; 3] {
    let check = |id, query, judge: fn(&Workspace, Page) -> Finding| {
        let page = health::peek(&workspace.queue, &query);
        page.map_or_else(|| Finding::skipped(id, "the store is not open"), |page| judge(workspace, page))
    };
    [
        check("claims", Query::with_status(&[Status::InProgress]), claims),
        check("failures", Query::with_status(&[Status::Pending]), failures),
        check("clock", Query { order: Order::Newest, limit: Some(1), ..Query::default() }, clock),
    ]
}

fn claims(workspace: &Workspace, claimed: Page) -> Finding {
    let stalled: Vec<_> =
        claimed.annotations.iter().filter(|annotation| workspace.claimants.is_stalled(annotation)).collect();
    match stalled.first() {
        None => Finding::ok("claims", "none has stalled"),
        Some(first) => Finding::blocked(
            "claims",
            format!("{} stalled", count(stalled.len(), "claim")),
            format!(
                "Run `remarq release {}` to put it back in the queue, or `remarq release --stalled` for all.",
                first.id
            ),
        ),
    }
}

fn failures(_: &Workspace, pending: Page) -> Finding {
    match pending.annotations.iter().filter(|annotation| attempts::failure(annotation).is_some()).count() {
        0 => Finding::ok("failures", "no agent has given up on anything"),
        failed => Finding::blocked(
            "failures",
            format!("agents could not do {}", count(failed, "annotation")),
            "`remarq list --status pending` shows them. Reply to each, or run `remarq retry`.",
        ),
    }
}

fn clock(_: &Workspace, newest: Page) -> Finding {
    match newest.annotations.first().map_or(0, |newest| newest.timestamp.saturating_sub(now_ms()) / 60_000) {
        ..=USUAL_SKEW_MINUTES => Finding::ok("clock", "no annotation is from the future"),
        minutes => Finding::blocked(
            "clock",
            format!("the newest annotation is {minutes} minutes ahead of this machine's clock"),
            "Set the clock that is wrong. Nothing is lost meanwhile, but ages and the queue's order are off.",
        ),
    }
}
