//! The catalog of a project's styles, kept for as long as its files stay the same.

use std::sync::Arc;

use parking_lot::Mutex;

use super::catalog::Catalog;
use super::file::StyleFile;
use super::kind::FileKind;
use crate::core::base::ProjectPath;
use crate::core::source::index::{Index, Parsed};
use crate::core::source::skip::Skip;
use crate::core::source::tree::Tree;

/// Nothing for the many files that have no styles.
#[derive(Default)]
struct Styled(Option<Arc<StyleFile>>);

impl Parsed for Styled {
    fn is_kept_of(path: &ProjectPath) -> bool {
        FileKind::of(path).is_some()
    }

    fn parse(path: &ProjectPath, bytes: &[u8]) -> Result<Self, Skip> {
        Ok(Self(StyleFile::parse(path, bytes).map(Arc::new)))
    }
}

pub struct StyleIndex {
    files: Index<Styled>,
    latest: Mutex<Option<Arc<Catalog>>>,
}

impl StyleIndex {
    pub fn new(tree: &Arc<Tree>) -> Self {
        Self { files: Index::new(tree), latest: Mutex::default() }
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        let files: Vec<_> = self.files.recent_files().iter().filter_map(|file| file.0.clone()).collect();
        let mut latest = self.latest.lock();
        let is_current =
            |known: &Arc<Catalog>| known.files.all.iter().map(Arc::as_ptr).eq(files.iter().map(Arc::as_ptr));
        let current = latest.take().filter(is_current);
        Arc::clone(latest.insert(current.unwrap_or_else(|| Arc::new(Catalog::new(files)))))
    }
}
