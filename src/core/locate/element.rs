//! Holds what a page captured against the project's source. None of it is trusted until an element there agrees.

use std::sync::Arc;

use super::history::moment;
use super::picks::FoundBy;
use super::place::Place;
use super::search::Search;
use super::site::{self, SiteFinder};
use super::sources::Sources;
use super::{namesake, templates, view};
use crate::core::annotation::{Captured, Source};
use crate::core::base::{Position, ProjectPath, only};
use crate::core::source::{Clue, Element, ElementId, SourceFile};

/// How many call sites are kept, and how many a page may offer for them.
const MAX_CALL_SITES: usize = 4;
const MAX_OFFERED: usize = 32;
const MAX_NAME: usize = 64;

/// Where an annotation's element is, in the files as they are now.
pub struct Settled {
    pub found_by: FoundBy,
    /// Nothing when no match is clear.
    pub place: Option<Place>,
    pub uses: Vec<Use>,
}

/// Where a component is used.
pub struct Use {
    pub component: Option<String>,
    pub file: ProjectPath,
    pub place: Option<Place>,
}

/// The quick way, for an annotation that is being created: its page and the files are taken to agree.
pub fn settle_at_once(sources: &Sources, captured: Captured<'_>, picked_at: u64) -> Option<Settled> {
    if captured.view().is_some() {
        return in_view(sources, captured).map(|place| settled(sources, captured, FoundBy::DebugData, Some(place)));
    }
    let Some((found_by, location)) = named_location(captured) else {
        return captured.detected_file().is_none().then(|| at_call_site(sources, captured))?;
    };
    // A built page's stamp names no line that a person wrote.
    (!sources.is_built(&location.file)).then_some(())?;
    let from_app = captured.app().and_then(|_| only(sources.named_by(captured)?));
    let file = from_app.or_else(|| sources.at(&location.file))?;
    let place = confirm(sources, captured, picked_at, &location, file, true)?;
    Some(settled(sources, captured, found_by, Some(place)))
}

/// Tries every way, best first. `None` is for a location that a later state of its file may still confirm.
pub fn settle(sources: &Sources, captured: Captured<'_>, picked_at: u64) -> Option<Settled> {
    match templates::certain_place(sources, captured) {
        Some(place) => Some(settled(sources, captured, FoundBy::Template, Some(place))),
        None => settle_without_templates(sources, captured, picked_at),
    }
}

pub fn settle_without_templates(sources: &Sources, captured: Captured<'_>, picked_at: u64) -> Option<Settled> {
    let search = Search::of(captured);
    if let Some(place) = in_view(sources, captured).filter(|it| namesake::is_untouched(&it.file, captured, picked_at)) {
        return Some(settled(sources, captured, FoundBy::DebugData, Some(place)));
    }
    let files = named_files(sources, captured);
    let is_credible = |place: &Place| is_credible(sources, captured, picked_at, place);
    let clear_match = |files: &[_]| search.clear_match(files).filter(is_credible);

    if let Some((found_by, location)) = named_location(captured) {
        let confirmed = |file: &Arc<_>| confirm(sources, captured, picked_at, &location, Arc::clone(file), false);
        let (found_by, place) = match only(files.iter().filter_map(confirmed)) {
            Some(place) => (found_by, place),
            None => (FoundBy::Search, clear_match(&files)?),
        };
        return Some(settled(sources, captured, found_by, Some(place)));
    }
    if !files.is_empty() {
        let has_tag = captured.detected_file_has_tag();
        let sole_tag = || Place::only_in(only(files.iter())?, |element| has_tag && search.could_be(element));
        let place = clear_match(&files).or_else(|| sole_tag().filter(is_credible));
        return Some(settled(sources, captured, FoundBy::Search, place));
    }
    if captured.detected_file().is_some_and(|name| sources.is_anothers(name)) {
        return None;
    }
    at_call_site(sources, captured).or_else(|| {
        // An element that a library drew is in the file that uses the library, or in none.
        let files = library_user(sources, captured).unwrap_or_else(|| sources.manifest.recent_files().to_vec());
        let place = clear_match(&files).filter(|place| templates::allow(sources, captured, place));
        Some(settled(sources, captured, FoundBy::Search, place))
    })
}

/// The template of its view, or else the files that the page may have meant.
pub fn named_files(sources: &Sources, captured: Captured<'_>) -> Vec<Arc<SourceFile>> {
    let template = captured.view().and_then(|named| view::file(sources, &named, captured.app()));
    template.map(|file| vec![file]).or_else(|| sources.named_by(captured)).unwrap_or_default()
}

fn in_view(sources: &Sources, captured: Captured<'_>) -> Option<Place> {
    view::place(sources, &captured.view()?, captured.app())
}

