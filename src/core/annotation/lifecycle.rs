//! The lifecycle: one table, and the rule that applies a step to a record. Nothing here touches a store.

use serde::{Deserialize, Serialize};
use serde_json::json;
use strum::VariantArray;

use super::event::{Actor, Event, EventKind};
use super::extras::ImageKind;
use super::id::Rev;
use super::limits::{MAX_ACTOR_NAME, MAX_COMMENT, MAX_EVENTS, MAX_OPERATION_ID, MAX_REASON};
use super::record::Annotation;
use super::said;
use super::status::Status;
use crate::core::base::{Error, ErrorKind, Result, check, text};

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

pub struct Rule {
    pub from: &'static [Status],
    pub to: Status,
    pub event: EventKind,
}

impl Action {
    #[rustfmt::skip]
    pub const fn rule(self) -> Rule {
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
        Self::VARIANTS.iter().copied().filter(|action| action.applies_to(annotation))
    }

    pub fn applies_to(self, annotation: &Annotation) -> bool {
        self.obstacle(annotation).is_none()
    }

    /// How long this step may make a history.
    pub fn room(self) -> usize {
        let may_use_reserve = self.is_verdict() || self == Self::Dismiss;
        if may_use_reserve { MAX_EVENTS } else { MAX_EVENTS - RESERVED_EVENTS }
    }

    pub fn refused(self, obstacle: Obstacle, current: &Annotation) -> Error {
        let verb = if self == Self::ClaimFix { "claim a fix for" } else { self.into() };
        let (why, hint) = obstacle.explain(self, current);
        let last = current.lifecycle.last();
        let mut details = json!({
            "conflict": true,
            "currentStatus": current.status,
            "currentRev": current.rev,
            "lastEvent": last.map(|event| json!({ "type": event.kind, "actor": event.actor, "timestamp": event.timestamp })),
            "requestedTransition": self,
        });
        if matches!(obstacle, Obstacle::Unread | Obstacle::SentBack) {
            details["comment"] = json!(current.comment);
            details["thread"] = json!(current.extras.thread);
        }
        Error::new(obstacle.kind(), format!("cannot {verb} {}: {why}", current.id))
            .with_hint(hint)
            .with_details(details)
    }

