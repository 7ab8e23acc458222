//! What a project's style files say together. A file is expanded when it is first asked for.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use parking_lot::Mutex;

use super::expand::expand;
use super::expansion::Expansion;
use super::file::StyleFile;
use super::files::{Imported, StyleFiles, imports_of};
use super::kind::{FileKind, stem};
use super::maker::Maker;
use super::mixins::Mixins;
use super::syntax::{Node, Syntax};
use crate::core::base::ProjectPath;

/// A source of another name must share this many selectors with what it is taken to build.
const MANY_SELECTORS: usize = 8;

pub struct Catalog {
    pub files: StyleFiles,
    mixins: Mixins,
    /// By another sheet, so that no build starts from them.
    imported: HashSet<ProjectPath>,
    /// By a script or by markup.
    linked: HashSet<ProjectPath>,
    scripts_link_sheets: bool,
    expansions: Mutex<HashMap<ProjectPath, Arc<Expansion>>>,
}

impl Catalog {
    pub fn new(all: Vec<Arc<StyleFile>>) -> Self {
        let files = StyleFiles::new(all);
        let (mut imported, mut linked, mut scripts_link_sheets) = (HashSet::new(), HashSet::new(), false);
        for file in &files.all {
            let found = |name: &str| match files.resolve(&file.path, name) {
                Imported::File(found) => Some(found.path.clone()),
                Imported::Library(_) | Imported::Unknown => None,
            };
            let mut names = Vec::new();
            file.sheets.iter().for_each(|sheet| collect_imports(&sheet.nodes, &mut names));
            imported.extend(names.into_iter().filter_map(found));

            let links: Vec<_> = file.links.iter().filter_map(|name| found(name)).collect();
            scripts_link_sheets |= file.kind != FileKind::Page && !links.is_empty();
            linked.extend(links);
        }
        Self { mixins: Mixins::of(&files), files, imported, linked, scripts_link_sheets, expansions: Mutex::default() }
    }

    pub fn expansion(&self, entry: &Arc<StyleFile>) -> Arc<Expansion> {
        let mut known = self.expansions.lock();
        let expand = || Arc::new(expand(entry, &self.files, &self.mixins));
        Arc::clone(known.entry(entry.path.clone()).or_insert_with(expand))
    }

    /// The files that a build may start from.
    pub fn entries(&self) -> impl Iterator<Item = &Arc<StyleFile>> {
        let starts = |file: &StyleFile| !self.imported.contains(&file.path) || self.linked.contains(&file.path);
        self.files.all.iter().filter(move |file| !file.sheets.is_empty() && starts(file))
    }

    /// Only a project whose scripts import their sheets shows that one is not in use.
    pub fn is_unused(&self, entry: &StyleFile) -> bool {
        self.scripts_link_sheets && matches!(entry.kind, FileKind::Sheet(_)) && !self.linked.contains(&entry.path)
    }

    pub fn is_linked_from(&self, entry: &StyleFile, path: &ProjectPath) -> bool {
        let leads_there =
            |name: &String| matches!(self.files.resolve(path, name), Imported::File(file) if file.path == entry.path);
        self.files.all.iter().any(|file| file.path == *path && file.links.iter().any(leads_there))
    }

    /// The files that a CSS file seems to be built from.
    pub fn sources_of(&self, built: &Arc<StyleFile>) -> Vec<Arc<Expansion>> {
        let looks_built = matches!(built.maker, Maker::Build | Maker::Generator);
        let may_build = |file: &&Arc<StyleFile>| match file.kind {
            FileKind::Sheet(Syntax::Css) => looks_built,
            FileKind::Sheet(_) => true,
            _ => false,
        };
        let output = self.expansion(built);
        let builds = |source: &Arc<Expansion>| {
            let is_namesake = stem(&source.entry.path) == stem(&built.path);
            let least = if is_namesake || looks_built { 1 } else { MANY_SELECTORS };
            // Tailwind's input may hold nothing but a theme.
            built.maker == Maker::Generator && !source.libraries.is_empty() || source.is_contained_in(&output, least)
        };
        if built.kind != FileKind::Sheet(Syntax::Css) {
            return Vec::new();
        }
        let is_plain_twin = |file: &StyleFile| built.path.replace(".min.css", ".css") == *file.path;
        let is_own = |file: &&Arc<StyleFile>| !matches!(file.maker, Maker::Library(_));
        let others = self.entries().filter(is_own).filter(|file| file.path != built.path).filter(may_build);
        let sources: Vec<_> = others.map(|file| self.expansion(file)).filter(builds).collect();
        let (written, copies): (Vec<_>, Vec<_>) = sources.into_iter().partition(|one| one.entry.maker == Maker::Author);
        let is_compiled = |source: &Arc<Expansion>| source.entry.kind != FileKind::Sheet(Syntax::Css);
        match (written.iter().any(is_compiled), written.is_empty()) {
            (true, _) => {
                written.into_iter().filter(|source| is_compiled(source) || !is_plain_twin(&source.entry)).collect()
            }
            (false, false) => written,
            (false, true) => copies.into_iter().filter(|copy| is_plain_twin(&copy.entry)).collect(),
        }
    }
}

fn collect_imports<'n>(nodes: &'n [Node], names: &mut Vec<&'n str>) {
    for node in nodes {
        names.extend(imports_of(node));
        collect_imports(node.children.as_deref().unwrap_or_default(), names);
    }
}
