//! What the stored annotations say about claims and about the clock.

use super::{Check, count};
use crate::core::Core;
use crate::core::record::{Status, now_ms};
use crate::core::store::{Order, Page, Query};

/// Teammates' clocks differ by less than this.
const USUAL_SKEW_MINUTES: u64 = 5;

pub fn all(core: &Core) -> [Check; 2] {
    let check = |id, query, judge: fn(&Core, Page) -> Check| {
        // Reading would make the database.
        let is_stored = core.team().is_some() || core.project.database().exists() || !core.project.data_file().exists();
        let page = is_stored.then(|| core.list(&query).ok()).flatten();
        page.map_or_else(|| Check::skipped(id, "the store is not open"), |page| judge(core, page))
    };
    [
        check("claims", Query::with_status(&[Status::InProgress]), claims),
        check("clock", Query { order: Order::Newest, limit: Some(1), ..Query::default() }, clock),
    ]
}

fn claims(core: &Core, claimed: Page) -> Check {
    let stalled: Vec<_> = claimed.annotations.iter().filter(|annotation| core.is_stalled(annotation)).collect();
    match stalled.first() {
        None => Check::ok("claims", "none has stalled"),
        Some(first) => Check::blocked(
            "claims",
            format!("{} stalled", count(stalled.len(), "claim")),
            format!("Run `remarq release {}` to put it back in the queue; `remarq list` shows each.", first.id),
        ),
    }
}

fn clock(_: &Core, newest: Page) -> Check {
    match newest.annotations.first().map_or(0, |newest| newest.timestamp.saturating_sub(now_ms()) / 60_000) {
        ..=USUAL_SKEW_MINUTES => Check::ok("clock", "no annotation is from the future"),
        minutes => Check::blocked(
            "clock",
            format!("the newest annotation is {minutes} minutes ahead of this machine's clock"),
            "Set the clock that is wrong. Nothing is lost meanwhile, but ages and the queue's order are off.",
        ),
    }
}
