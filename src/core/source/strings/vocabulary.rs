//! Which words each file holds. That is cheap to know of a whole project, and says which few files are worth parsing.

use std::sync::OnceLock;

use super::format::Format;
use super::language::Language;
use super::literal::Strings;
use crate::core::base::ProjectPath;
use crate::core::source::index::{Index, Indexed, Parsed, content_hash};
use crate::core::source::skip::Skip;
use crate::core::source::tree::Tree;

pub type Texts = Index<Vocabulary>;
pub type TextFile = Indexed<Vocabulary>;

#[derive(Default)]
pub struct Vocabulary {
    terms: Terms,
    /// The one that its path names.
    pub language: Option<Language>,
    strings: OnceLock<Strings>,
}

impl Parsed for Vocabulary {
    fn is_kept_of(path: &ProjectPath) -> bool {
        Format::of(path).is_some()
    }

    fn parse(path: &ProjectPath, bytes: &[u8]) -> Result<Self, Skip> {
        let terms = Terms::of(str::from_utf8(bytes).map_err(|_| Skip::Encoding)?);
        Ok(Self { terms, language: Language::of_file(path), strings: OnceLock::new() })
    }
}

impl Vocabulary {
    /// How many of these it holds, in percent.
    pub fn share_of(&self, wanted: &Terms) -> usize {
        let held = wanted.0.iter().filter(|term| self.terms.0.binary_search(term).is_ok());
        100 * held.count() / wanted.0.len().max(1)
    }

    /// Parses `file`, whose vocabulary this is, at the first call. It has none if it has changed meanwhile.
    pub fn strings(&self, file: &TextFile, tree: &Tree) -> &Strings {
        let read = || {
            let content = tree.read(&file.path).filter(|content| content_hash(content) == file.hash)?;
            Some(Format::of(&file.path)?.read(str::from_utf8(&content).ok()?))
        };
        self.strings.get_or_init(|| read().unwrap_or_default())
    }
}

/// The runs of ASCII letters in a text, and each other letter alone, hashed. So `café`, `caf\u00e9` and `caf&eacute;`
/// have something in common, and scripts without spaces need no dictionary.
#[derive(Default)]
pub struct Terms(Box<[u32]>);

impl Terms {
    pub fn of(text: &str) -> Self {
        let mut terms = Vec::new();
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
            let (term, length) = match first {
                _ if letters > 0 => (Some(content_hash(&rest.as_bytes()[..letters]) as u32), letters),
                '\\' => escape(rest),
                _ => (first.is_alphabetic().then_some(first.into()), first.len_utf8()),
            };
            terms.extend(term);
            rest = &rest[length..];
        }
        terms.sort_unstable();
        terms.dedup();
        Self(terms.into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The letter that the escape at the start stands for, if any, and its length.
fn escape(rest: &str) -> (Option<u32>, usize) {
    let unit = rest.strip_prefix("\\u").and_then(|digits| u32::from_str_radix(digits.get(..4)?, 16).ok());
    match unit {
        Some(unit) => (Some(unit), 6),
        None => (None, 1 + usize::from(rest[1..].starts_with(['n', 'r', 't']))),
    }
}
