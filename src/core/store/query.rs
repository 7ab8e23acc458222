//! What to read, and what was read.

use super::change::Cursor;
use crate::core::annotation::address::Address;
use crate::core::annotation::{Annotation, AnnotationId, Status};

/// How many annotations a list shows unless asked otherwise.
pub const DEFAULT_LIMIT: usize = 50;

/// What pages call an author who gave no name, folded.
pub const NAMELESS: &str = "designer";

#[derive(Clone, Debug, Default)]
pub struct Query {
    /// Empty means every status.
    pub statuses: Vec<Status>,
    pub route: Option<String>,
    pub viewport_bucket: Option<u32>,
    /// Part of the source file's path.
    pub file: Option<String>,
    /// Those whose element has a build stamp may be left out.
    pub unstamped: bool,
    pub id_part: Option<String>,
    /// Like `file`, in any letter case and with any accents. [`NAMELESS`] also finds those who gave no name.
    pub author: Option<String>,
    pub awaiting_answer: bool,
    /// The operation id of a claim that stands.
    pub claimed_by: Option<String>,
    /// Words to find in the comment, the replies, the element's text, the component and the file.
    pub search: Option<String>,
    pub order: Order,
    /// Where a page in [`Order::Newest`] starts. It does not narrow the total.
    pub older_than: Option<(u64, AnnotationId)>,
    pub offset: usize,
    pub limit: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Order {
    #[default]
    Oldest,
    /// By timestamp, then by id.
    Newest,
    /// Pending ones only, by [`Annotation::pending_since`].
    Queue,
    /// The best match of a search first.
    Relevance,
}

impl Query {
    pub fn with_status(statuses: &[Status]) -> Self {
        Self { statuses: statuses.to_vec(), ..Self::default() }
    }

    /// The same matches, all on one page.
    pub fn unpaged(&self) -> Self {
        Self { older_than: None, offset: 0, limit: None, ..self.clone() }
    }
}

/// Where and when an annotation was made.
pub struct Placement {
    pub id: AnnotationId,
    pub timestamp: u64,
    pub address: Address,
}

#[derive(Debug, Default)]
pub struct Page {
    pub annotations: Vec<Annotation>,
    /// How many matched, before the offset and the limit.
    pub total: usize,
    /// The page reflects every change up to here.
    pub cursor: Cursor,
}

impl Page {
    /// For a filter that no store can apply. Takes the answer to [`Query::unpaged`], and gives the query's own page.
    pub fn narrowed(mut self, query: &Query, is_kept: impl Fn(&Annotation) -> bool) -> Self {
        self.annotations.retain(is_kept);
        self.total = self.annotations.len();
        if let Some((timestamp, id)) = &query.older_than {
            self.annotations.retain(|one| (one.timestamp, &one.id) < (*timestamp, id));
        }
        self.annotations.drain(..query.offset.min(self.annotations.len()));
        self.annotations.truncate(query.limit.unwrap_or(usize::MAX));
        self
    }
}
