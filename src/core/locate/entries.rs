//! Questions about the source itself: the manifest, one line of it, and its figures.

use std::collections::HashSet;
use std::path::{Component, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use strum::VariantArray;

use super::Locator;
use crate::core::record::Status;
use crate::core::store::Query;
use crate::core::{Core, Error, Result};
use crate::source::{Element, ElementId, Files, Position, Progress, SourceFile};

/// What fits an agent's context, at about 150 bytes an entry.
pub const MAX_ENTRIES: usize = 150;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub id: ElementId,
    pub file: String,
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

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Health {
    pub project: PathBuf,
    pub relay_running: bool,
    pub browser_connected: bool,
    pub manifest_stats: ManifestStats,
    pub queue_counts: Map<String, Value>,
}

impl Core {
    /// Brings the manifest up to date. Every query does that too, but silently.
    pub fn index(&self, progress: Progress<'_>) -> ManifestStats {
        let files = self.locator.manifest.files(progress);
        let components = |file: &Arc<SourceFile>| {
            file.elements.iter().filter_map(|element| element.component.as_deref()).collect::<HashSet<_>>().len()
        };
        ManifestStats {
            entry_count: files.iter().map(|file| file.elements.len()).sum(),
            file_count: files.iter().filter(|file| !file.elements.is_empty()).count(),
            component_count: files.iter().map(components).sum(),
            cache_hit_rate: (self.locator.manifest.hit_rate() * 1000.0).round() / 1000.0,
        }
    }

    pub fn manifest_stats(&self) -> ManifestStats {
        self.index(&|_, _| {})
    }

    /// At most `limit` entries, by path and position.
    pub fn query_manifest(&self, query: &ManifestQuery, limit: usize) -> Result<Entries> {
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
        let files = self.locator.files_matching(file.as_deref());
        let found = || files.iter().flat_map(|file| file.elements.iter().filter(matches).map(move |one| (file, one)));
        let entries =
            found().skip(offset.unwrap_or(0)).take(limit).map(|(file, element)| Entry::of(file, element)).collect();
        Ok(Entries { entries, total: found().count() })
    }

    /// One result for each id, in order.
    pub fn resolve(&self, ids: &[String]) -> Vec<Resolved> {
        let files = self.locator.files_matching(None);
        let wanted: HashSet<_> = ids.iter().filter_map(|id| ElementId::parse(id)).collect();
        let all = files.iter().flat_map(|file| file.elements.iter().map(move |element| (file, element)));
        let found: Vec<_> = all.filter(|(_, element)| wanted.contains(&element.id)).collect();
        let resolve = |id: &String| {
            let entry = found.iter().find(|(_, element)| Some(element.id) == ElementId::parse(id));
            Resolved { found: entry.is_some(), entry: entry.map(|(file, element)| Entry::of(file, element)) }
        };
        ids.iter().map(resolve).collect()
    }

    pub fn health(&self) -> Result<Health> {
        let mut queue_counts = Map::new();
        for status in Status::VARIANTS {
            let total = self.list(&Query { limit: Some(0), ..Query::with_status(&[*status]) })?.total;
            queue_counts.insert(status.to_string(), total.into());
        }
        Ok(Health {
            project: self.project.root().to_owned(),
            relay_running: self.presence.processes().iter().any(|process| process.port.is_some()),
            browser_connected: self.open_pages() > 0,
            manifest_stats: self.manifest_stats(),
            queue_counts,
        })
    }
}

impl Locator {
    /// A path as a caller spells it, as the manifest spells it.
    pub(super) fn project_path(&self, given: &str) -> String {
        let path = PathBuf::from(given.replace('\\', "/"));
        // The root is a real path, and an editor may reach the project through a link.
        let real = path.is_absolute().then(|| path.canonicalize().ok()).flatten().unwrap_or(path);
        let plain: PathBuf = real.components().filter(|part| *part != Component::CurDir).collect();
        self.project.relative(&plain)
    }

    fn files_matching(&self, given: Option<&str>) -> Files {
        let Some(path) = given.map(|given| self.project_path(given)) else {
            return self.manifest.files(&|_, _| {});
        };
        match self.manifest.file(&path) {
            Some(file) => [file].into(),
            None => self.files_matching(None).iter().filter(|file| file.path.contains(&path)).cloned().collect(),
        }
    }
}
