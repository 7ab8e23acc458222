//! The lifecycle: one table, and the rule that applies a step to a record. Nothing here touches a store.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use strum::VariantArray;

use super::record::validate::{self, MAX_ACTOR_NAME, MAX_EVENTS, MAX_OPERATION_ID, MAX_REASON};
use super::record::{Actor, Annotation, Event, EventKind, Rev, Status};
use super::{Error, Result};

/// The last places of a history, kept so that an annotation can always be ended.
const RESERVED_EVENTS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray, strum::IntoStaticStr)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Action {
    Submit,
    Acknowledge,
    ClaimFix,
    Dismiss,
    Release,
    Verify,
    Reject,
    Reopen,
}

struct Rule {
    from: &'static [Status],
    to: Status,
    event: EventKind,
}

impl Action {
    #[rustfmt::skip]
    const fn rule(self) -> Rule {
        use {EventKind as E, Status::*};
        match self {
            Self::Submit      => Rule { from: &[Draft],                                to: Pending,         event: E::Submitted },
            Self::Acknowledge => Rule { from: &[Pending],                              to: InProgress,      event: E::Acknowledged },
            Self::ClaimFix    => Rule { from: &[Pending, InProgress],                  to: FixedUnverified, event: E::FixClaimed },
            Self::Dismiss     => Rule { from: &[Pending, InProgress, FixedUnverified], to: Dismissed,       event: E::Dismissed },
            Self::Release     => Rule { from: &[InProgress],                           to: Pending,         event: E::Reopened },
            Self::Verify      => Rule { from: &[InProgress, FixedUnverified],          to: Verified,        event: E::Verified },
            Self::Reject      => Rule { from: &[FixedUnverified],                      to: Pending,         event: E::Rejected },
            Self::Reopen      => Rule { from: &[Verified, Dismissed],                  to: Pending,         event: E::Reopened },
        }
    }

    pub fn is_verdict(self) -> bool {
        matches!(self, Self::Verify | Self::Reject)
    }

    /// Whether this is what a person does from a page, as against the work of whoever fixes.
    pub fn is_for_reviewers(self) -> bool {
        !matches!(self, Self::Acknowledge | Self::ClaimFix)
    }

    pub fn allowed_on(annotation: &Annotation) -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(|action| action.obstacle(annotation).is_none())
    }

    fn obstacle(self, annotation: &Annotation) -> Option<Obstacle> {
        let may_use_reserve = self.is_verdict() || self == Self::Dismiss;
        let room = if may_use_reserve { MAX_EVENTS } else { MAX_EVENTS - RESERVED_EVENTS };
        if !self.rule().from.contains(&annotation.status) {
            Some(Obstacle::WrongStatus)
        } else if annotation.lifecycle.len() >= room {
            Some(Obstacle::HistoryFull)
        } else {
            None
        }
    }

    fn made(self, event: &Event) -> bool {
        event.kind == self.rule().event && event.is_release() == (self == Self::Release)
    }
}

/// Who acts, and under which operation id.
#[derive(Clone, Debug)]
pub struct Caller {
    pub actor: Actor,
    pub name: Option<String>,
    pub operation_id: Option<String>,
}

impl Caller {
    pub fn event(&self, kind: EventKind, now: u64) -> Event {
        // The name comes from git or from a client, and is no reason to refuse the work.
        let name = self.name.as_deref().map(|name| validate::clip(name, MAX_ACTOR_NAME));
        Event {
            actor_name: name.filter(|name| !name.is_empty()).map(str::to_owned),
            op_id: self.operation_id.clone(),
            ..Event::new(kind, Some(self.actor), now)
        }
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    pub action: Action,
    pub caller: Caller,
    pub reason: Option<String>,
    /// What a fix changed, in the agent's words.
    pub summary: Option<String>,
    /// The revision that a person was looking at when they gave a verdict.
    pub seen: Option<Rev>,
}

pub enum Outcome {
    Changed(Box<Annotation>),
    Replayed { superseded: bool },
}

impl Step {
    pub fn new(action: Action, caller: Caller) -> Self {
        Self { action, caller, reason: None, summary: None, seen: None }
    }