    fn obstacle(self, annotation: &Annotation) -> Option<Obstacle> {
        if !self.rule().from.contains(&annotation.status) {
            Some(Obstacle::WrongStatus)
        } else if annotation.lifecycle.len() >= self.room() {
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
    /// The long-running process that acts. Its claims stall when it ends.
    pub server: Option<String>,
    /// The worker whose command this is. The two share its claim.
    pub worker: Option<String>,
}

impl Caller {
    pub fn new(actor: Actor, name: Option<String>, operation_id: Option<String>) -> Self {
        Self { actor, name, operation_id, server: None, worker: None }
    }

    /// Takes a claim's server.
    pub fn is_holder(&self, server: Option<&str>) -> bool {
        server == self.server.as_deref() || server.is_some() && server == self.worker.as_deref()
    }

    /// The name comes from git or from a client, and its length is no reason to refuse the work.
    pub fn recorded_name(&self) -> Option<String> {
        self.name.as_deref().filter(|name| !name.is_empty()).map(|name| text::clip(name, MAX_ACTOR_NAME).to_owned())
    }

    pub fn event(&self, kind: EventKind, now: u64) -> Event {
        let op_id = self.operation_id.clone();
        Event { actor_name: self.recorded_name(), op_id, ..Event::new(kind, Some(self.actor), now) }
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    pub action: Action,
    pub caller: Caller,
    pub reason: Option<String>,
    /// What a fix changed, in the agent's words.
    pub summary: Option<String>,
    /// The paths that a fix touched, if the agent says. They are not stored with the annotation.
    pub files: Option<Vec<String>>,
    /// The revision that a person was looking at when they gave a verdict.
    pub seen: Option<Rev>,
    pub label: Option<&'static str>,
}

impl Step {
    pub fn new(action: Action, caller: Caller) -> Self {
        Self { action, caller, reason: None, summary: None, files: None, seen: None, label: None }
    }

    pub fn check(&self) -> Result<()> {
        if self.action.is_verdict() && self.caller.actor == Actor::Agent {
            return Err(Error::invalid("only a person can verify or reject a fix"));
        }
        let texts = json!({ "reason": self.reason, "summary": self.summary, "operationId": self.caller.operation_id });
        check::object(&texts, "the step", |step| {
            step.optional("reason").text(0, MAX_REASON);
            step.optional("summary").text(0, MAX_COMMENT);
            step.optional("operationId").text(1, MAX_OPERATION_ID);
        })
    }

    /// Where in the history this step was taken before, under the same operation id.
    pub fn taken_at(&self, current: &Annotation) -> impl Iterator<Item = usize> {
        let is_repeat = |event: &Event| event.op_id.is_some() && event.op_id == self.caller.operation_id;
        let events = current.lifecycle.iter().enumerate();
        events.filter(move |(_, event)| is_repeat(event) && self.action.made(event)).map(|(at, _)| at)
    }

    /// The record after this step, whether or not its operation id was seen before.
    pub fn advance(&self, current: &Annotation, now: u64) -> Result<Annotation> {
        let is_stale = self.action.is_verdict() && self.seen.is_some_and(|seen| current.was_fixed_after(seen));
        if let Some(obstacle) = self.action.obstacle(current).or(is_stale.then_some(Obstacle::NewerFix)) {
            return Err(self.action.refused(obstacle, current));
        }
        let mut next = current.next_revision();
        next.status = self.action.rule().to;
        next.lifecycle.push(self.event(&next, now));
        if self.action == Action::ClaimFix {
            // A picture of an earlier fix would pass for one of this fix.
            next.extras.images.retain(|image| image.kind != ImageKind::After);
        }
        Ok(next)
    }

    fn event(&self, next: &Annotation, now: u64) -> Event {
        let given = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
        let is = |actions: &[Action]| actions.contains(&self.action);
        let extra = [
            (Event::SUMMARY, json!(given(&self.summary))),
            (Event::LABEL, json!(self.label)),
            (Event::REV, json!(is(&[Action::ClaimFix, Action::Release]).then_some(next.rev))),
            (Event::RELEASED, json!(is(&[Action::Release]).then_some(true))),
            (Event::SERVER, json!(self.caller.server.as_ref().filter(|_| is(&[Action::Acknowledge, Action::Release])))),
            (Event::WORKER, json!(self.caller.worker)),
            (Event::HEARD, json!(is(&[Action::Acknowledge]).then(|| said::digest(next)))),
        ];
        let extra = extra.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.to_owned(), value));
        Event {
            reason: given(&self.reason),
            extra: extra.collect(),
            ..self.caller.event(self.action.rule().event, now)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    WrongStatus,
    HistoryFull,
    NewerFix,
    /// The step would hide a fix that nobody has looked at.
    AwaitsVerdict,
    /// Someone else ended the caller's claim.
    TakenAway,
    /// Another has claimed it since the caller did.
    ClaimedSince,
    /// The caller's claim is over, and a person has answered what came of it.
    SentBack,
    /// A person said more while it was claimed.
    Unread,
}

impl Obstacle {
    fn kind(self) -> ErrorKind {
        match self {
            Self::WrongStatus | Self::AwaitsVerdict => ErrorKind::WrongStatus,
            Self::HistoryFull => ErrorKind::HistoryFull,
            Self::NewerFix => ErrorKind::StaleVerdict,
            Self::TakenAway | Self::ClaimedSince => ErrorKind::ClaimLost,
            Self::SentBack | Self::Unread => ErrorKind::Unread,
        }
    }

    /// Why the action cannot be taken, and what to do instead.
    fn explain(self, action: Action, current: &Annotation) -> (String, &'static str) {
        match self {
            Self::AwaitsVerdict => ("its fix waits for a person's verdict".into(), "Leave it to them."),
            Self::NewerFix => ("a newer fix was claimed since you looked".into(), "Review that one."),
            Self::TakenAway => (
                format!("your claim was taken away. {}", said::latest_step(current)),
                "Stop working on it, and take back edits that are no longer wanted. Claim it again only if it is pending.",
            ),
            Self::ClaimedSince => (
                format!("your claim is over, and another agent has claimed it since. {}", said::latest_step(current)),
                "Stop working on it, and leave it to them. Claim it again only if it is pending.",
            ),
            Self::SentBack => (
                format!("it came back to the queue after your claim. {}", said::news(current)),
                "Claim it again, act on that, and then report.",
            ),
            Self::Unread => (
                format!("the person said more while you worked. {}", said::news(current)),
                "Your claim stands. Act on that, and then report again.",
            ),
            Self::HistoryFull => (
                format!("its history has {} of at most {MAX_EVENTS} events", current.lifecycle.len()),
                "Dismiss or verify it, and make a new annotation.",
            ),
            Self::WrongStatus => {
                let needed: Vec<&str> = action.rule().from.iter().map(Into::into).collect();
                let advice = match current.status {
                    Status::Draft => "A draft is not to be acted on until its author submits it.",
                    Status::Pending => "Nobody has claimed it.",
                    Status::InProgress => "It is already claimed; leave it to whoever holds it.",
                    Status::FixedUnverified => "Its fix waits for a person's verdict.",
                    Status::Verified | Status::Dismissed => "It is closed; a person can reopen it.",
                };
                (format!("it is {}, not {}", current.status, needed.join(" or ")), advice)
            }
        }
    }
}
