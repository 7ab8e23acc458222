//! Literals to search the source for, when no line is known or the line has moved. Each was seen in a file.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::surroundings::Surroundings;
use crate::core::locate::origins::found::{Confidence, Hint, Wording};
use crate::core::source::strings::{self, Terms, TextFile};

/// For a store that is read away from its project, where nothing can be confirmed.
const ANY_SOURCE: &str = "*.{html,jsx,tsx,js,ts,vue,svelte,astro,php,md,json,css,scss,less}";
const MAX_OF_A_KIND: usize = 3;
/// How many files are read for one spelling.
const MAX_FILES: usize = 12;

pub fn resolve(around: &Surroundings<'_>, texts: &[(Wording, String)]) -> Vec<Hint> {
    let captured = around.subject.captured;
    let named = [
        ("data-annotate", captured.annotate_id()),
        ("data-testid", captured.test_id()),
        ("id", captured.id()),
        ("aria-label", captured.label()),
    ];
    let mut wanted: Vec<_> = named.map(|(name, value)| (spellings_of(name, value), Confidence::High)).into();
    for words in captured.words().iter().filter(|words| words.kind != "label").take(MAX_OF_A_KIND) {
        let written =
            texts.iter().filter(|(wording, _)| wording.text == words.text).map(|(_, stretch)| stretch.as_str());
        wanted.push((written.chain([&*words.text]).flat_map(stretches).collect(), Confidence::Medium));
    }
    wanted.push((spellings_of("role", captured.role()).into_iter().take(2).collect(), Confidence::Medium));
    wanted.extend(
        captured.module_classes().take(MAX_OF_A_KIND).map(|name| (vec![format!(".{name}")], Confidence::Medium)),
    );
    // Beside a known place, a class such as `flex` only leads astray.
    let classes = captured.classes().into_iter().take(MAX_OF_A_KIND).filter(|_| around.subject.place.is_none());
    wanted.extend(classes.map(|name| (vec![name.to_owned()], Confidence::Low)));

    let mut hints = Vec::<Hint>::new();
    for (spellings, confidence) in wanted {
        let hint = spellings.into_iter().find_map(|query| confirmed(around, query, confidence));
        hints.extend(hint.filter(|hint| hints.iter().all(|known| known.query != hint.query)));
    }
    hints
}

/// Of an attribute: with its name, then its value alone.
fn spellings_of(name: &str, value: Option<&str>) -> Vec<String> {
    let Some(value) = value else { return Vec::new() };
    vec![format!("{name}=\"{value}\""), format!("{name}='{value}'"), format!("\"{value}\""), format!("'{value}'")]
}

fn confirmed(around: &Surroundings<'_>, query: String, confidence: Confidence) -> Option<Hint> {
    let terms = Terms::of(&query);
    let holds_it = |file: &&Arc<TextFile>| {
        let content = around.subject.sources.tree.read(&file.path).unwrap_or_default();
        String::from_utf8_lossy(&content).contains(&query)
    };
    let is_likely = |file: &&Arc<TextFile>| file.share_of(&terms) == 100 && !strings::is_about_the_app(&file.path);
    let mut files: Vec<_> = around.near.iter().filter(is_likely).filter(holds_it).collect();
    if files.is_empty() && around.all().is_empty() {
        return Some(Hint { query, glob: ANY_SOURCE.to_owned(), confidence, seen_in: None });
    }
    if files.is_empty() {
        files = around.all().iter().filter(is_likely).take(MAX_FILES).filter(holds_it).collect();
    }
    let extensions: BTreeSet<_> = files.iter().filter_map(|file| Some(file.path.rsplit_once('.')?.1)).collect();
    let glob = match Vec::from_iter(extensions).as_slice() {
        [only] => format!("*.{only}"),
        several => format!("*.{{{}}}", several.join(",")),
    };
    Some(Hint { seen_in: Some(files.first()?.path.clone()), query, glob, confidence })
}

/// The longest stretch of a text that source would spell the same way, then its ends, in case the source wraps it. A
/// stretch has nothing that markup escapes, and no half of a character that was cut.
fn stretches(text: &str) -> Vec<String> {
    const WORDS: usize = 3;
    let pieces = text.split(['\n', '\r', '\u{fffd}', '\u{a0}', '…', '&', '<', '>']).map(str::trim);
    let Some(longest) = pieces.rev().max_by_key(|piece| piece.len()).filter(|piece| !piece.is_empty()) else {
        return Vec::new();
    };
    let words: Vec<_> = longest.split(' ').collect();
    let ends = [words.first_chunk::<WORDS>(), words.last_chunk()].into_iter().flatten().map(|end| end.join(" "));
    [longest.to_owned()].into_iter().chain(ends).collect()
}
