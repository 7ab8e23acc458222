//! Copying one store into another. It deletes nothing and skips what has arrived, so running it again resumes it.

use serde::Serialize;

use crate::core::operations::Imported;
use crate::core::record::Annotation;
use crate::core::record::lineage::Lineage;
use crate::core::store::Query;
use crate::core::store::supabase::WRITE_BATCH;
use crate::core::store_file::StoreFile;
use crate::core::{Core, Result};

#[derive(Debug, Default, Serialize)]
pub struct Copied {
    #[serde(flatten)]
    pub annotations: Imported,
    /// How many decks were added.
    pub decks: usize,
}

impl Core {
    /// `progress` hears how many annotations are done, and how many there are.
    pub fn copy_into(&self, target: &Self, progress: impl Fn(usize, usize)) -> Result<Copied> {
        let annotations = self.list(&Query::default())?.annotations;
        let mut copied = Copied::default();
        let mut done = 0;
        // One with images travels alone, so that no request outgrows an annotation's own limit.
        let travel_together = |a: &Annotation, b: &Annotation| a.extras.images.is_empty() && b.extras.images.is_empty();
        for batch in annotations.chunk_by(travel_together).flat_map(|run| run.chunks(WRITE_BATCH)) {
            progress(done, annotations.len());
            self.copy_batch(batch, target, &mut copied.annotations)?;
            done += batch.len();
        }
        progress(done, annotations.len());
        if self.has_decks()? {
            for saved in self.decks()? {
                let id = saved.deck["id"].as_str().unwrap_or_default();
                copied.decks += usize::from(target.store.swap_deck(id, None, Some(&saved))?);
            }
        }
        Ok(copied)
    }

    fn has_decks(&self) -> Result<bool> {
        self.team.as_ref().map_or(Ok(true), |team| Ok(team.is_migrated()?))
    }

    fn copy_batch(&self, batch: &[Annotation], target: &Self, tally: &mut Imported) -> Result<()> {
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
        file.images = self.images_of(&file.annotations)?;
        tally.add(target.import(file)?);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::core::lifecycle::{Action, Caller, Step};
    use crate::core::record::{Actor, Status};
    use crate::core::testing::{annotation, scratch_core};

    #[test]
    fn no_side_loses_a_step() {
        let ((_here, here), (_there, there)) = (scratch_core(), scratch_core());
        let step = |action| Step::new(action, Caller::new(Actor::Developer, None, None));
        let [ahead, behind, both] = ["ahead", "behind", "both"].map(|id| here.put(annotation(id), None).unwrap().0.id);
        assert_eq!(here.copy_into(&there, |_, _| {}).unwrap().annotations.added, 3);

        here.transition(&ahead, &step(Action::Acknowledge)).unwrap();
        there.transition(&behind, &step(Action::Acknowledge)).unwrap();
        there.transition(&both, &step(Action::Dismiss)).unwrap();
        for action in [Action::Acknowledge, Action::ClaimFix] {
            here.transition(&both, &step(action)).unwrap();
        }
        let copied = here.copy_into(&there, |_, _| {}).unwrap().annotations;
        assert_eq!((copied.added, copied.updated, copied.unchanged, copied.skipped.len()), (0, 1, 1, 1));
        let statuses = [ahead, behind, both].map(|id| there.get(&id).unwrap().status);
        assert_eq!(statuses, [Status::InProgress, Status::InProgress, Status::Dismissed]);
    }
}
