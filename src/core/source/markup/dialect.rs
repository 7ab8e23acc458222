//! Which parser reads a file.

use oxc_span::SourceType;

use super::element::Element;
use super::html;
use super::jsx::{self, Script};
use super::outline::Outline;
use super::template::{self, Framework};
use crate::core::base::Result;
use crate::core::source::skip::{MAX_BYTES, Skip};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    Script(SourceType),
    Template(Framework),
    Html,
}

impl Dialect {
    fn of(file: &str) -> Option<Self> {
        match file.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "js" | "jsx" | "mjs" => Some(Self::Script(SourceType::jsx())),
            "tsx" => Some(Self::Script(SourceType::tsx().with_module(true))),
            "vue" => Some(Self::Template(Framework::Vue)),
            "svelte" => Some(Self::Template(Framework::Svelte)),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }
}

/// Whether files with this name can hold markup.
pub fn is_supported(file: &str) -> bool {
    Dialect::of(file).is_some()
}

/// `file` is the path from the project's root, with forward slashes.
pub fn parse(file: &str, bytes: &[u8]) -> Result<Vec<Element>, Skip> {
    Dialect::of(file).map_or(Ok(Vec::new()), |dialect| parse_as(dialect, file, bytes))
}

pub fn parse_as(dialect: Dialect, file: &str, bytes: &[u8]) -> Result<Vec<Element>, Skip> {
    if bytes.len() > MAX_BYTES {
        return Err(Skip::TooLarge);
    }
    let text = || str::from_utf8(bytes).map_err(|_| Skip::Encoding);
    let name = component_name(file);
    let mut outline = Outline::new(bytes);
    match dialect {
        Dialect::Html => html::read(bytes, &mut outline)?,
        Dialect::Template(framework) => template::read(text()?, framework, &name, &mut outline)?,
        Dialect::Script(dialect) => {
            let text = text()?;
            // Most scripts have no JSX, and no element ends without one of these.
            if text.contains("</") || text.contains("/>") {
                jsx::read(&Script { text, offset: 0, dialect }, &name, &mut outline)?;
            }
        }
    }
    Ok(outline.finish(file))
}

/// What a component is called when only its file names it: `user-card.vue` and `UserCard/index.vue` give `UserCard`.
fn component_name(file: &str) -> String {
    let mut stems = file.rsplit('/').map(|part| part.split('.').next().unwrap_or(part));
    let stem = stems.find(|stem| *stem != "index").unwrap_or("index");
    let capitalized = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    stem.split(|c: char| !c.is_alphanumeric()).map(capitalized).collect()
}
