//! The files that some files import, and those that these import.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use crate::core::base::paths;
use crate::core::base::text::is_among;
use crate::core::source::Tree;
use crate::core::source::strings::TextFile;

const MAX_DEPTH: usize = 3;
const MAX_FILES: usize = 200;

/// Each with how many imports lead to it, nearest first.
pub fn reached_from(start: &[Arc<TextFile>], all: &[Arc<TextFile>], tree: &Tree) -> Vec<(Arc<TextFile>, usize)> {
    let mut by_name = HashMap::<&str, Vec<&Arc<TextFile>>>::new();
    for file in all {
        by_name.entry(paths::file_name(module_of(&file.path))).or_default().push(file);
    }
    let mut seen: HashSet<_> = start.iter().map(|file| file.path.clone()).collect();
    let mut reached: Vec<_> = start.iter().map(|file| (Arc::clone(file), 0)).collect();
    let mut next = 0;
    while let Some((importer, depth)) = reached.get(next).cloned().filter(|(_, depth)| *depth < MAX_DEPTH) {
        for name in &importer.strings(&importer, tree).imports {
            let module = module_of(name.split('?').next().unwrap_or(name));
            let namesakes = by_name.get(paths::file_name(module)).map_or(&[][..], Vec::as_slice);
            let imported = resolve(module, &importer.path, namesakes);
            if let Some(file) = imported.filter(|file| reached.len() < MAX_FILES && seen.insert(file.path.clone())) {
                reached.push((Arc::clone(file), depth + 1));
            }
        }
        next += 1;
    }
    reached.split_off(start.len())
}

/// Aliases are set in many kinds of configuration. So `@/data/nav` is taken for the nearest file that ends that way.
fn resolve<'a>(module: &str, importer: &str, namesakes: &[&'a Arc<TextFile>]) -> Option<&'a Arc<TextFile>> {
    let mut files = namesakes.iter().copied();
    if module.starts_with('.') {
        let path = paths::beside(importer, module);
        return files.find(|file| module_of(&file.path) == path);
    }
    // A name alone is a package.
    let (_, below_alias) = module.split_once('/')?;
    let shared_folders = |file: &&Arc<TextFile>| paths::shared_names(&file.path, importer);
    files.filter(|file| Path::new(module_of(&file.path)).ends_with(below_alias)).max_by_key(shared_folders)
}

/// A path as an import can name it: without its extension, and without `/index`.
fn module_of(path: &str) -> &str {
    const EXTENSIONS: &str = "js jsx mjs cjs ts tsx mts vue svelte astro json yaml yml md mdx";
    let stem = path.rsplit_once('.').filter(|(_, end)| is_among(EXTENSIONS, end)).map_or(path, |(stem, _)| stem);
    stem.strip_suffix("/index").unwrap_or(stem)
}
