use crate::core::record::{Annotation, AnnotationId};
use crate::core::store::{Change, Cursor, Page, Query};
use crate::core::{Core, Error, Result};

const CHANGES_AT_ONCE: usize = 200;

impl Core {
    pub fn get(&self, id: &AnnotationId) -> Result<Annotation> {
        self.store.get(id)?.ok_or_else(|| Error::NotFound(id.to_string()))
    }

    /// The annotation with this id, or else the only one whose id contains it.
    pub fn find(&self, part: &str) -> Result<Annotation> {
        const SHOWN: usize = 10;
        if let Ok(id) = AnnotationId::parse(part)
            && let Some(exact) = self.store.get(&id)?
        {
            return Ok(exact);
        }
        let mut page = self.list(&Query { id_part: Some(part.to_owned()), limit: Some(SHOWN), ..Query::default() })?;
        if page.total > 1 {
            let ids: Vec<&str> = page.annotations.iter().map(|annotation| annotation.id.as_str()).collect();
            let more = if page.total > SHOWN { ", …" } else { "" };
            let problem = format!("{part:?} matches {} annotations: {}{more}", page.total, ids.join(", "));
            return Err(Error::invalid(format!("{problem}. Give more of the id.")));
        }
        page.annotations.pop().filter(|_| !part.is_empty()).ok_or_else(|| Error::NotFound(part.to_owned()))
    }

    pub fn changes(&self, after: Cursor) -> Result<Vec<Change>> {
        self.store.changes(after, CHANGES_AT_ONCE)
    }

    pub fn list(&self, query: &Query) -> Result<Page> {
        self.store.query(query)
    }

    /// The store's revision.
    pub fn head(&self) -> Result<Cursor> {
        self.store.head()
    }
}
