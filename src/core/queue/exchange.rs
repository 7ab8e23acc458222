//! The store as a file, and a file into the store.

use serde::Serialize;

use super::{Queue, until_won};
use crate::core::annotation::Annotation;
use crate::core::annotation::exchange_file::{Document, ImageData, Skipped, StoreFile};
use crate::core::annotation::extras::Image;
use crate::core::annotation::lineage::{self, Lineage};
use crate::core::base::Result;
use crate::core::store::Swap;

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

/// The annotations with everything that belongs to them.
pub fn store_file(queue: &Queue, annotations: &[Annotation]) -> Result<String> {
    Document::of(annotations).with_extras(images_of(queue, annotations)?).to_text()
}

pub(super) fn images_of(queue: &Queue, annotations: &[Annotation]) -> Result<ImageData> {
    let mut images = ImageData::default();
    for annotation in annotations {
        for image in &annotation.extras.images {
            images.insert(&annotation.id, image, queue.image(&annotation.id, image)?);
        }
    }
    Ok(images)
}

/// Adds new ids, and replaces a record only by one that continues it. Repeating it changes nothing.
pub fn import(queue: &Queue, file: StoreFile) -> Result<Imported> {
    let mut imported = Imported { skipped: file.skipped, ..Imported::default() };
    for batch in file.annotations.chunks(queue.profile.write_batch) {
        imported.add(until_won(|| merge(queue, batch, &file.images))?);
    }
    Ok(imported)
}

fn merge(queue: &Queue, batch: &[Annotation], images: &ImageData) -> Result<Option<Imported>> {
    let mut done = Imported::default();
    let mut writes = Vec::new();
    let mut present = queue.store.get_many(&batch.iter().map(|incoming| &incoming.id).collect::<Vec<_>>())?;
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
    let swaps: Vec<_> =
        writes.iter().flat_map(|(new, current)| Swap::with_images(new, current.as_ref(), images)).collect();
    Ok(if swaps.is_empty() { Some(done) } else { queue.commit(&swaps)?.map(|_| done) })
}

/// `annotations.json` lists images without their bytes. Only those that the store already has can stay listed.
fn with_available_images(incoming: &Annotation, stored: Option<&Annotation>, images: &ImageData) -> Annotation {
    let is_stored =
        |image: &Image| stored.is_some_and(|stored| stored.extras.images.iter().any(|kept| kept.id == image.id));
    let mut incoming = incoming.clone();
    incoming.extras.images.retain(|image| images.get(&incoming.id, image).is_some() || is_stored(image));
    incoming
}
