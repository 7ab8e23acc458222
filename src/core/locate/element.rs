//! Holds what a page captured against the project's source. None of it is trusted until an element there agrees.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use serde::Deserialize;

use super::picks::{FoundBy, Pick, Site};
use super::search::Search;
use super::{Locator, Place};
use crate::core::record::{Annotation, Source};
use crate::source::{Element, ElementId, Kind, Position, SourceFile};

/// How many call sites are kept, and how many a page may offer for them.
const MAX_CALL_SITES: usize = 4;
const MAX_OFFERED: usize = 32;

#[derive(Deserialize)]
struct CapturedSite {
    file: String,
    line: Option<u32>,
    column: Option<u32>,
    component: Option<String>,
}

impl Locator {
    /// The quick way, for an annotation that is being created: its page and the files are taken to agree.
    pub(super) fn settle_at_once(&self, annotation: &Annotation) -> Option<Pick> {
        let (found_by, captured) = captured_location(annotation)?;
        let file = self.manifest.file(&self.project.relative(Path::new(&captured.file)))?;
        let place = confirm(annotation, &captured, file, true)?;
        Some(self.pick_of(annotation, found_by, Some(place)))
    }

    /// Tries every way, best first. `None` is for a location that a later state of its file may still confirm.
    pub(super) fn settle(&self, annotation: &Annotation) -> Option<Pick> {
        let search = Search::of(&annotation.fingerprint);
        let (found_by, place) = if let Some((found_by, captured)) = captured_location(annotation) {
            let files = self.files_of(annotation)?;
            let confirmed = only(files.iter().filter_map(|file| confirm(annotation, &captured, file.clone(), false)));
            let searched = || Some((FoundBy::Search, search.clear_match(&files)?));
            confirmed.map(|place| (found_by, place)).or_else(searched).map(|(way, place)| (way, Some(place)))?
        } else if let Some(files) = self.files_of(annotation).filter(|files| !files.is_empty()) {
            let has_tag = annotation.fingerprint.get("detectedFileHasTag").is_some_and(|value| value == true);
            let sole_tag = || only_in(only(files.iter())?, |element| has_tag && search.could_be(element));
            (FoundBy::Search, search.clear_match(&files).or_else(sole_tag))
        } else if let Some((_, Some(usage))) = self.call_sites(annotation).next() {
            (FoundBy::CallSite, Some(usage))
        } else {
            (FoundBy::Search, search.clear_match(&self.manifest.recent_files()))
        };
        Some(self.pick_of(annotation, found_by, place))
    }

    /// The files that the page may have meant, if it named one.
    pub(super) fn files_of(&self, annotation: &Annotation) -> Option<Vec<Arc<SourceFile>>> {
        Some(match captured_location(annotation) {
            Some((FoundBy::Stamp, stamp)) => {
                self.manifest.file(&self.project.relative(Path::new(&stamp.file))).into_iter().collect()
            }
            Some((_, detected)) => self.files_called(&detected.file),
            None => self.files_called(annotation.fingerprint.text("detectedFile")?),
        })
    }

    /// Debug data names a file by its full path, by its path in a container, or from an app's own root.
    fn files_called(&self, name: &str) -> Vec<Arc<SourceFile>> {
        let name = name.replace('\\', "/");
        if name.contains("node_modules/") {
            return Vec::new();
        }
        let relative = self.project.relative(Path::new(&name));
        let name = relative.trim_start_matches('/').trim_start_matches("../").trim_start_matches("./");
        if let Some(file) = self.manifest.file(name) {
            return vec![file];
        }
        let is_it = |path: &str| Path::new(path).ends_with(name) || relative.starts_with('/') && ends_with(name, path);
        self.manifest.recent_files().iter().filter(|file| is_it(&file.path)).cloned().collect()
    }

