//! The styles that one file holds, whatever kind of file it is.

use oxc_span::SourceType;

use super::embedded::Host;
use super::kind::FileKind;
use super::lines::Lines;
use super::maker::Maker;
use super::sheet::{Owner, Sheet, ThemeValue};
use super::syntax::{Node, Syntax, parse};
use super::{embedded, script};
use crate::core::base::ProjectPath;
use crate::core::base::paths::file_name;
use crate::core::source::index::content_hash;

const MAX_LINK_BYTES: usize = 300;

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
        let maker = Maker::of(path, kind, text);
        let sheets = match kind {
            // Only its name is of use.
            FileKind::Sheet(syntax) if matches!(maker, Maker::Library(_)) => {
                vec![Sheet::new(Vec::new(), syntax, Owner::Page { local: false })]
            }
            FileKind::Script if maker != Maker::Author => return None,
            FileKind::Sheet(syntax) => {
                let owner = Owner::Page { local: path.contains(".module.") };
                let nodes = parse(&lines, 0, text.as_bytes(), syntax);
                theme = inline_theme(&nodes);
                vec![Sheet::new(nodes, syntax, owner)]
            }
            FileKind::Component if !path.ends_with(".vue") => embedded::read(&lines, Host::ScopingMarkup),
            FileKind::Component | FileKind::Page => embedded::read(&lines, Host::Markup),
            FileKind::Script => {
                let plain = if path.ends_with("ts") { SourceType::ts() } else { SourceType::jsx() };
                let dialect = if path.ends_with("tsx") { SourceType::tsx() } else { plain };
                let mut found = script::read(&lines, dialect, file_name(path).starts_with("tailwind."));
                theme = found.theme;
                if text.contains("</style>") || text.contains("replaceSync") {
                    found.sheets.extend(embedded::read(&lines, Host::Script));
                }
                found.sheets
            }
        };
        let is_sheet = matches!(kind, FileKind::Sheet(_));
        let links = if is_sheet { Vec::new() } else { links_in(text) };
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
