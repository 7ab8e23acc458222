//! Elements that a server or a site generator drew from a template.

use super::place::Place;
use super::rendered::{Drawn, Verdict};
use super::search::Search;
use super::sources::Sources;
use crate::core::annotation::Captured;
use crate::core::source::Role;

/// For the element, its parent, and so on. It is empty where a stamp or a framework names a file that a person wrote.
pub fn lineage(sources: &Sources, captured: Captured<'_>) -> Vec<Drawn> {
    let may_be_rendered = match captured.stamp() {
        Some(stamp) => sources.is_built(&stamp.file),
        None => captured.source().is_none() && captured.detected_file().is_none(),
    };
    if may_be_rendered { sources.matcher.lineage(&sources.manifest, captured) } else { Vec::new() }
}

pub fn certain_place(sources: &Sources, captured: Captured<'_>) -> Option<Place> {
    let own = lineage(sources, captured).into_iter().next().filter(|own| own.verdict == Verdict::Certain)?;
    // A page of plain HTML that has the element too may be the one that was served.
    let mut pages = if captured.stamp().is_some() { Vec::new() } else { sources.matcher.pages(&sources.manifest) };
    pages.retain(|file| !sources.is_built(&file.path));
    own.places.into_iter().next().filter(|_| !Search::of(captured).has_firm_match(&pages))
}

/// Whether to believe a search, which knows nothing of a template's holes or of what stands around the element.
pub fn allow(sources: &Sources, captured: Captured<'_>, found: &Place) -> bool {
    let role = sources.matcher.role_of(&found.file.path);
    let verdict = lineage(sources, captured).first().map_or(Verdict::Elsewhere, |own| own.verdict);
    match role {
        Some(Role::Template) => false,
        Some(Role::Fragment | Role::Page | Role::None) => verdict == Verdict::Elsewhere,
        None => verdict <= Verdict::Unclear,
    }
}