    fn pick_of(&self, annotation: &Annotation, found_by: FoundBy, place: Option<Place>) -> Pick {
        let sites = self.call_sites(annotation).skip(usize::from(found_by == FoundBy::CallSite)).take(MAX_CALL_SITES);
        let anchored = sites.map(|(site, usage)| Site { anchor: usage.map(|usage| self.anchor(&usage)), ..site });
        Pick { found_by, element: place.map(|place| self.anchor(&place)), call_sites: anchored.collect() }
    }

    /// The call sites that are in the project, innermost first.
    fn call_sites(&self, annotation: &Annotation) -> impl Iterator<Item = (Site, Option<Place>)> {
        annotation.fingerprint.list("callSites").iter().take(MAX_OFFERED).filter_map(|site| {
            let site = CapturedSite::deserialize(site).ok()?;
            let files = self.files_called(&site.file);
            let usage = only(files.iter().filter_map(|file| site.usage_in(file)));
            let file = usage.as_ref().map(|usage| &usage.file).or(only(files.iter()))?.path.clone();
            let as_written = usage.as_ref().map(|usage| usage.element().tag.to_string());
            let component = as_written.or(site.component.map(|name| name.chars().take(64).collect()));
            Some((Site { component, file, anchor: None }, usage))
        })
    }
}

impl CapturedSite {
    /// Stamps earlier on the line shift the column, and an import can rename a component, so either may decide.
    fn usage_in(&self, file: &Arc<SourceFile>) -> Option<Place> {
        let on_line = |element: &Element| element.kind == Kind::Usage && Some(element.start.line) == self.line;
        let by_column = only_in(file, |element| on_line(element) && Some(element.start.column) == self.column);
        by_column.or_else(|| {
            only_in(file, |element| on_line(element) && element.tag.rsplit('.').next() == self.component.as_deref())
        })
    }
}

fn captured_location(annotation: &Annotation) -> Option<(FoundBy, Source)> {
    let stamp = annotation.fingerprint.stamp().map(|stamp| (FoundBy::Stamp, stamp));
    stamp.or_else(|| Some((FoundBy::DebugData, annotation.fingerprint.source()?)))
}

/// The element of `file` that is surely the captured one.
fn confirm(annotation: &Annotation, captured: &Source, file: Arc<SourceFile>, is_new: bool) -> Option<Place> {
    let fingerprint = &annotation.fingerprint;
    let position = Position { line: captured.line, column: captured.column };
    let is_untouched = file.version.modified <= UNIX_EPOCH + Duration::from_millis(annotation.timestamp);
    let id = fingerprint.text("dataDs").and_then(ElementId::parse);

    if let Some(place) = id.and_then(|id| only_in(&file, |element| element.id == id)) {
        // Identical elements are numbered in order, so an edit can hand one's id to another.
        let has_twin = only_in(&file, |other| other.is_twin_of(place.element())).is_none();
        return (!has_twin || is_untouched && place.element().start == position).then_some(place);
    }
    if !(is_untouched || is_new && id.is_none()) {
        return None;
    }
    let search = Search::of(fingerprint);
    let fits = |element: &Element| element.start.line == position.line && search.allows(element);
    let exact = only_in(&file, |element| fits(element) && element.start == position);
    if fingerprint.stamp().is_some() {
        return exact.or_else(|| only_in(&file, fits));
    }
    // After a hot update, debug data can still describe the file as it was.
    let is_refuted = |place: &Place| {
        search.misses_text_of(place.element()) && search.clear_match(&[file]).is_some_and(|it| it.index != place.index)
    };
    exact.filter(|place| !is_refuted(place))
}

/// A file at the project's root, such as `index.html`, would match any path that ends in its name.
fn ends_with(full: &str, path: &str) -> bool {
    path.contains('/') && Path::new(full).ends_with(path)
}

fn only_in(file: &Arc<SourceFile>, wanted: impl Fn(&Element) -> bool) -> Option<Place> {
    let (index, _) = only(file.elements.iter().enumerate().filter(|(_, element)| wanted(element)))?;
    Some(Place { file: Arc::clone(file), index })
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
