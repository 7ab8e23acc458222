//! Whether one copy of an annotation may replace another. Import, push and pull all go by this.
//!
//! A higher revision alone could be another line of history, and would erase this one's.

use super::extras::{Image, ImageKind};
use super::id::Rev;
use super::record::Annotation;

/// Nothing was done to a record at this revision, so it holds no work to lose.
const UNTOUCHED: Rev = 1;

/// How a copy that arrives stands to the stored one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lineage {
    Same,
    /// It holds all that the stored one holds, and more.
    Ahead,
    Behind,
    /// Each holds something that the other lacks.
    Diverged,
}

impl Lineage {
    pub fn of(incoming: &Annotation, stored: &Annotation) -> Self {
        if is_same(incoming, stored) {
            Self::Same
        } else if continues(incoming, stored) {
            Self::Ahead
        } else if continues(stored, incoming) {
            Self::Behind
        } else {
            Self::Diverged
        }
    }
}

/// What replaces `stored`: the copy that is ahead of it, and whatever that copy's writer had no place for.
pub fn successor(mut ahead: Annotation, stored: &Annotation) -> Annotation {
    let (extras, kept) = (&mut ahead.extras, &stored.extras);
    extras.comparison = extras.comparison.take().or_else(|| kept.comparison.clone());
    if extras.former_comments.is_empty() {
        extras.former_comments.clone_from(&kept.former_comments);
    }
    if extras.amendments.is_empty() {
        extras.amendments.clone_from(&kept.amendments);
    }
    extras.handover = extras.handover.take().or_else(|| kept.handover.clone());
    for (key, value) in &kept.unknown {
        extras.unknown.entry(key).or_insert_with(|| value.clone());
    }
    Annotation { unknown: stored.unknown.clone(), ..ahead }
}

/// web-remarq's files hold the records alone, without their extras.
fn is_same(incoming: &Annotation, stored: &Annotation) -> bool {
    if incoming.extras.is_empty() {
        return Annotation { extras: stored.extras.clone(), unknown: stored.unknown.clone(), ..incoming.clone() }
            == *stored;
    }
    successor(incoming.clone(), stored) == *stored
}

fn continues(later: &Annotation, earlier: &Annotation) -> bool {
    later.rev > earlier.rev
        && later.lifecycle.starts_with(&earlier.lifecycle)
        && later.extras.thread.starts_with(&earlier.extras.thread)
        && earlier.extras.images.iter().all(|image| keeps_image(later, earlier, image))
        && (earlier.rev == UNTOUCHED || keeps_request(later, earlier))
}

/// An edit leaves no event, so another comment passes only if it is known to be an edit of this one.
fn keeps_request(later: &Annotation, earlier: &Annotation) -> bool {
    let wordings = earlier.extras.wordings_up_to(&earlier.comment);
    let keeps_comment = later.comment == earlier.comment || later.extras.former_comments.starts_with(&wordings);
    keeps_comment && later.fingerprint == earlier.fingerprint
}

/// The picture of a fix gives way to a newer picture, or to a newer fix. Any other was a person's choice.
fn keeps_image(later: &Annotation, earlier: &Annotation, image: &Image) -> bool {
    let images = &later.extras.images;
    let has_newer_picture = images.iter().any(|other| other.kind == ImageKind::After);
    let has_newer_fix = later.last_fix_position() > earlier.last_fix_position();
    let gave_way = image.kind == ImageKind::After && (has_newer_picture || has_newer_fix);
    let was_removed = later.extras.removed_images.contains(&image.id);
    gave_way || was_removed || images.iter().any(|other| other.id == image.id && other.size == image.size)
}
