//! What a file's name says about it.

use super::syntax::Syntax;

const COMPONENTS: [&str; 3] = ["vue", "svelte", "astro"];
const PAGES: &str = "html htm php erb ejs hbs njk twig liquid jinja j2 cshtml razor heex gohtml tmpl";
const SCRIPTS: &str = "js jsx mjs cjs ts tsx mts cts";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    Sheet(Syntax),
    /// A Vue, Svelte or Astro file, whose styles a build takes out.
    Component,
    Page,
    Script,
}

impl FileKind {
    pub fn of(path: &str) -> Option<Self> {
        let extension = path.rsplit_once('.')?.1.to_ascii_lowercase();
        let among = |list: &str| list.split(' ').any(|one| one == extension);
        match Syntax::called(&extension) {
            Some(syntax) => Some(Self::Sheet(syntax)),
            None if COMPONENTS.contains(&extension.as_str()) => Some(Self::Component),
            None if among(PAGES) => Some(Self::Page),
            None => (among(SCRIPTS) && !path.ends_with(".min.js")).then_some(Self::Script),
        }
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// `css/_site.min.css` gives `site`.
pub fn stem(path: &str) -> &str {
    let name = file_name(path).trim_start_matches('_');
    name.split('.').next().unwrap_or(name)
}
