//! Lists by file. A store knows the file that a page named, and a list shows the one that was found from that.

use super::boundary::Store;
use super::query::{Page, Query};
use crate::core::annotation::Annotation;
use crate::core::base::Result;
use crate::core::base::text::folded;

/// `is_found_in` says whether an annotation is shown in a file whose path, once [`folded`], holds the text.
pub fn query(store: &dyn Store, query: &Query, is_found_in: impl Fn(&Annotation, &str) -> bool) -> Result<Page> {
    let Some(part) = query.file.as_deref() else { return store.query(query) };
    let part = &folded(part);
    let is_named = |one: &Annotation| one.captured().source().is_some_and(|source| folded(&source.file).contains(part));
    // A stamp names its file as a list does.
    let is_missed = |one: &Annotation| one.captured().stamp().is_none() && !is_named(one) && is_found_in(one, part);

    let unstamped = Query { route: query.route.clone(), unstamped: true, ..Query::with_status(&query.statuses) };
    if !store.query(&unstamped)?.annotations.iter().any(is_missed) {
        return store.query(query);
    }
    let in_any_file = store.query(&Query { file: None, ..query.unpaged() })?;
    Ok(in_any_file.narrowed(query, |one| is_named(one) || is_missed(one)))
}