/// Whether what a search found can be the element, though a namesake of its file would match too.
fn is_credible(sources: &Sources, captured: Captured<'_>, picked_at: u64, place: &Place) -> bool {
    let (search, element) = (Search::of(captured), place.element());
    let is_edited = !namesake::is_untouched(&place.file, captured, picked_at);
    let agrees_on = |clues: [Clue; 2]| clues.iter().any(|clue| search.agrees_on(element, *clue));
    if is_edited && agrees_on([Clue::TestId, Clue::Id]) {
        return true;
    }
    let id = captured.element_id().and_then(ElementId::parse);
    if id.is_some_and(|id| namesake::lacks_stamp(&place.file, id)) {
        // Only an edit explains a stamp that the file does not have.
        return is_edited && agrees_on([Clue::Word, Clue::Label]);
    }
    !namesake::is_belied(sources, captured, place)
}

/// For an element that a library drew, and whose line is not certain: the tags that it may come from.
pub fn possible_uses(sources: &Sources, captured: Captured<'_>) -> Vec<Place> {
    let is_named = captured.source().is_some() || captured.detected_file().is_some();
    let nearest = captured.call_sites(1).next().filter(|site| !is_named && !site.file.is_empty());
    let finder = SiteFinder::of(sources, captured);
    nearest.map(|site| finder.candidates(&site)).unwrap_or_default()
}

fn library_user(sources: &Sources, captured: Captured<'_>) -> Option<Vec<Arc<SourceFile>>> {
    let nearest = uses(sources, captured).next()?;
    Some(sources.manifest.file(&nearest.file).into_iter().collect())
}

fn at_call_site(sources: &Sources, captured: Captured<'_>) -> Option<Settled> {
    let usage = uses(sources, captured).next()?.place?;
    Some(settled(sources, captured, FoundBy::CallSite, Some(usage)))
}

fn settled(sources: &Sources, captured: Captured<'_>, found_by: FoundBy, place: Option<Place>) -> Settled {
    let taken_as_source = usize::from(found_by == FoundBy::CallSite);
    let uses = uses(sources, captured).skip(taken_as_source).take(MAX_CALL_SITES).collect();
    Settled { found_by, place, uses }
}

/// The call sites that are in the project, innermost first.
fn uses<'a>(sources: &'a Sources, captured: Captured<'a>) -> impl Iterator<Item = Use> {
    let finder = SiteFinder::of(sources, captured);
    captured.call_sites(MAX_OFFERED).filter(|site| !site.file.is_empty()).filter_map(move |site| {
        let files = finder.files_of(&site);
        let place = finder.find(&site, None).filter(|found| found.is_sure).map(|found| found.place);
        if place.as_ref().is_some_and(site::shows_any_page) {
            return None;
        }
        let file = place.as_ref().map(|place| &place.file).or(only(files.iter()))?.path.clone();
        let as_written = place.as_ref().map(|place| place.element().tag.to_string());
        let component = as_written.or(site.component.map(|name| name.chars().take(MAX_NAME).collect()));
        Some(Use { component, file, place })
    })
}

fn named_location(captured: Captured<'_>) -> Option<(FoundBy, Source)> {
    let found_by = if captured.stamp().is_some() { FoundBy::Stamp } else { FoundBy::DebugData };
    Some((found_by, captured.source()?))
}

/// The element of `file` that is surely the captured one.
fn confirm(
    sources: &Sources,
    captured: Captured<'_>,
    picked_at: u64,
    location: &Source,
    file: Arc<SourceFile>,
    is_new: bool,
) -> Option<Place> {
    let position = Position { line: location.line, column: location.column };
    let is_untouched = file.version.modified <= moment(picked_at);
    let id = captured.element_id().and_then(ElementId::parse);

    if let Some(place) = id.and_then(|id| Place::only_in(&file, |element| element.id == id)) {
        return place.keeps_stamp(position, is_untouched).then_some(place);
    }
    if id.is_some() || !(is_untouched || is_new) {
        return None;
    }
    let search = Search::of(captured);
    let fits = |element: &Element| element.start.line == position.line && search.allows(element);
    let exact = Place::only_in(&file, |element| fits(element) && element.start == position);
    let is_as_shown = |place: &Place| !namesake::is_belied(sources, captured, place);
    if captured.stamp().is_some() {
        return exact.or_else(|| Place::only_in(&file, fits)).filter(is_as_shown);
    }
    // After a hot update, debug data can still describe the file as it was.
    let is_refuted = |place: &Place| {
        search.misses_text_of(place.element()) && search.clear_match(&[file]).is_some_and(|it| it.index != place.index)
    };
    exact.filter(is_as_shown).filter(|place| !is_refuted(place))
}
