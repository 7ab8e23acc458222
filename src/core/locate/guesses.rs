//! Where an element may be written, when no line is certain.

use std::sync::Arc;

use super::context::SourceContext;
use super::place::Place;
use super::search::Search;
use super::sources::Sources;
use super::{element, templates};
use crate::core::annotation::{Captured, Source};
use crate::core::source::SourceFile;

const MAX_CANDIDATES: usize = 4;

/// The file that the page named is searched first; its element may also have moved to another.
pub fn near(sources: &Sources, captured: Captured<'_>) -> SourceContext {
    let named = element::named_files(sources, captured);
    let mut candidates = best_in(sources, captured, &named);
    let uses = element::possible_uses(sources, captured);
    candidates.extend(uses.iter().take(MAX_CANDIDATES).map(Place::source));
    if candidates.is_empty() {
        candidates = anywhere(sources, captured).candidates;
    }
    let source_file = match named.as_slice() {
        [file] if captured.source().is_none() => Some(file.path.clone()),
        _ => None,
    };
    SourceContext { source_file, candidates, ..SourceContext::default() }
}

/// For when the file that the page named is not where the element is written.
pub fn anywhere(sources: &Sources, captured: Captured<'_>) -> SourceContext {
    let drawn = templates::lineage(sources, captured).into_iter().take(1).flat_map(|own| own.places);
    let mut candidates: Vec<_> = drawn.map(|place| place.source()).collect();
    let mut searched = best_in(sources, captured, &sources.manifest.recent_files());
    searched.retain(|found| !candidates.contains(found));
    candidates.extend(searched);
    candidates.truncate(MAX_CANDIDATES);
    SourceContext { candidates, ..SourceContext::default() }
}

fn best_in(sources: &Sources, captured: Captured<'_>, files: &[Arc<SourceFile>]) -> Vec<Source> {
    let authored = Search::of(captured).candidates(files).filter(|place| !sources.is_built(&place.file.path));
    authored.take(MAX_CANDIDATES).map(|place| place.source()).collect()
}
