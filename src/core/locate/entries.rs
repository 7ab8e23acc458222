//! Questions about the source itself: the manifest, one line of it, and its figures.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::place::Place;
use super::site::SiteFinder;
use super::sources::Sources;
use crate::core::annotation::CapturedSite;
use crate::core::base::{Error, Position, ProjectPath, Result};
use crate::core::source::{Element, ElementId, Progress, SourceFile, astro_locations};

/// What fits an agent's context, at about 150 bytes an entry.
pub const MAX_ENTRIES: usize = 150;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub id: ElementId,
    pub file: ProjectPath,
    pub start: Position,
    pub end: Position,
    pub tag_name: String,
    pub component_name: Option<String>,
}

impl Entry {
    fn of(file: &SourceFile, element: &Element) -> Self {
        let Element { id, start, end, ref tag, ref component, .. } = *element;
        let component_name = component.as_deref().map(str::to_owned);
        Self { id, file: file.path.clone(), start, end, tag_name: tag.to_string(), component_name }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ManifestQuery {
    /// A file's path, or a part of several.
    pub file: Option<String>,
    pub component_name: Option<String>,
    pub tag_name: Option<String>,
    pub id: Option<String>,
    pub offset: Option<usize>,
}

#[derive(Debug, Serialize)]
pub struct Entries {
    pub entries: Vec<Entry>,
    pub total: usize,
}

#[derive(Debug, Serialize)]
pub struct Resolved {
    pub found: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<Entry>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ManifestStats {
    pub entry_count: usize,
    pub file_count: usize,
    pub component_count: usize,
    pub cache_hit_rate: f64,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SourceQuery {
    /// Absolute, or from the project's root.
    pub file: String,
    pub line: u32,
    pub column: Option<u32>,
    /// How many lines away the element may start.
    pub tolerance: Option<u32>,
    pub include_runtime: Option<bool>,
}

/// The stamp for an element that Astro's development server describes with this tag and location.
pub struct AstroStamp {
    pub tag: String,
    pub location: String,
    pub source: String,
    pub id: ElementId,
}

pub struct Catalog<'a> {
    sources: &'a Sources,
}

impl<'a> Catalog<'a> {
    pub(super) fn of(sources: &'a Sources) -> Self {
        Self { sources }
    }

    /// Brings the manifest up to date. Every query does that too, but silently.
    pub fn index(&self, progress: Progress<'_>) -> ManifestStats {
        let files = self.sources.manifest.files(progress);
        let components = |file: &Arc<SourceFile>| {
            file.elements.iter().filter_map(|element| element.component.as_deref()).collect::<HashSet<_>>().len()
        };
        ManifestStats {
            entry_count: files.iter().map(|file| file.elements.len()).sum(),
            file_count: files.iter().filter(|file| !file.elements.is_empty()).count(),
            component_count: files.iter().map(components).sum(),
            cache_hit_rate: (self.sources.manifest.hit_rate() * 1000.0).round() / 1000.0,
        }
    }

    /// Empty unless the file is one of the project's.
    pub fn astro_stamps(&self, path: &str) -> Vec<AstroStamp> {
        let Some(file) = self.sources.at(&self.sources.respell(path)) else { return Vec::new() };
        let Some(text) = self.sources.text_of(&file) else { return Vec::new() };
        let stamp = |(Element { tag, start, id, .. }, location): (&Element, String)| {
            let source = format!("{}:{}:{}", file.path, start.line, start.column);
            AstroStamp { tag: tag.to_string(), location, source, id: *id }
        };
        file.elements.iter().zip(astro_locations(&text, &file.elements)).map(stamp).collect()
    }

    pub fn stats(&self) -> ManifestStats {
        self.index(&|_, _| {})
    }

    /// At most `limit` entries, by path and position.
    pub fn query(&self, query: &ManifestQuery, limit: usize) -> Result<Entries> {
        let ManifestQuery { file, component_name, tag_name, id, offset } = query;
        if [file, component_name, tag_name, id].iter().all(|filter| filter.is_none()) {
            return Err(Error::invalid("give at least one of file, componentName, tagName and id"));
        }
        let id = id.as_deref().map(ElementId::parse);
        let matches = |element: &&Element| {
            id.is_none_or(|id| id == Some(element.id))
                && tag_name.as_ref().is_none_or(|name| *name == element.tag)
                && component_name.as_deref().is_none_or(|name| element.component.as_deref() == Some(name))
        };
        let files = file.as_deref().map_or_else(|| self.sources.all(), |file| self.sources.matching(file));
        let found = || files.iter().flat_map(|file| file.elements.iter().filter(matches).map(move |one| (file, one)));
        let entries =
            found().skip(offset.unwrap_or(0)).take(limit).map(|(file, element)| Entry::of(file, element)).collect();
        Ok(Entries { entries, total: found().count() })
    }

    /// One result for each id, in order.
    pub fn resolve(&self, ids: &[String]) -> Vec<Resolved> {
        let files = self.sources.all();
        let wanted: HashSet<_> = ids.iter().filter_map(|id| ElementId::parse(id)).collect();
        let all = files.iter().flat_map(|file| file.elements.iter().map(move |element| (file, element)));
        let found: Vec<_> = all.filter(|(_, element)| wanted.contains(&element.id)).collect();
        let resolve = |id: &String| {
            let entry = found.iter().find(|(_, element)| Some(element.id) == ElementId::parse(id));
            Resolved { found: entry.is_some(), entry: entry.map(|(file, element)| Entry::of(file, element)) }
        };
        ids.iter().map(resolve).collect()
    }

    /// Whether what a page says of a component's use surely means this tag.
    pub fn is_written_at(&self, site: &CapturedSite, place: &Place) -> bool {
        let found = SiteFinder { sources: self.sources, seen_at: None, app: None }.find(site, None);
        found.is_some_and(|found| found.is_sure && found.place.is(place))
    }

    /// The error says why there is none.
    pub fn element_near(&self, query: &SourceQuery) -> Result<Place, String> {
        let path = self.sources.respell(&query.file);
        let not_source = || format!("{path} is not a JSX, Vue, Svelte or HTML file of this project, or it is ignored.");
        let file = self.sources.at(&path).ok_or_else(not_source)?;
        let distance = |element: &Element| {
            let asked = Position { line: query.line, column: query.column.unwrap_or(0) };
            let is_outside = !(element.start..element.end).contains(&asked);
            (element.start.line.abs_diff(asked.line), is_outside, element.start.column.abs_diff(asked.column))
        };
        let nearest = file.elements.iter().enumerate().min_by_key(|(_, element)| distance(element));
        match nearest {
            None => Err(format!("{path} has no elements, or cannot be parsed.")),
            Some((index, element)) if distance(element).0 <= query.tolerance.unwrap_or(0) => Ok(Place { file, index }),
            Some((_, Element { tag, start, .. })) => {
                Err(format!("No element starts on that line. The nearest is <{tag}> on line {}.", start.line))
            }
        }
    }
}
