//! Which elements the scripts in a file can add to a page.

use super::dialect::{Dialect, Words};
use super::index::{Parsed, content_hash};
use super::skip::Skip;
use super::styles::is_in_build;
use crate::core::base::ProjectPath;

const CREATE: &str = "createElement(";

/// It is empty for a file whose scripts make nothing.
#[derive(Default)]
pub struct Maker {
    /// A [`clue`] for each.
    pub tags: Box<[u32]>,
    /// Whether it copies elements that are there.
    pub clones: bool,
    /// A [`clue`] for each of its words, in order.
    pub words: Box<[u32]>,
}

/// A hashed literal.
pub fn clue(literal: &str) -> u32 {
    content_hash(literal.as_bytes()) as u32
}

impl Parsed for Maker {
    fn is_kept_of(path: &ProjectPath) -> bool {
        let is_library = path.contains(".min.") || path.split('/').any(|folder| folder == "vendor");
        Dialect::of(path).is_some() && !is_library && !is_in_build(path)
    }

    fn parse(path: &ProjectPath, bytes: &[u8]) -> Result<Self, Skip> {
        let text = String::from_utf8_lossy(bytes);
        let is_script = Dialect::of(path).is_some_and(|dialect| matches!(dialect.words, Words::Script(_)));
        let code = if is_script { text.into_owned() } else { inside(&text, "script") + &inside(&text, "template") };
        let arguments = code.split(CREATE).skip(1).map(|rest| rest.trim_start_matches(['"', '\'', '`', ' ']));
        let tags = distinct(arguments.chain(code.split('<').skip(1)).filter_map(|rest| words(rest).next()));
        let clones = code.contains("cloneNode(true") || code.contains(".clone(");
        if tags.is_empty() && !clones {
            return Ok(Self::default());
        }
        Ok(Self {
            tags,
            clones,
            words: distinct(code.split_whitespace().flat_map(|it| words(it).chain(it.split(['"', '\''])))),
        })
    }
}

fn inside(html: &str, tag: &str) -> String {
    let (opener, closer) = (format!("<{tag}"), format!("</{tag}"));
    html.split(&opener).skip(1).map(|rest| rest.split(&closer).next().unwrap_or(rest)).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_'))
}

fn distinct<'a>(words: impl Iterator<Item = &'a str>) -> Box<[u32]> {
    let mut clues: Vec<_> = words.filter(|word| !word.is_empty()).map(clue).collect();
    clues.sort_unstable();
    clues.dedup();
    clues.into()
}
