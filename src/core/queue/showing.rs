//! What a page shows: every open annotation, and the newest finished ones. It is read in parts, so memory stays flat.

use super::Queue;
use crate::core::annotation::{Annotation, Status};
use crate::core::base::Result;
use crate::core::store::{Order, Query};

const OPEN: [Status; 4] = [Status::Draft, Status::Pending, Status::InProgress, Status::FixedUnverified];
const FINISHED: [Status; 2] = [Status::Verified, Status::Dismissed];
/// A socket keeps a buffer as large as its largest message.
const PART: usize = 20;
/// Where each part is a request.
const SHARED_PART: usize = 200;

/// One that changes meanwhile may be missed or come twice, so its reader follows the change log from before the start.
pub struct Showing {
    query: Query,
    most_finished: usize,
    finished_read: usize,
}

pub struct Part {
    /// Newest first.
    pub annotations: Vec<Annotation>,
    /// With the last part, how many finished ones were left out.
    pub omitted: Option<usize>,
}

impl Showing {
    pub fn new(most_finished: usize) -> Self {
        Self { query: newest(&OPEN), most_finished, finished_read: 0 }
    }

    pub fn next(&mut self, queue: &Queue) -> Result<Part> {
        let is_at_finished = self.query.statuses == FINISHED;
        let room = if is_at_finished { self.most_finished - self.finished_read } else { usize::MAX };
        let size = room.min(if queue.profile.is_shared { SHARED_PART } else { PART });
        self.query.limit = Some(size);
        let page = queue.list(&self.query)?;
        // A short part may only lack a malformed row.
        let is_end = page.annotations.is_empty() || page.annotations.len() >= page.total.min(room);
        self.query.older_than = page.annotations.last().map(|last| (last.timestamp, last.id.clone()));
        if is_at_finished {
            self.finished_read += page.annotations.len();
        } else if is_end {
            self.query = newest(&FINISHED);
        }
        let omitted = (is_at_finished && is_end).then(|| page.total.saturating_sub(self.finished_read));
        Ok(Part { annotations: page.annotations, omitted })
    }
}

fn newest(statuses: &[Status]) -> Query {
    Query { order: Order::Newest, ..Query::with_status(statuses) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::store::Swap;
    use crate::core::testing::{annotation, scratch_workspace};

    #[test]
    fn it_holds_every_open_one_and_the_newest_finished_ones() {
        let (_folder, workspace) = scratch_workspace();
        let statuses = [&OPEN[..], &FINISHED].concat();
        let numbered = |number: usize| Annotation {
            status: statuses[number % 6],
            timestamp: 1 + number as u64 / 7,
            ..annotation(&format!("n{number:03}"))
        };
        let all: Vec<_> = (0..150).map(numbered).collect();
        workspace.queue.commit(&all.iter().map(Swap::Create).collect::<Vec<_>>()).unwrap();
        let ids = |statuses: &'static [Status]| {
            all.iter().rev().filter(move |one| statuses.contains(&one.status)).map(|one| one.id.clone())
        };

        for most in [0, 1, PART, 33, 50, usize::MAX] {
            let (mut showing, mut read) = (Showing::new(most), Vec::new());
            let omitted = loop {
                let part = showing.next(&workspace.queue).unwrap();
                assert!(part.annotations.len() <= PART);
                read.extend(part.annotations.into_iter().map(|one| one.id));
                if let Some(omitted) = part.omitted {
                    break omitted;
                }
            };
            assert_eq!(read, ids(&OPEN).chain(ids(&FINISHED).take(most)).collect::<Vec<_>>());
            assert_eq!(omitted, 50_usize.saturating_sub(most));
        }
    }
}
