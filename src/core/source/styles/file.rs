//! The styles that one file holds, whatever kind of file it is.

use oxc_span::SourceType;

use super::lines::Lines;
use super::sheet::{Owner, Sheet, ThemeValue};
use super::syntax::{Node, Syntax, parse};
use super::{embedded, script};
use crate::core::base::ProjectPath;
use crate::core::source::index::content_hash;

const COMPONENTS: [&str; 3] = ["vue", "svelte", "astro"];
const PAGES: &str = "html htm php erb ejs hbs njk twig liquid jinja j2 cshtml razor heex gohtml tmpl";
const SCRIPTS: &str = "js jsx mjs cjs ts tsx mts cts";
const BUILD_FOLDERS: [&str; 4] = ["dist", "build", "out", "_site"];
const VENDOR_FOLDERS: [&str; 5] = ["vendor", "vendors", "bower_components", "third_party", "third-party"];
const MAX_LINK_BYTES: usize = 300;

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

/// Who wrote a file, as far as it shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Maker {
    Author,
    /// It looks built, so its source is preferred if the project has that.
    Build,
    /// Tailwind's output, which nobody edits.
    Generator,
    Library(String),
}

pub struct StyleFile {
    pub path: ProjectPath,
    /// Names its content.
    pub hash: u64,
    pub kind: FileKind,
    pub maker: Maker,
    pub sheets: Vec<Sheet>,
    /// The style files that a script or markup names, as it spells them.
    pub links: Vec<String>,
    pub theme: Vec<ThemeValue>,
}

impl StyleFile {
    pub fn parse(path: &ProjectPath, bytes: &[u8]) -> Option<Self> {
        let kind = FileKind::of(path)?;
        // An old sheet may have comments in another encoding.
        let text = &*String::from_utf8_lossy(bytes);
        let lines = Lines::of(text);
        let mut theme = Vec::new();
        let sheets = match kind {
            FileKind::Sheet(syntax) => {
                let owner = Owner::Page { local: path.contains(".module.") };
                let nodes = parse(&lines, 0, text.as_bytes(), syntax);
                theme = inline_theme(&nodes);
                vec![Sheet::new(nodes, syntax, owner)]
            }
            FileKind::Component => embedded::read(&lines, !path.ends_with(".vue")),
            FileKind::Page => embedded::read(&lines, false),
            FileKind::Script => {
                let plain = if path.ends_with("ts") { SourceType::ts() } else { SourceType::jsx() };
                let dialect = if path.ends_with("tsx") { SourceType::tsx() } else { plain };
                let found = script::read(&lines, dialect, file_name(path).starts_with("tailwind."));
                theme = found.theme;
                found.sheets
            }
        };
        let is_sheet = matches!(kind, FileKind::Sheet(_));
        let links = if is_sheet { Vec::new() } else { links_in(text) };
        let maker = maker_of(path, if kind == FileKind::Sheet(Syntax::Css) { text } else { "" });
        let says_something = !sheets.is_empty() || !links.is_empty() || !theme.is_empty();
        says_something.then(|| Self {
            path: path.clone(),
            hash: content_hash(bytes),
            kind,
            maker,
            sheets,
            links,
            theme,
        })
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

/// The values of `@theme inline` are copied into the utilities, so no custom property leads back to them.
fn inline_theme(nodes: &[Node]) -> Vec<ThemeValue> {
    let themes = nodes.iter().filter(|node| node.head.starts_with("@theme") && node.head.contains("inline"));
    let value_of = |node: &Node| {
        let (name, value) = node.head.strip_prefix("--")?.split_once(':')?;
        let (section, key) = name.trim().split_once('-')?;
        Some(ThemeValue {
            section: section.into(),
            path: vec![key.into()],
            value: value.trim().into(),
            line: node.line,
        })
    };
    themes.flat_map(|theme| theme.children.iter().flatten()).filter_map(value_of).collect()
}

fn maker_of(path: &str, css: &str) -> Maker {
    let mut below_vendor = path.split('/').skip_while(|name| !VENDOR_FOLDERS.contains(name)).skip(1);
    let is_minified = path.ends_with(".min.css");
    if let Some(package) = below_vendor.next() {
        Maker::Library(stem(package).to_owned())
    } else if css.contains("! tailwindcss v")
        || css.contains("--tw-ring-offset-shadow:") && css.contains("--tw-skew-x:")
    {
        Maker::Generator
    } else if is_minified
        || css.contains("sourceMappingURL=")
        || path.split('/').any(|name| BUILD_FOLDERS.contains(&name))
    {
        Maker::Build
    } else {
        Maker::Author
    }
}

/// Every quoted name of a style file, be it in an import or a link.
fn links_in(text: &str) -> Vec<String> {
    let is_quote = |letter| matches!(letter, '"' | '\'' | '`');
    let link_ending_at = |end: usize| {
        let near = &text[text.ceil_char_boundary(end.saturating_sub(MAX_LINK_BYTES))..end];
        let link = near.rsplit_once(is_quote)?.1;
        let is_whole = text[end..].starts_with(|next| is_quote(next) || next == '?');
        (is_whole && Syntax::called(link.rsplit_once('.')?.1).is_some()).then(|| link.to_owned())
    };
    // Each of their extensions ends so.
    text.match_indices("ss").filter_map(|(at, end)| link_ending_at(at + end.len())).collect()
}
