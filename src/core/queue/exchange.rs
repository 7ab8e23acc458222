//! Export and import.

use serde::Serialize;
use serde_json::json;

use super::until_won;
use crate::core::record::extras::Image;
use crate::core::record::lineage::{self, Lineage};
use crate::core::record::{Annotation, Status};
use crate::core::store::{Query, supabase};
use crate::core::store_file::{Document, ImageData, Skipped, StoreFile};
use crate::core::{Core, Result, ticket};

/// Short transactions leave room for other writers.
const IMPORT_BATCH: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum ExportFormat {
    Json,
    Md,
    Agent,
}

#[derive(Debug, Default, Serialize)]
pub struct Imported {
    pub added: usize,
    pub updated: usize,
    pub unchanged: usize,
    pub skipped: Vec<Skipped>,
}

impl Imported {
    pub fn add(&mut self, more: Self) {
        self.added += more.added;
        self.updated += more.updated;
        self.unchanged += more.unchanged;
        self.skipped.extend(more.skipped);
    }

    pub fn is_all_skipped(&self) -> bool {
        !self.skipped.is_empty() && self.added + self.updated + self.unchanged == 0
    }
}

impl Core {
    pub fn export(&self, format: ExportFormat, route: Option<String>) -> Result<String> {
        let statuses: &[Status] = if format == ExportFormat::Agent { &Status::ACTIONABLE } else { &[] };
        let annotations = self.list(&Query { route, ..Query::with_status(statuses) })?.annotations;
        let full = annotations.iter().map(|annotation| self.full(annotation));
        Ok(match format {
            ExportFormat::Json => self.store_file(&annotations)?,
            ExportFormat::Md => ticket::report(full),
            ExportFormat::Agent => {
                format!("{:#}\n", json!({ "version": 1, "format": "agent", "annotations": full.collect::<Vec<_>>() }))
            }
        })
    }

    /// The annotations with everything that belongs to them.
    pub(super) fn store_file(&self, annotations: &[Annotation]) -> Result<String> {
        Document::of(annotations).with_extras(self.images_of(annotations)?).to_text()
    }

    pub(in crate::core) fn images_of(&self, annotations: &[Annotation]) -> Result<ImageData> {
        let mut images = ImageData::default();
        for annotation in annotations {
            for image in &annotation.extras.images {
                images.insert(&annotation.id, image, self.image(&annotation.id, image)?);
            }
        }
        Ok(images)
    }

    /// Adds new ids, and replaces a record only by one that continues it. Repeating it changes nothing.
    pub fn import(&self, file: StoreFile) -> Result<Imported> {
        let mut imported = Imported { skipped: file.skipped, ..Imported::default() };
        let size = if self.team.is_some() { supabase::WRITE_BATCH } else { IMPORT_BATCH };
        for batch in file.annotations.chunks(size) {
            imported.add(until_won(|| self.merge(batch, &file.images))?);
        }
        Ok(imported)
    }

    fn merge(&self, batch: &[Annotation], images: &ImageData) -> Result<Option<Imported>> {
        let mut done = Imported::default();
        let mut writes = Vec::new();
        let mut present = self.store.get_many(&batch.iter().map(|incoming| &incoming.id).collect::<Vec<_>>())?;
        for incoming in batch {
            let current = present.remove(&incoming.id);
            let incoming = with_available_images(incoming, current.as_ref(), images);
            let Some(stored) = current else {
                done.added += 1;
                writes.push((incoming, None));
                continue;
            };
            let mut skip = |reason| done.skipped.push(Skipped { record: stored.id.to_string(), reason });
            match Lineage::of(&incoming, &stored) {
                Lineage::Same => done.unchanged += 1,
                Lineage::Behind => {
                    skip(format!("it has revision {}, and the store has another at {}", incoming.rev, stored.rev))
                }
                Lineage::Diverged => skip("it changed on both sides, and each keeps its own".to_owned()),
                Lineage::Ahead => {
                    done.updated += 1;
                    writes.push((lineage::successor(incoming, &stored), Some(stored)));
                }
            }
        }
        let swaps: Vec<_> = writes.iter().flat_map(|(new, current)| images.swaps(new, current.as_ref())).collect();
        Ok(if swaps.is_empty() { Some(done) } else { self.commit(&swaps)?.map(|_| done) })
    }
}

/// `annotations.json` lists images without their bytes. Only those that the store already has can stay listed.
fn with_available_images(incoming: &Annotation, stored: Option<&Annotation>, images: &ImageData) -> Annotation {
    let is_stored = |image: &Image| stored.is_some_and(|stored| stored.extras.images.contains(image));
    let mut incoming = incoming.clone();
    incoming.extras.images.retain(|image| images.get(&incoming.id, image).is_some() || is_stored(image));
    incoming
}
