use crate::core::record::{Annotation, AnnotationId};
use crate::core::store::{Cursor, Page, Query};
use crate::core::{Core, Error, Result};

impl Core {
    pub fn get(&self, id: &AnnotationId) -> Result<Annotation> {
        self.store.get(id)?.ok_or_else(|| Error::NotFound(id.to_string()))
    }

    pub fn list(&self, query: &Query) -> Result<Page> {
        self.store.query(query)
    }

    /// The store's revision.
    pub fn head(&self) -> Result<Cursor> {
        self.store.head()
    }
}
