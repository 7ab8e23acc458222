//! What remarq keeps beside a record. The record's own keys are a closed set, so that web-remarq can read it.

use std::ops::Not;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use strum::{Display, EnumString};

use super::event::Actor;
use super::id::AnnotationId;
use super::limits::{MAX_ACTOR_NAME, MAX_COMMENT, MAX_EVENTS, MAX_OPERATION_ID, MAX_TEXT};
use crate::core::base::check::Field;
use crate::core::base::json::MAX_INTEGER;
use crate::core::base::{Error, Result, text};

/// The answer to an open question may be one more.
pub const MAX_REPLIES: usize = 200;
pub const MAX_IMAGES: usize = 8;
pub const MAX_IMAGE_ID: usize = 128;
pub const MAX_REMOVED_IMAGES: usize = 100;
pub const MAX_IMAGE_BYTES: usize = 4 << 20;
pub const MAX_STYLE_CHANGES: usize = 60;
pub const MAX_FORMER_COMMENTS: usize = 100;
pub const MAX_AMENDMENTS: usize = 100;
const MEDIA_TYPES: [&str; 3] = ["image/png", "image/jpeg", "image/webp"];

/// Keys from a later release. Teammates upgrade at different times, so each rewrite keeps them.
pub type Unknown = Map<String, Value>;

/// It changes only together with the record's revision, so one swap covers both.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Extras {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub thread: Vec<Reply>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<Image>,
    /// The ids of images taken off the draft, which tell a later copy from one that lost them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed_images: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    /// What the comment was before each edit, oldest first. Hashed, since an edit may be meant to take words back.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub former_comments: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub amendments: Vec<Amendment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handover: Option<Handover>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Extras {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The former comments, once this one is among them.
    pub fn wordings_up_to(&self, comment: &str) -> Vec<String> {
        let hash = text::hex(&Sha256::digest(comment)[..8]);
        self.former_comments.iter().cloned().chain([hash]).collect()
    }

    /// Past the limit an edit goes unnoted, and copies that differ in it count as diverged.
    pub fn note_edit_of(&mut self, comment: &str) {
        if self.former_comments.len() < MAX_FORMER_COMMENTS {
            self.former_comments = self.wordings_up_to(comment);
        }
    }

    pub fn rules(extras: &mut Field<'_>) {
        extras.optional("formerComments").list(0, MAX_FORMER_COMMENTS, |hash| hash.text(1, 64));
        extras.optional("amendments").list(0, MAX_AMENDMENTS, |amendment| amendment.object(Amendment::rules));
        extras.optional("thread").list(0, MAX_REPLIES + 1, |reply| reply.object(Reply::rules));
        extras.optional("images").list(0, MAX_IMAGES, |image| image.object(Image::rules));
        extras.optional("removedImages").list(0, MAX_REMOVED_IMAGES, |id| id.text(1, MAX_IMAGE_ID));
        extras.optional("comparison").object(|comparison| StyleChange::list_rules(&mut comparison.key("changes")));
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reply {
    pub actor: Actor,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actor_name: Option<String>,
    pub message: String,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub question: bool,
    pub timestamp: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub op_id: Option<String>,
    /// How long the history was with this reply. That places it among the events without trusting a clock.
    pub events: usize,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Reply {
    fn rules(reply: &mut Field<'_>) {
        reply.optional("actorName").text(0, MAX_ACTOR_NAME);
        reply.key("message").text(1, MAX_COMMENT);
        reply.key("timestamp").integer(0, MAX_INTEGER);
        reply.optional("opId").text(1, MAX_OPERATION_ID);
        reply.key("events").integer(0, MAX_EVENTS as u64);
    }
}

/// What a person did that is neither a step nor a reply. The types of events are a closed set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Amendment {
    /// One of the constants, or a later release's.
    pub kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actor_name: Option<String>,
    pub timestamp: u64,
    /// As [`Reply::events`].
    pub events: usize,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Amendment {
    pub const EDIT: &str = "edit";
    pub const IMAGE: &str = "image";
    pub const RETRY: &str = "retry";

    fn rules(amendment: &mut Field<'_>) {
        amendment.key("kind").text(1, 64);
        amendment.optional("actorName").text(0, MAX_ACTOR_NAME);
        amendment.key("timestamp").integer(0, MAX_INTEGER);
        amendment.key("events").integer(0, MAX_EVENTS as u64);
    }
}

/// How a claim stands now, where that is no longer as its event says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handover {
    /// The length of the history with that claim. Any later step outdates this.
    pub events: usize,
    pub server: Option<String>,
    pub heard: Option<String>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ImageKind {
    Reference,
    Before,
    After,
}

/// The bytes are stored apart, so that reading an annotation never loads them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Image {
    pub id: String,
    pub kind: ImageKind,
    pub media_type: String,
    pub size: usize,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Image {
    /// The type comes from the content, whatever the sender called it.
    pub fn describe(id: &str, kind: ImageKind, bytes: &[u8]) -> Result<Self> {
        if AnnotationId::parse(id).is_err() {
            return Err(Error::invalid(format!("an image's id must be {}", AnnotationId::RULE)));
        }
        if bytes.len() > MAX_IMAGE_BYTES {
            return Err(Error::invalid(format!("an image must be at most {} MiB", MAX_IMAGE_BYTES >> 20)));
        }
        let media_type = infer::get(bytes).map(|found| found.mime_type()).filter(|found| MEDIA_TYPES.contains(found));
        let media_type = media_type.ok_or_else(|| Error::invalid("an image must be PNG, JPEG or WebP"))?;
        Ok(Self {
            id: id.to_owned(),
            kind,
            media_type: media_type.to_owned(),
            size: bytes.len(),
            unknown: Unknown::new(),
        })
    }

    fn rules(image: &mut Field<'_>) {
        image.key("id").text(1, MAX_IMAGE_ID);
        image.key("mediaType").one_of(&MEDIA_TYPES);
    }
}

/// What a fix changed on the element, as a page measured it. An empty list does not say that nothing did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// The place of the fix in the history.
    pub fix: usize,
    pub changes: Vec<StyleChange>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StyleChange {
    pub property: String,
    pub before: String,
    pub after: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl StyleChange {
    pub fn list_rules(changes: &mut Field<'_>) {
        changes.list(0, MAX_STYLE_CHANGES, |change| {
            change.object(|change| {
                ["property", "before", "after"].iter().for_each(|key| change.key(key).text(0, MAX_TEXT))
            });
        });
    }
}

impl std::fmt::Display for StyleChange {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} {} → {}", self.property, self.before, self.after)
    }
}
