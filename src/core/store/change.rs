//! Writes, and the log that they leave.

use crate::core::annotation::exchange_file::ImageData;
use crate::core::annotation::extras::{Image, Reply};
use crate::core::annotation::{Annotation, AnnotationId, Event, Status};

/// A place in the change log. The newest is the store's revision.
pub type Cursor = u64;

#[derive(Clone, Copy)]
pub enum Swap<'a> {
    Create(&'a Annotation),
    Update {
        before: &'a Annotation,
        after: &'a Annotation,
    },
    Delete(&'a Annotation),
    /// The bytes of an image that the swap before it listed. They go when their annotation no longer lists them.
    Image {
        of: &'a AnnotationId,
        id: &'a str,
        bytes: &'a [u8],
    },
}

impl<'a> Swap<'a> {
    pub fn to(after: &'a Annotation, before: Option<&'a Annotation>) -> Self {
        before.map_or(Self::Create(after), |before| Self::Update { before, after })
    }

    /// Like [`Self::to`], together with those of its images that are at hand.
    pub fn with_images(
        after: &'a Annotation,
        before: Option<&'a Annotation>,
        images: &'a ImageData,
    ) -> impl Iterator<Item = Self> {
        let bytes_of =
            |image: &'a Image| Some(Self::Image { of: &after.id, id: &image.id, bytes: images.get(&after.id, image)? });
        [Self::to(after, before)].into_iter().chain(after.extras.images.iter().filter_map(bytes_of))
    }
}

#[derive(Debug)]
pub struct Change {
    pub cursor: Cursor,
    pub id: AnnotationId,
    /// The status that the change left; none for a deletion.
    pub status: Option<Status>,
    /// The events that it added.
    pub events: Vec<Event>,
    pub replies: Vec<Reply>,
}

/// Enough to tell whether a look for work is worth its cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pulse {
    /// The newest change. Without a change log it is merely higher at each poll.
    pub cursor: Cursor,
    pub has_pending: bool,
}