    pub fn check(&self) -> Result<()> {
        if self.action.is_verdict() && self.caller.actor == Actor::Agent {
            return Err(Error::invalid("only a person can verify or reject a fix"));
        }
        let texts = json!({ "reason": self.reason, "summary": self.summary, "operationId": self.caller.operation_id });
        validate::check(&texts, "the step", |step| {
            step.optional("reason").text(0, MAX_REASON);
            step.optional("summary").text(0, MAX_REASON);
            step.optional("operationId").text(1, MAX_OPERATION_ID);
        })
    }

    pub fn apply(&self, current: &Annotation, now: u64) -> Result<Outcome> {
        let is_repeat = |event: &Event| event.op_id.is_some() && event.op_id == self.caller.operation_id;
        if let Some(at) = current.lifecycle.iter().position(|event| is_repeat(event) && self.action.made(event)) {
            return Ok(Outcome::Replayed { superseded: at + 1 < current.lifecycle.len() });
        }
        let obstacle = self.action.obstacle(current).or(self.is_stale_verdict(current).then_some(Obstacle::NewerFix));
        if let Some(obstacle) = obstacle {
            return Err(Error::Refused(Box::new(Refusal { action: self.action, obstacle, current: current.clone() })));
        }
        let mut next = current.clone();
        next.rev += 1;
        next.status = self.action.rule().to;
        next.lifecycle.push(self.event(next.rev, now));
        Ok(Outcome::Changed(Box::new(next)))
    }

    /// A fix that another client recorded has no revision, so any change since the person looked may be that fix.
    fn is_stale_verdict(&self, current: &Annotation) -> bool {
        let fixed_at = current.last_fix().map(|fix| fix.rev().unwrap_or(current.rev).min(current.rev));
        self.action.is_verdict() && self.seen.zip(fixed_at).is_some_and(|(seen, fixed_at)| fixed_at > seen)
    }

    fn event(&self, rev: Rev, now: u64) -> Event {
        let given = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
        let mut event = Event { reason: given(&self.reason), ..self.caller.event(self.action.rule().event, now) };
        let mut add = |key: &str, value: Value| event.extra.insert(key.to_owned(), value);
        if let Some(summary) = given(&self.summary) {
            add(Event::SUMMARY, summary.into());
        }
        match self.action {
            Action::ClaimFix => add(Event::REV, rev.into()),
            Action::Release => add(Event::RELEASED, true.into()),
            _ => None,
        };
        event
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    WrongStatus,
    HistoryFull,
    NewerFix,
}

#[derive(Debug)]
pub struct Refusal {
    pub action: Action,
    pub obstacle: Obstacle,
    pub current: Annotation,
}

impl Refusal {
    pub fn details(&self) -> Value {
        let last = self.current.lifecycle.last();
        json!({
            "conflict": true,
            "currentStatus": self.current.status,
            "currentRev": self.current.rev,
            "lastEvent": last.map(|event| json!({ "type": event.kind, "actor": event.actor, "timestamp": event.timestamp })),
            "requestedTransition": self.action,
        })
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Annotation { id, status, lifecycle, .. } = &self.current;
        let verb = if self.action == Action::ClaimFix { "claim a fix for" } else { self.action.into() };
        write!(out, "cannot {verb} {id}: ")?;
        match self.obstacle {
            Obstacle::NewerFix => write!(out, "a newer fix was claimed since you looked. Review that one."),
            Obstacle::HistoryFull => write!(
                out,
                "its history has {} of at most {MAX_EVENTS} events. Dismiss or verify it, and make a new annotation.",
                lifecycle.len()
            ),
            Obstacle::WrongStatus => {
                let needed: Vec<&str> = self.action.rule().from.iter().map(Into::into).collect();
                let advice = match status {
                    Status::Draft => "A draft is private until its author submits it.",
                    Status::Pending => "Nobody has claimed it.",
                    Status::InProgress => "It is already claimed; leave it to whoever holds it.",
                    Status::FixedUnverified => "Its fix waits for a person's verdict.",
                    Status::Verified | Status::Dismissed => "It is closed; a person can reopen it.",
                };
                write!(out, "it is {status}, not {}. {advice}", needed.join(" or "))
            }
        }
    }
}
