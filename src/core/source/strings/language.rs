//! The language of a translation, as its file or its key names it.

use crate::core::base::text::is_among;

/// Two-letter codes that are also common names of folders, such as `ui`, `db` and `ts`, are not among them.
const CODES: &str = "af am ar az be bg bn bs ca cs cy da de el en eo es et eu fa fi fr ga gl gu he hi hr hu hy id is it ja \
    ka kk km kn ko ku lt lv mk ml mn mr ms my nb ne nl nn no pa pl pt ro ru si sk sl sq sr sv sw ta te th tr uk ur uz vi zh";

/// Such as `pt-br`.
#[derive(Clone, Debug, PartialEq)]
pub struct Language(String);

impl Language {
    pub fn parse(tag: &str) -> Option<Self> {
        let tag = (2..=10).contains(&tag.len()).then(|| tag.to_ascii_lowercase().replace('_', "-"))?;
        let mut parts = tag.split('-');
        let is_known = parts.next().is_some_and(|code| is_among(CODES, code));
        let is_variant = |part: &str| part.len() == 2 || matches!(part, "hans" | "hant" | "latn" | "cyrl" | "419");
        (is_known && parts.all(is_variant)).then_some(Self(tag))
    }

    /// From `locales/de/app.json`, `de.yml`, `messages.de.json` or `messages_de.properties`.
    pub fn of_file(path: &str) -> Option<Self> {
        let (stem, _) = path.rsplit_once('.')?;
        let suffix = stem.rsplit('/').next()?.split_once('_').map(|(_, suffix)| suffix);
        stem.rsplit(['/', '.']).chain(suffix).find_map(Self::parse)
    }

    /// From `de.cart.buy`, where one file holds several languages.
    pub fn of_key(key: &str) -> Option<Self> {
        let (folders, _) = key.rsplit_once('.')?;
        folders.split('.').take(3).find_map(Self::parse)
    }

    /// 2 for the same, 1 for another region of it, and 0 for another language.
    pub fn likeness(&self, other: &Self) -> u8 {
        u8::from(self.0[..2] == other.0[..2]) + u8::from(self == other)
    }
}
