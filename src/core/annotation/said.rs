//! All that people have said on an annotation, and what of it an agent has not read.

use serde_json::json;
use sha2::{Digest, Sha256};

use super::event::{Actor, Event, EventKind};
use super::extras::{Amendment, Image, ImageKind, MAX_AMENDMENTS, Reply, Unknown};
use super::record::Annotation;
use super::status::Status;
use crate::core::base::text;

/// It changes when a person edits, replies, attaches or sends the annotation back, whichever client they use.
pub fn digest(annotation: &Annotation) -> String {
    let is_sent_back =
        |event: &&Event| matches!(event.kind, EventKind::Rejected | EventKind::Reopened) && !event.is_by_agent();
    let returns = annotation.lifecycle.iter().filter(is_sent_back).count();
    let counts = [replies_since(annotation, 0).count(), references(annotation).count(), returns];
    text::hex(&Sha256::digest(format!("{counts:?}{}", annotation.comment))[..4])
}

/// People's replies from when the history was this long.
pub fn replies_since(annotation: &Annotation, events: usize) -> impl Iterator<Item = &Reply> {
    annotation.extras.thread.iter().filter(move |reply| reply.actor != Actor::Agent && reply.events >= events)
}

pub fn references(annotation: &Annotation) -> impl Iterator<Item = &Image> {
    annotation.extras.images.iter().filter(|image| image.kind == ImageKind::Reference)
}

/// How long the history was when a person last did anything.
pub fn last_spoke_at(annotation: &Annotation) -> usize {
    let step = annotation.lifecycle.iter().rposition(|event| !event.is_by_agent()).map(|at| at + 1);
    let reply = replies_since(annotation, 0).last().map(|reply| reply.events);
    let amendment = annotation.extras.amendments.last().map(|amendment| amendment.events);
    step.max(reply).max(amendment).unwrap_or(0)
}

/// Nobody else has acted on a draft, so what happens to it is no amendment. Past the limit the oldest gives way.
pub fn note_amendment(annotation: &mut Annotation, kind: &str, actor_name: Option<String>, timestamp: u64) {
    if annotation.status == Status::Draft {
        return;
    }
    let (events, amendments) = (annotation.lifecycle.len(), &mut annotation.extras.amendments);
    amendments.push(Amendment { kind: kind.to_owned(), actor_name, timestamp, events, unknown: Unknown::new() });
    amendments.drain(..amendments.len().saturating_sub(MAX_AMENDMENTS));
}

/// Records that the comment was `former` until now.
pub fn note_edit(annotation: &mut Annotation, former: &str, actor_name: Option<String>, timestamp: u64) {
    if annotation.comment != former {
        annotation.extras.note_edit_of(former);
        note_amendment(annotation, Amendment::EDIT, actor_name, timestamp);
    }
}

/// What a person last did to it, or else anyone, as a sentence.
pub fn latest_step(current: &Annotation) -> String {
    let by_person = current.lifecycle.iter().skip(1).rfind(|event| !event.is_by_agent());
    let step = by_person.or(current.lifecycle.last()).map(Event::in_words).unwrap_or_default();
    format!("It is {} ({step})", current.status)
}

/// What people have said since the latest claim, as sentences.
pub fn news(current: &Annotation) -> String {
    let since =
        current.lifecycle.iter().rposition(|event| event.kind == EventKind::Acknowledged).map_or(0, |at| at + 1);
    let steps = current.lifecycle[since..].iter().filter(|event| !event.is_by_agent() && !event.is_answer());
    let mut news: Vec<String> = steps.map(Event::in_words).collect();
    news.extend(replies_since(current, since).map(|reply| format!("Reply: {}", json!(reply.message))));
    news.push(format!("The comment now reads: {}", json!(current.comment)));
    match references(current).count() {
        0 => {}
        images => news.push(format!("It has {}; get_annotation returns them", text::count(images, "image"))),
    }
    news.join(". ")
}
