//! Puts other words in place of those that a page showed.

use std::ops::Range;

use html_escape::decode_html_entities;

use super::refusal::Refusal;
use super::splice::{Splice, Spot};
use crate::core::base::paths::file_name;
use crate::core::base::text;
use crate::core::source::strings::{self, Format, Language, Purpose, Quoting, Slot};
use crate::core::source::styles::{from_camel_case, stem};

const NEVER: [&str; 8] = ["{", "}", "url(", "<%", "%>", "<?", "?>", "[["];
/// What libraries for translations read as a link, a plural, a nested message or a placeholder.
const NOT_IN_TRANSLATIONS: [&str; 8] = ["@", "|", "$t(", "%s", "%d", "%(", "%1", "%<"];
const DATA_NAMES: [&str; 9] = ["data", "content", "copy", "texts", "strings", "mock", "mocks", "fixtures", "dummy"];
const SETUP_NAMES: [&str; 7] = ["config", "setting", "manifest", "env", "schema", "option", "route"];
/// In a data file, these hold words too.
const DATA_KEYS: &str =
    "author bio body button company content cta excerpt feature hint intro item job name note price tip";
/// A package of translations has these beside them.
const MANIFESTS: [&str; 7] = ["package", "composer", "deno", "project", "tsconfig", "jsconfig", "manifest"];
const YAML_KEYWORDS: [&str; 9] = ["true", "false", "yes", "no", "on", "off", "null", "y", "n"];

pub fn reword(spot: &Spot<'_>, from: &str, to: &str) -> Result<Splice, Refusal> {
    let (from, to) = (text::collapsed(from), text::collapsed(to));
    let (strings, slots) = spot.read()?;
    let on_line = strings.literals.iter().filter(|it| (it.start.line..=it.last_line).contains(&spot.line));
    match on_line.filter(|literal| literal.text == from).count() {
        0 => return Err(Refusal::Composed),
        1 => {}
        _ => return Err(Refusal::Repeated),
    }
    let found = slots.iter().enumerate().find(|(_, slot)| slot.text == from && spot.meets(&slot.span));
    let (index, slot) = found.filter(|(_, slot)| holds_words(spot, slot)).ok_or(Refusal::NotPlain)?;
    check(&to, slot, spot.path)?;

    let in_place = spot.confirm(narrowed(spot.text, slot, &to), &slots, index, &to);
    match slot.quoting {
        Quoting::Bare if in_place.is_err() || !can_stay_bare(&to) => {
            let quoted = format!("\"{}\"", escaped(&to, Quoting::Backslashes('"'), None));
            spot.confirm(Splice { span: slot.span.clone(), text: quoted }, &slots, index, &to)
        }
        _ => in_place,
    }
}

fn holds_words(spot: &Spot<'_>, slot: &Slot) -> bool {
    let is_script = matches!(Format::of(spot.path), Some(Format::Script(_)));
    let written = &spot.text[slot.span.clone()];
    // Words that stay are kept as they are written, and in a template these may be a directive such as `@let`.
    let has_marks = written.contains(['{', '}']) || written.split_whitespace().any(|word| word.starts_with('@'));
    // A script that names the same words again may be comparing them.
    let is_named_once =
        || ['"', '\''].iter().map(|it| spot.text.matches(&format!("{it}{written}{it}")).count()).sum::<usize>() < 2;
    match &slot.purpose {
        Purpose::Content | Purpose::Label => is_script || !has_marks && spot.is_in_a_tag(slot),
        Purpose::Classes => false,
        Purpose::Entry { .. } if is_address(&slot.text) => false,
        Purpose::Entry { key, .. } if is_translation(spot.path, key) => true,
        Purpose::Entry { key, .. } if is_data(spot.path) => is_data_key(key),
        Purpose::Entry { key, is_in_list } => *is_in_list && strings::is_wordy(key) && is_named_once(),
    }
}

/// Its folder also holds what sets translations up, which no language names.
fn is_translation(path: &str, key: &str) -> bool {
    let has_language = Language::of_file(path).or_else(|| Language::of_key(key)).is_some();
    let is_manifest = MANIFESTS.iter().any(|name| name.eq_ignore_ascii_case(stem(path)));
    holds_only_values(path) && strings::is_in_translations(path) && has_language && !is_manifest
}

fn is_data(path: &str) -> bool {
    let lower = path.to_ascii_lowercase();
    let name = file_name(&lower);
    let folders = lower.rsplit('/').skip(1).map(|folder| folder.trim_matches('_'));
    let mut names = folders.chain(name.split(['.', '-', '_']));
    let is_setup = SETUP_NAMES.iter().any(|word| name.contains(word)) || MANIFESTS.contains(&stem(name));
    holds_only_values(path) && names.any(|name| DATA_NAMES.contains(&name)) && !is_setup
}

