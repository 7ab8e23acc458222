//! A project's style files by name, and what their imports lead to.

use std::collections::HashMap;
use std::sync::Arc;

use super::file::StyleFile;
use super::kind::{FileKind, stem};
use super::maker::Maker;
use super::syntax::{Node, Syntax};
use super::text::{leading_name, split, unquoted};
use crate::core::base::paths;

const ALIASES: [&str; 5] = ["@/", "~/", "$lib/", "~@/", "#/"];

pub struct StyleFiles {
    pub all: Vec<Arc<StyleFile>>,
    /// The sheets, by their names without folder, underscore and extensions.
    by_stem: HashMap<String, Vec<Arc<StyleFile>>>,
}

pub enum Imported {
    File(Arc<StyleFile>),
    Library(String),
    Unknown,
}

impl StyleFiles {
    pub fn new(all: Vec<Arc<StyleFile>>) -> Self {
        let mut by_stem: HashMap<_, Vec<_>> = HashMap::new();
        for file in all.iter().filter(|file| matches!(file.kind, FileKind::Sheet(_))) {
            by_stem.entry(stem(&file.path).to_owned()).or_default().push(Arc::clone(file));
        }
        Self { all, by_stem }
    }

    pub fn with_stem(&self, stem: &str) -> &[Arc<StyleFile>] {
        self.by_stem.get(stem).map_or(&[], Vec::as_slice)
    }

    /// Aliases and load paths are set where we do not look, so a name that is not relative is found by its end.
    pub fn resolve(&self, from: &str, name: &str) -> Imported {
        let name = name.split('?').next().unwrap_or(name);
        if let Some((_, package)) = name.rsplit_once("node_modules/") {
            return Imported::Library(package_of(package));
        }
        if name.contains("//") || name.starts_with("sass:") {
            return Imported::Unknown;
        }
        let beside = paths::beside(from, name);
        let alias = ALIASES.iter().find_map(|alias| name.strip_prefix(alias));
        let ending = alias.unwrap_or(name).trim_start_matches(['~', '/']);

        let namesakes = self.with_stem(stem(name)).iter().chain(self.with_stem("index"));
        let mut files: Vec<_> = namesakes.filter(|file| file.path.as_str() != from).collect();
        // The nearest first, and a source before what was built from it.
        let shared = |file: &StyleFile| paths::shared_names(&file.path, from);
        files.sort_by_key(|file| (std::cmp::Reverse(shared(file)), file.kind == FileKind::Sheet(Syntax::Css)));
        let find =
            |fits: &dyn Fn(&str) -> bool| files.iter().find(|file| names_of(&file.path).iter().any(|one| fits(one)));
        let is_relative = name.starts_with('.');
        let by_ending = || find(&|one| !is_relative && paths::has_ending(one, ending));
        match find(&|one| one == beside).or_else(by_ending) {
            Some(file) => match &file.maker {
                Maker::Library(package) => Imported::Library(package.clone()),
                _ => Imported::File(Arc::clone(file)),
            },
            None if is_relative || alias.is_some() || name.starts_with('/') => Imported::Unknown,
            None => Imported::Library(package_of(ending.trim_start_matches("pkg:"))),
        }
    }
}

/// The names that a statement imports.
pub fn imports_of(node: &Node) -> Vec<&str> {
    let Some((keyword, rest)) = node.head.strip_prefix('@').map(leading_name) else { return Vec::new() };
    let names = match keyword {
        "import" => split(rest, b','),
        "use" | "forward" => vec![rest],
        _ => Vec::new(),
    };
    let name_in = |text| {
        // Less puts options in brackets before the name.
        let word = split(text, b' ').into_iter().find(|word| !word.starts_with('('))?;
        Some(unquoted(word.strip_prefix("url(").map_or(word, |url| url.trim_end_matches(')'))))
    };
    names.into_iter().filter_map(name_in).collect()
}

/// How an import may spell a file.
fn names_of(path: &str) -> Vec<String> {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let public = format!("{folder}{}", name.trim_start_matches('_'));
    let bare = |path: &str| path.rsplit_once('.').map_or(path, |(bare, _)| bare).to_owned();
    let mut names = vec![path.to_owned(), bare(path), bare(&public), public];
    names.extend((stem(path) == "index").then(|| folder.trim_end_matches('/').to_owned()));
    names
}

fn package_of(name: &str) -> String {
    let parts = if name.starts_with('@') { 2 } else { 1 };
    name.split('/').take(parts).collect::<Vec<_>>().join("/")
}
