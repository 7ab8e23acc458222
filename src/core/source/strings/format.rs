//! Which files are searched for words, and which reader each takes.

use oxc_span::SourceType;

use super::literal::{Collector, Role, Strings};
use super::slot::Slot;
use super::{catalogue, data, markdown, quoted, script, template};
use crate::core::base::text::is_among;
use crate::core::source::dialect::{Braces, Dialect, Words};

const CONFIGURATION: &str = "package tsconfig jsconfig composer deno biome turbo vercel netlify firebase angular nx \
    project renovate lerna components docker-compose compose pnpm-workspace appsettings cargo pyproject wrangler \
    config _config settings hugo mkdocs";
const CREDENTIALS: [&str; 7] =
    ["secret", "credential", "service-account", "serviceaccount", "service_account", "adminsdk", "keys"];
const TRANSLATION_FOLDERS: [&str; 6] = ["locales", "locale", "lang", "i18n", "translations", "messages"];

#[derive(Clone, Copy)]
pub enum Format {
    Script(SourceType),
    Template(Braces),
    /// Pug and its kin.
    Indented,
    Json,
    Yaml,
    Markdown,
    Gettext,
    /// Lines of `key = value`.
    Properties,
    /// Any language that quotes its strings.
    Code,
    /// It has no words, and is read only to confirm a search hint.
    Stylesheet,
}

impl Format {
    /// `None` for a file that is not searched.
    pub fn of(path: &str) -> Option<Self> {
        let lower = path.to_ascii_lowercase();
        let format = match Dialect::of(path).map(|dialect| dialect.words) {
            Some(Words::Script(script)) => Self::Script(script.source_type()),
            Some(Words::Template(braces)) => Self::Template(braces),
            Some(Words::Indented) => Self::Indented,
            None => Self::without_markup(lower.rsplit_once('.')?.1)?,
        };
        (!format.is_private(&lower)).then_some(format)
    }

    fn without_markup(extension: &str) -> Option<Self> {
        Some(match extension {
            "json" | "jsonc" | "json5" | "arb" => Self::Json,
            "yaml" | "yml" => Self::Yaml,
            "md" | "mdx" | "markdown" | "mdoc" => Self::Markdown,
            "po" => Self::Gettext,
            "properties" | "ftl" | "toml" => Self::Properties,
            "py" | "rb" | "go" | "ex" | "cs" | "java" | "kt" | "elm" | "rs" => Self::Code,
            "css" | "scss" | "sass" | "less" => Self::Stylesheet,
            _ => return None,
        })
    }

    /// Lock, configuration and credential files, and what a build made.
    fn is_private(self, path: &str) -> bool {
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
        let stem = name.split('.').next().unwrap_or_default();
        let is_in = |wanted: &[&str]| folders.split('/').any(|folder| wanted.contains(&folder));
        let is_data = matches!(self, Self::Json | Self::Yaml | Self::Properties);
        let is_server_code = matches!(self, Self::Code) || name.ends_with(".php") && !name.ends_with(".blade.php");
        // A translation file may well be called `settings.json`.
        let is_translation = is_in_translations(path);
        let is_configuration = is_among(CONFIGURATION, stem) || is_in(&["config", "settings"]);
        let holds_credentials =
            CREDENTIALS.iter().any(|word| stem.contains(word)) || is_in(&["secrets", "credentials"]);

        [".min.", ".config.", "-lock.", ".lock.", "shrinkwrap", ".d.ts"].iter().any(|part| name.contains(part))
            || (is_data || is_server_code) && !is_translation && (is_configuration || holds_credentials)
            || matches!(stem, "secrets" | "credentials" | "env") && !is_translation
    }

    pub fn read(self, text: &str) -> Strings {
        let mut collector = Collector::new(text);
        self.collect(&mut collector);
        collector.finish()
    }

    /// With the slots, in the order in which they start.
    pub fn read_to_edit(self, text: &str) -> (Strings, Vec<Slot>) {
        let mut collector = Collector::new(text);
        collector.slots = Some(Vec::new());
        self.collect(&mut collector);
        let mut slots = collector.slots.take().unwrap_or_default();
        slots.sort_by_key(|slot| slot.span.start);
        (collector.finish(), slots)
    }

    fn collect(self, collector: &mut Collector<'_>) {
        let whole = 0..collector.file.len();
        match self {
            Self::Script(dialect) => script::read(collector, whole, dialect),
            Self::Template(braces) => template::read(collector, whole, braces),
            Self::Indented => catalogue::read_indented(collector),
            Self::Json => data::read_json(collector, whole),
            Self::Yaml => data::read_yaml(collector, whole),
            Self::Markdown => markdown::read(collector),
            Self::Gettext => catalogue::read_gettext(collector),
            Self::Properties => catalogue::read_properties(collector),
            Self::Code => quoted::read(collector, whole, Role::Value),
            Self::Stylesheet => {}
        }
    }
}

pub fn is_in_translations(path: &str) -> bool {
    let is_theirs = |folder: &str| TRANSLATION_FOLDERS.iter().any(|known| known.eq_ignore_ascii_case(folder));
    path.rsplit('/').skip(1).any(is_theirs)
}

/// Tests, stories and a repository's own documents repeat an app's words, and no page gets them from there.
pub fn is_about_the_app(path: &str) -> bool {
    let lower = path.to_ascii_lowercase();
    let (folders, name) = lower.rsplit_once('/').unwrap_or(("", &lower));
    let is_test_folder =
        |folder| matches!(folder, "test" | "tests" | "__tests__" | "__mocks__" | "spec" | "e2e" | "cypress");
    folders.split('/').any(is_test_folder)
        || [".test.", ".spec.", ".stories.", ".cy.", "_test."].iter().any(|part| name.contains(part))
        || ["readme", "changelog", "contributing", "license", "agents.", "claude."]
            .iter()
            .any(|start| name.starts_with(start))
}