/// As against a page, whose scripts and front matter are its logic.
fn holds_only_values(path: &str) -> bool {
    matches!(Format::of(path), Some(Format::Json | Format::Yaml | Format::Script(_)))
}

/// By its last word, as in `ctaTitle`. An item of a list goes by the list's key.
fn is_data_key(path: &str) -> bool {
    let key = from_camel_case(path.rsplit('.').find(|key| key.parse::<usize>().is_err()).unwrap_or_default());
    let last = key.rsplit(['-', '_']).next().unwrap_or_default();
    let is_listed = |word: &str| strings::is_wordy(word) || text::is_among(DATA_KEYS, word);
    is_listed(last) || last.strip_suffix('s').is_some_and(is_listed)
}

fn is_address(text: &str) -> bool {
    let first = text.split(' ').next().unwrap_or_default().to_ascii_lowercase();
    first.contains("://")
        || ["/", "./", "../", "javascript:", "data:", "vbscript:"].iter().any(|it| first.starts_with(it))
}

fn check(to: &str, slot: &Slot, path: &str) -> Result<(), Refusal> {
    let lower = to.to_ascii_lowercase();
    let is_content = slot.purpose == Purpose::Content;
    let in_translations = NOT_IN_TRANSLATIONS.iter().filter(|_| strings::is_in_translations(path));
    let mark = NEVER.iter().chain(in_translations).find(|mark| lower.contains(**mark)).map(|mark| mark.to_string());
    // Whoever is handed a string may show it as HTML, or follow it as a link.
    let tag = to.match_indices('<').map(|(at, _)| &to[at..]).find(|rest| !rest[1..].starts_with([' ', '3']));
    let markup = tag.or(is_address(to).then_some(to)).filter(|_| !is_content).map(|rest| text::abridged(rest, 12));
    let unseen = to.chars().find(|it| it.is_control() || text::printable(&it.to_string()).len() > it.len_utf8());
    match mark.or(markup).or(unseen.map(String::from)) {
        Some(found) => Err(Refusal::Syntax(found)),
        None if to.is_empty() => Err(Refusal::Empty),
        None => Ok(()),
    }
}

/// Replaces only the words that differ, so that the others keep their line breaks and their entities.
fn narrowed(file: &str, slot: &Slot, to: &str) -> Splice {
    let written = &file[slot.span.clone()];
    let offset_of = |word: &str| slot.span.start + word.as_ptr().addr() - written.as_ptr().addr();
    let mut old: Vec<Range<usize>> =
        written.split_ascii_whitespace().map(|it| offset_of(it)..offset_of(it) + it.len()).collect();
    let reading = |span: &Range<usize>| match slot.quoting {
        Quoting::Markup => Some(text::collapsed(&decode_html_entities(&file[span.clone()]))),
        _ => Some(file[span.clone()].to_owned()).filter(|word| !word.contains('\\') && !word.contains("''")),
    };
    let mut new = to;
    while old.len() > 1
        && let Some(rest) = old.last().and_then(reading).and_then(|word| new.strip_suffix(&format!(" {word}")))
    {
        (new, _) = (rest, old.pop());
    }
    let mut first = 0;
    while first + 1 < old.len()
        && let Some(rest) = reading(&old[first]).and_then(|word| new.strip_prefix(&format!("{word} ")))
    {
        (new, first) = (rest, first + 1);
    }
    let span = old.get(first).zip(old.last()).map_or(slot.span.clone(), |(first, last)| first.start..last.end);
    let around = file[..slot.span.start].trim_end().chars().next_back().filter(|_| slot.purpose == Purpose::Label);
    Splice { span, text: escaped(new, slot.quoting, around) }
}

/// `around` is the quote of the attribute that it stands in, if any.
fn escaped(words: &str, quoting: Quoting, around: Option<char>) -> String {
    let escape = |letter: char| match (quoting, letter) {
        (Quoting::Markup, '&') => "&amp;".to_owned(),
        (Quoting::Markup, '<') => "&lt;".to_owned(),
        (Quoting::Markup, '>') => "&gt;".to_owned(),
        // Templates give the first two a meaning.
        (Quoting::Markup, _) if matches!(letter, '@' | '\\') || Some(letter) == around => {
            format!("&#{};", u32::from(letter))
        }
        (Quoting::Backslashes(quote), _) if letter == quote || letter == '\\' => format!("\\{letter}"),
        // The script may stand between tags.
        (Quoting::Backslashes(_), '<') => "\\u003c".to_owned(),
        (Quoting::Doubled, '\'') => "''".to_owned(),
        _ => letter.to_string(),
    };
    words.chars().map(escape).collect()
}

/// Whether YAML takes it for a string.
fn can_stay_bare(words: &str) -> bool {
    words.starts_with(char::is_alphabetic) && !YAML_KEYWORDS.iter().any(|word| word.eq_ignore_ascii_case(words))
}
