//! Drives random steps through a real store and through a model that is too simple to be wrong.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use strum::VariantArray;

use super::{records, transition};
use crate::core::annotation::lifecycle::{Action, Caller, Step};
use crate::core::annotation::{Actor, Status};
use crate::core::base::ErrorKind;
use crate::core::store::Query;
use crate::core::testing::{annotation, scratch_workspace};

struct Model {
    status: &'static str,
    steps: Vec<(Action, Option<u8>)>,
}

#[derive(Debug, PartialEq)]
enum Seen {
    Applied,
    Replayed { superseded: bool },
    Refused,
}

impl Model {
    fn apply(&mut self, action: Action, operation: Option<u8>) -> Seen {
        if let Some(at) = self.steps.iter().position(|step| operation.is_some() && *step == (action, operation)) {
            return Seen::Replayed { superseded: at + 1 != self.steps.len() };
        }
        self.status = match (action, self.status) {
            (Action::Submit, "draft")
            | (Action::Release, "in_progress")
            | (Action::Reject, "fixed_unverified")
            | (Action::Reopen, "verified" | "dismissed") => "pending",
            (Action::Acknowledge, "pending") => "in_progress",
            (Action::ClaimFix, "pending" | "in_progress") => "fixed_unverified",
            (Action::Dismiss, "pending" | "in_progress" | "fixed_unverified") => "dismissed",
            (Action::Verify, "in_progress" | "fixed_unverified") => "verified",
            _ => return Seen::Refused,
        };
        self.steps.push((action, operation));
        Seen::Applied
    }
}

fn step(action: Action, operation: Option<u8>) -> Step {
    Step::new(action, Caller::new(Actor::Developer, None, operation.map(|n| format!("op{n}"))))
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1817), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_store_follows_the_model(
        steps in prop::collection::vec((0..2usize, prop::sample::select(Action::VARIANTS), prop::option::of(0..4u8)), 1..120)
    ) {
        let (_folder, workspace) = scratch_workspace();
        let mut subjects = [("a", "draft"), ("b", "pending")].map(|(id, status)| {
            let mut record = annotation(id);
            record.status = status.parse().unwrap();
            (records::put(&workspace.queue, record, None).unwrap().0.id, Model { status, steps: Vec::new() })
        });
        for (which, action, operation) in steps {
            let (id, model) = &mut subjects[which];
            let seen = match transition::take(&workspace.queue, id, &step(action, operation)) {
                Ok(done) if done.replayed => Seen::Replayed { superseded: done.superseded },
                Ok(_) => Seen::Applied,
                Err(error) if error.kind.is_refusal() => Seen::Refused,
                Err(other) => panic!("{other}"),
            };
            prop_assert_eq!(seen, model.apply(action, operation));
            let stored = workspace.queue.get(id).unwrap();
            prop_assert_eq!(stored.status.to_string(), model.status);
            prop_assert_eq!((stored.rev as usize, stored.lifecycle.len()), (model.steps.len() + 1, model.steps.len() + 1));

            let pending = subjects.iter().filter(|(_, model)| model.status == "pending").count();
            prop_assert_eq!(workspace.queue.list(&Query::with_status(&[Status::Pending])).unwrap().total, pending);
        }
        let writes: usize = subjects.iter().map(|(_, model)| model.steps.len() + 1).sum();
        prop_assert_eq!(workspace.queue.head().unwrap() as usize, writes);
    }
}

#[test]
fn the_end_of_a_history_is_kept_for_ending_it() {
    let (_folder, workspace) = scratch_workspace();
    let mut record = annotation("a");
    record.lifecycle = vec![record.lifecycle[0].clone(); 489];
    let id = records::put(&workspace.queue, record, None).unwrap().0.id;
    transition::take(&workspace.queue, &id, &step(Action::Acknowledge, None)).unwrap();

    let refused = transition::take(&workspace.queue, &id, &step(Action::ClaimFix, None));
    assert_eq!(refused.unwrap_err().kind, ErrorKind::HistoryFull);
    assert_eq!(
        transition::take(&workspace.queue, &id, &step(Action::Verify, None)).unwrap().annotation.status,
        Status::Verified
    );
}

#[test]
fn an_agent_cannot_give_a_verdict() {
    let (_folder, workspace) = scratch_workspace();
    let id = records::put(&workspace.queue, annotation("a"), None).unwrap().0.id;
    transition::take(&workspace.queue, &id, &step(Action::ClaimFix, None)).unwrap();
    let mut verdict = step(Action::Verify, None);
    verdict.caller.actor = Actor::Agent;
    assert!(transition::take(&workspace.queue, &id, &verdict).is_err());
    assert_eq!(workspace.queue.get(&id).unwrap().status, Status::FixedUnverified);
}
