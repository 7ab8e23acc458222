//! Which of the project's files a sheet of the page may come from.

use std::sync::Arc;

use crate::core::annotation::{CapturedSheet, SheetKind};
use crate::core::base::paths::{file_name, has_ending};
use crate::core::base::{ProjectPath, prefer, with_slashes};
use crate::core::source::styles::{Catalog, Expansion, FileKind, Maker, Owner, StyleFile, Syntax, stem};

/// The folders that frameworks serve as they are.
const SERVED_FOLDERS: [&str; 3] = ["", "public/", "static/"];

pub struct Scope {
    pub expansions: Vec<Arc<Expansion>>,
    /// The sheet is known to be the one file among them.
    pub is_named: bool,
    /// What is served, when that is built from those.
    pub built: Option<Arc<Expansion>>,
    pub library: Option<String>,
}

impl Scope {
    /// `page` is the file that the element is written in.
    pub fn of(catalog: &Catalog, sheet: &CapturedSheet, page: Option<&ProjectPath>) -> Self {
        let of = |expansions| Self { expansions, is_named: false, built: None, library: sheet.library.clone() };
        if sheet.library.is_some() {
            return of(Vec::new());
        }
        let name = percent_encoding::percent_decode_str(sheet.name.as_deref().unwrap_or_default()).decode_utf8_lossy();
        let name = with_slashes(&name);
        let named = files_called(catalog, &name, sheet.kind, page);
        let minified = Some(stem(&name).to_owned()).filter(|stem| name.ends_with(".min.css") && !is_usual_name(stem));
        if named.is_empty() && minified.is_some() && catalog.files.with_stem(stem(&name)).is_empty() {
            return Self { library: minified, ..of(Vec::new()) };
        }
        let [file] = named[..] else {
            let entries = catalog.entries().filter(|file| may_fill(file, sheet.kind));
            let entries = if named.is_empty() { entries.collect() } else { named };
            return of(entries.into_iter().map(|file| catalog.expansion(file)).collect());
        };

        let served = catalog.expansion(file);
        let sources = if sheet.kind == SheetKind::Link { catalog.sources_of(file) } else { Vec::new() };
        match &file.maker {
            Maker::Library(library) => Self { library: Some(library.clone()), ..of(Vec::new()) },
            Maker::Generator => of(sources),
            _ if !sources.is_empty() => Self { is_named: sources.len() == 1, built: Some(served), ..of(sources) },
            _ if minified.is_some() => Self { library: minified, ..of(Vec::new()) },
            _ => Self { is_named: has_ending(&name, &file.path) || file.path.ends_with(&name), ..of(vec![served]) },
        }
    }

    /// Tailwind does not count: its rules are utilities and resets.
    pub fn imported_libraries(&self) -> impl Iterator<Item = &str> {
        let imported = self.expansions.iter().flat_map(|expansion| &expansion.libraries).map(String::as_str);
        imported.filter(|name| !name.contains("tailwind") && !name.starts_with("tw-"))
    }

    pub fn imports_library(&self) -> bool {
        self.imported_libraries().next().is_some()
    }
}

/// A minified sheet without a source is a library's, unless it is called as projects call their own.
fn is_usual_name(stem: &str) -> bool {
    ["style", "main", "app", "site", "custom", "theme", "index", "bundle"].iter().any(|usual| stem.contains(usual))
}

fn may_fill(file: &StyleFile, kind: SheetKind) -> bool {
    let is_right_kind = match kind {
        SheetKind::File | SheetKind::Link => !matches!(file.kind, FileKind::Page | FileKind::Script),
        SheetKind::Element => file.sheets.iter().any(|sheet| matches!(sheet.owner, Owner::Page { .. })),
        SheetKind::Script => file.kind == FileKind::Script,
        SheetKind::Attribute => !matches!(file.kind, FileKind::Sheet(_)),
    };
    is_right_kind
        && (file.maker == Maker::Author || file.maker == Maker::Build && file.kind != FileKind::Sheet(Syntax::Css))
}

/// A path may be from another machine, and an address may have any prefix, so they are compared from the end.
fn files_called<'c>(
    catalog: &'c Catalog,
    name: &str,
    kind: SheetKind,
    page: Option<&ProjectPath>,
) -> Vec<&'c Arc<StyleFile>> {
    // Next names a bundle after a route's file, such as `layout.css`.
    if name.starts_with("/_next/") {
        return Vec::new();
    }
    let is_namesake = |file: &&Arc<StyleFile>| file_name(&file.path) == file_name(name);
    let mut files: Vec<_> = catalog.files.all.iter().filter(is_namesake).collect();
    if kind == SheetKind::File {
        files.retain(|file| has_ending(name, &file.path));
    }
    let shared = |file: &StyleFile| file.path.rsplit('/').zip(name.rsplit('/')).take_while(|(a, b)| a == b).count();
    let most = files.iter().map(|file| shared(file)).max();
    files.retain(|file| Some(shared(file)) == most);

    // A page and its sheet are served from the same folder.
    let root_of = |file: &'c StyleFile| file.path.strip_suffix(name.trim_start_matches('/'));
    let page = page.filter(|page| FileKind::of(page) == Some(FileKind::Page));
    let nearness = |file: &'c StyleFile| root_of(file).filter(|root| page.is_some_and(|page| page.starts_with(root)));
    let nearest = files.iter().filter_map(|file| nearness(file)).max_by_key(|root| root.len());
    prefer(&mut files, |file| nearness(file) == nearest);
    prefer(&mut files, |file| root_of(file).is_some_and(|root| SERVED_FOLDERS.contains(&root)));
    files
}
