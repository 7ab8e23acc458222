//! What helps to fix an element, beyond its position.

use std::fmt;

use serde::Serialize;

use super::excerpt::excerpt;
use super::picks::{FoundBy, Site};
use super::search::Search;
use super::{Locator, Place};
use crate::core::Core;
use crate::core::record::{Annotation, Source};
use crate::source::Position;

const MAX_CANDIDATES: usize = 4;

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SourceContext {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found_by: Option<FoundBy>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excerpt: Option<String>,
    /// Where the element's component is used, then where that one is, and so on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub call_sites: Vec<CallSite>,
    /// The element's file, when its line is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_file: Option<String>,
    /// When no line is certain: the likeliest, best first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Source>,
}

#[derive(Debug, Serialize)]
pub struct CallSite {
    pub file: String,
    #[serde(flatten)]
    pub position: Option<Position>,
    /// The component that is used there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub component: Option<String>,
}

impl fmt::Display for CallSite {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.file)?;
        if let Some(Position { line, column }) = self.position {
            write!(formatter, ":{line}:{column}")?;
        }
        self.component.iter().try_for_each(|component| write!(formatter, " <{component}>"))
    }
}

impl SourceContext {
    /// For a ticket or a terminal.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.found_by.map(|way| format!("found by: {way}")));
        lines.extend(self.source_file.iter().map(|file| format!("file: {file}")));
        lines.extend(self.call_sites.iter().map(|site| format!("used at: {site}")));
        lines.extend(self.candidates.iter().map(|candidate| format!("candidate: {candidate}")));
        lines.extend(self.excerpt.iter().flat_map(|excerpt| excerpt.lines()).map(|line| format!("  {line}")));
        lines
    }
}

impl Core {
    pub fn source_context(&self, annotation: &Annotation) -> SourceContext {
        let locator = &self.locator;
        let pick = locator.pick(annotation);
        let place = pick.as_ref().and_then(|pick| locator.follow(pick.element.as_ref()?));
        let mut context = place.map_or_else(|| locator.guesses(annotation), |place| locator.certainty(&place));
        if let Some(pick) = pick {
            context.found_by = pick.element.map(|_| pick.found_by);
            context.call_sites = pick.call_sites.into_iter().map(|site| locator.call_site(site)).collect();
        }
        context
    }
}

impl Locator {
    fn certainty(&self, place: &Place) -> SourceContext {
        let excerpt = self.manifest.read(&place.file.path).map(|content| excerpt(&content, place.element()));
        SourceContext { excerpt, ..SourceContext::default() }
    }

    /// The file that the page named is searched first; its element may also have moved to another.
    fn guesses(&self, annotation: &Annotation) -> SourceContext {
        let search = Search::of(&annotation.fingerprint);
        let best_in = |files: &[_]| search.candidates(files).take(MAX_CANDIDATES).map(|place| place.source()).collect();
        let named = self.files_of(annotation).unwrap_or_default();
        let mut candidates: Vec<_> = best_in(&named);
        if candidates.is_empty() {
            candidates = best_in(&self.manifest.recent_files());
        }
        let source_file = match named.as_slice() {
            [file] if annotation.fingerprint.source().is_none() => Some(file.path.clone()),
            _ => None,
        };
        SourceContext { source_file, candidates, ..SourceContext::default() }
    }

    fn call_site(&self, Site { component, file, anchor }: Site) -> CallSite {
        let position = anchor.and_then(|anchor| self.follow(&anchor)).map(|usage| usage.element().start);
        CallSite { file, position, component }
    }
}
