//! What agents have tried on an annotation, and when it is no use offering it to them again.

use super::event::{Event, EventKind};
use super::record::Annotation;
use super::said;
use super::status::Status;

/// After this many in a row, only a person sends the annotation out again.
pub const MAX_SETBACKS: usize = 3;

/// The release with which an agent gave up, until a person answers it.
pub fn failure(annotation: &Annotation) -> Option<&Event> {
    let last =
        annotation.lifecycle.last().filter(|last| annotation.status == Status::Pending && last.is_giving_up())?;
    // Where there is no place for extras, an edit shows only in the revision.
    let was_changed_unnoted = annotation.extras.is_empty() && last.rev().is_some_and(|rev| rev < annotation.rev);
    let is_answered = was_changed_unnoted || said::last_spoke_at(annotation) >= annotation.lifecycle.len();
    (!is_answered).then_some(last)
}

/// Whether an agent that asks for work should get this pending annotation. What it gave back without a reason it may
/// only have put off, so that comes round again once it `has_moved_on` to other work.
pub fn is_offered_to(annotation: &Annotation, server: Option<&str>, has_moved_on: bool) -> bool {
    let is_final = |event: &Event| event.reason.is_some() || !has_moved_on;
    let gave_up = |event: &Event| event.is_giving_up() && event.text(Event::SERVER) == server && is_final(event);
    failure(annotation).is_none() || setbacks(annotation).count() < MAX_SETBACKS && !setbacks(annotation).any(gave_up)
}

/// The claims that were given up or abandoned since a person last did anything.
pub fn setbacks(annotation: &Annotation) -> impl Iterator<Item = &Event> {
    let since = annotation.lifecycle.iter().skip(said::last_spoke_at(annotation));
    since.filter(|event| event.is_giving_up() || event.label() == Some(Event::ABANDONED))
}

/// The steps that the next attempt should know of, oldest first: each fix, each verdict, and all that has a reason.
pub fn earlier(lifecycle: &[Event]) -> impl Iterator<Item = &Event> {
    use EventKind::{Dismissed, FixClaimed, Rejected, Reopened, Verified};
    lifecycle.iter().filter(|event| {
        let is_reopening = event.kind == Reopened && !event.is_release();
        let is_outcome = matches!(event.kind, FixClaimed | Rejected | Verified | Dismissed);
        is_outcome || is_reopening || event.is_giving_up() || event.reason.is_some()
    })
}
