//! `{"version": 1, "annotations": [...]}`, as every release of web-remarq and remarq has written it.
//!
//! remarq adds two keys beside those: `extras` by annotation id, and in an export `images`, in Base64.

use std::collections::{BTreeMap, HashSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::event::{Actor, Event, EventKind};
use super::extras::{Extras, Image};
use super::id::AnnotationId;
use super::record::{Annotation, bucket_in};
use super::validate;
use crate::core::base::json::{self, MAX_INTEGER};
use crate::core::base::{Error, ErrorKind, Result, check, text};

#[derive(Debug, Default)]
pub struct StoreFile {
    pub annotations: Vec<Annotation>,
    pub images: ImageData,
    pub skipped: Vec<Skipped>,
    /// Whether a record had a top-level key that the format has no place for.
    pub dropped_keys: bool,
}

#[derive(Debug, Serialize)]
pub struct Skipped {
    /// Its id, or its place in the file when it has no usable one.
    pub record: String,
    pub reason: String,
}

/// The bytes of images, by `annotation/image`.
#[derive(Debug, Default)]
pub struct ImageData(BTreeMap<String, Vec<u8>>);

impl ImageData {
    pub fn insert(&mut self, of: &AnnotationId, image: &Image, bytes: Vec<u8>) {
        self.0.insert(Self::key(of, image), bytes);
    }

    pub fn get(&self, of: &AnnotationId, image: &Image) -> Option<&[u8]> {
        self.0.get(&Self::key(of, image)).map(Vec::as_slice)
    }

    fn key(of: &AnnotationId, image: &Image) -> String {
        format!("{of}/{}", image.id)
    }
}

#[derive(Serialize)]
pub struct Document<'a> {
    version: u8,
    annotations: &'a [Annotation],
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    extras: BTreeMap<&'a AnnotationId, &'a Extras>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    images: BTreeMap<String, String>,
}

impl<'a> Document<'a> {
    /// The records alone.
    pub fn of(annotations: &'a [Annotation]) -> Self {
        Self { version: 1, annotations, extras: BTreeMap::new(), images: BTreeMap::new() }
    }

    pub fn with_extras(self, images: ImageData) -> Self {
        let with_extras = self.annotations.iter().filter(|annotation| !annotation.extras.is_empty());
        Self {
            extras: with_extras.map(|annotation| (&annotation.id, &annotation.extras)).collect(),
            images: images.0.into_iter().map(|(key, bytes)| (key, BASE64_STANDARD.encode(bytes))).collect(),
            ..self
        }
    }

    pub fn to_text(&self) -> Result<String> {
        let text =
            serde_json::to_string_pretty(self).map_err(|cause| Error::new(ErrorKind::System, cause.to_string()))?;
        Ok(text + "\n")
    }
}

impl StoreFile {
    /// One bad record does not hide the rest: it is listed in `skipped`.
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        text::refuse_wide(&bytes).map_err(|cause| Error::invalid(cause.to_string()))?;
        let mut document = json::parse(bytes).map_err(|cause| Error::invalid(format!("it is not JSON: {cause}")))?;
        if document["format"] == "agent" {
            return Err(
                Error::invalid("it is an export for agents, which lacks the fingerprints").with_hint("export as json")
            );
        }
        if !document["version"].is_null() && document["version"] != 1 {
            return Err(Error::invalid("its \"version\" is not 1, the only one that this remarq reads"));
        }
        let Some(Value::Array(records)) = document.get_mut("annotations").map(Value::take) else {
            return Err(Error::invalid("it has no \"annotations\" list"));
        };

        let mut file = Self::default();
        let mut seen = HashSet::new();
        for (index, mut record) in records.into_iter().enumerate() {
            let name = match record["id"].as_str() {
                Some(id) => text::clip(id, 128).to_owned(),
                None => format!("annotations[{index}]"),
            };
            if let Some(fields) = record.as_object_mut() {
                file.dropped_keys |= drop_unknown_keys(fields);
                bring_up_to_date(&mut record);
            }
            let rev = record["rev"].as_u64().filter(|rev| (1..MAX_INTEGER).contains(rev)).unwrap_or(1);
            let reason = match validate::annotation(record, rev).and_then(|record| file.add_extras(record, &document)) {
                Ok(annotation) if seen.insert(annotation.id.clone()) => {
                    file.annotations.push(annotation);
                    continue;
                }
                Ok(_) => "an earlier record in the file has the same id".to_owned(),
                Err(error) => error.to_string(),
            };
            file.skipped.push(Skipped { record: name, reason });
        }
        Ok(file)
    }

    fn add_extras(&mut self, mut annotation: Annotation, document: &Value) -> Result<Annotation> {
        let Some(extras) = document["extras"].get(annotation.id.as_str()) else { return Ok(annotation) };
        check::object(extras, "its entry in \"extras\"", Extras::rules)?;
        annotation.extras = check::typed(extras.clone())?;
        for image in &mut annotation.extras.images {
            if let Some(text) = document["images"][ImageData::key(&annotation.id, image)].as_str() {
                let not_base64 = |cause| Error::invalid(format!("its image {} is not Base64: {cause}", image.id));
                let bytes = BASE64_STANDARD.decode(text).map_err(not_base64)?;
                let described = Image::describe(&image.id, image.kind, &bytes)?;
                (image.media_type, image.size) = (described.media_type, described.size);
                self.images.insert(&annotation.id, image, bytes);
            }
        }
        Ok(annotation)
    }

    /// Whether everything in the file was understood.
    pub fn is_whole(&self) -> bool {
        self.skipped.is_empty() && !self.dropped_keys
    }
}

fn drop_unknown_keys(fields: &mut Map<String, Value>) -> bool {
    let before = fields.len();
    fields.retain(|key, _| validate::KEYS.contains(&key.as_str()));
    fields.len() < before
}

/// Added events take the record's own time, so reading a file twice gives the same records.
pub fn bring_up_to_date(record: &mut Value) {
    let timestamp = record["timestamp"].as_u64().unwrap_or(1);
    if record["lifecycle"].is_null() || record["lifecycle"] == json!([]) {
        record["lifecycle"] = json!([Event::new(EventKind::Created, Some(Actor::Designer), timestamp)]);
    }
    if record["status"] == "resolved" {
        record["status"] = "verified".into();
        if let Some(events) = record["lifecycle"].as_array_mut() {
            let latest = events.last().and_then(|event| event["timestamp"].as_u64());
            events.push(json!(Event::new(EventKind::Migrated, None, latest.unwrap_or(timestamp))));
        }
    }
    if record["viewportBucket"].is_null() {
        record["viewportBucket"] = bucket_in(record).into();
    }
}
