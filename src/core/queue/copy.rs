//! Copying one store into another. It deletes nothing and skips what has arrived, so running it again resumes it.

use serde::Serialize;

use super::Queue;
use super::exchange::{self, Imported};
use crate::core::annotation::Annotation;
use crate::core::annotation::exchange_file::StoreFile;
use crate::core::annotation::lineage::Lineage;
use crate::core::base::Result;
use crate::core::store::Query;

#[derive(Debug, Default, Serialize)]
pub struct Copied {
    #[serde(flatten)]
    pub annotations: Imported,
    /// How many decks were added.
    pub decks: usize,
}

/// `progress` hears how many annotations are done, and how many there are.
pub fn all(source: &Queue, target: &Queue, progress: impl Fn(usize, usize)) -> Result<Copied> {
    let annotations = source.list(&Query::default())?.annotations;
    let mut copied = Copied::default();
    let mut done = 0;
    let batch_size = source.profile.write_batch.min(target.profile.write_batch);
    // One with images travels alone, so that no request outgrows an annotation's own limit.
    let travel_together = |a: &Annotation, b: &Annotation| a.extras.images.is_empty() && b.extras.images.is_empty();
    for batch in annotations.chunk_by(travel_together).flat_map(|run| run.chunks(batch_size)) {
        progress(done, annotations.len());
        copy_batch(source, batch, target, &mut copied.annotations)?;
        done += batch.len();
    }
    progress(done, annotations.len());
    if source.store.can_hold_decks()? {
        for saved in source.store.decks()? {
            copied.decks += usize::from(target.store.swap_deck(saved.id(), None, Some(&saved))?);
        }
    }
    Ok(copied)
}

fn copy_batch(source: &Queue, batch: &[Annotation], target: &Queue, tally: &mut Imported) -> Result<()> {
    let ids: Vec<_> = batch.iter().map(|annotation| &annotation.id).collect();
    let mut present = target.store.get_many(&ids)?;
    let mut file = StoreFile::default();
    for annotation in batch {
        // The import judges the rest by the same rule. These need no images read, and are no cause for a report.
        match present.remove(&annotation.id).map(|theirs| Lineage::of(annotation, &theirs)) {
            Some(Lineage::Same | Lineage::Behind) => tally.unchanged += 1,
            _ => file.annotations.push(annotation.clone()),
        }
    }
    file.images = exchange::images_of(source, &file.annotations)?;
    tally.add(exchange::import(target, file)?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::core::annotation::lifecycle::{Action, Caller, Step};
    use crate::core::annotation::{Actor, Status};
    use crate::core::queue::{records, transition};
    use crate::core::testing::{annotation, scratch_workspace};

    #[test]
    fn no_side_loses_a_step() {
        let ((_here, here), (_there, there)) = (scratch_workspace(), scratch_workspace());
        let (here, there) = (&*here.queue, &*there.queue);
        let step = |action| Step::new(action, Caller::new(Actor::Developer, None, None));
        let [ahead, behind, both] =
            ["ahead", "behind", "both"].map(|id| records::put(here, annotation(id), None).unwrap().0.id);
        assert_eq!(super::all(here, there, |_, _| {}).unwrap().annotations.added, 3);

        transition::take(here, &ahead, &step(Action::Acknowledge)).unwrap();
        transition::take(there, &behind, &step(Action::Acknowledge)).unwrap();
        transition::take(there, &both, &step(Action::Dismiss)).unwrap();
        for action in [Action::Acknowledge, Action::ClaimFix] {
            transition::take(here, &both, &step(action)).unwrap();
        }
        let copied = super::all(here, there, |_, _| {}).unwrap().annotations;
        assert_eq!((copied.added, copied.updated, copied.unchanged, copied.skipped.len()), (0, 1, 1, 1));
        let statuses = [ahead, behind, both].map(|id| there.get(&id).unwrap().status);
        assert_eq!(statuses, [Status::InProgress, Status::InProgress, Status::Dismissed]);
    }
}
