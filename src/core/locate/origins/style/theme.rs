//! The values of Tailwind's theme that reach the page without a custom property to name them.

use std::sync::Arc;

use super::value::{Verdict, compare};
use super::wanted::Winner;
use crate::core::source::styles::{Catalog, FileKind, StyleFile, Text, from_camel_case, longhands, split_variants};

/// Each section that serves several properties, or has another name, with words that those properties have.
const SECTIONS: [(&str, &str); 9] = [
    ("colors", "color fill stroke gradient"),
    ("color", "color fill stroke"),
    ("textColor", "color"),
    ("spacing", "padding margin gap width height top right bottom left inset"),
    ("radius", "radius"),
    ("text", "font-size"),
    ("font", "font-family"),
    ("shadow", "shadow"),
    ("animation", "animation"),
];

pub struct ThemeEntry {
    pub file: Arc<StyleFile>,
    pub line: u32,
    pub name: String,
    pub value: String,
    section: String,
    /// How a class ends that uses it. Empty for a section's default.
    key: String,
}

pub fn theme_of(catalog: &Catalog) -> Vec<ThemeEntry> {
    let mut entries = Vec::new();
    for file in &catalog.files.all {
        for own in &file.theme {
            let steps: Vec<_> = own.path.iter().map(String::as_str).filter(|step| *step != "DEFAULT").collect();
            entries.push(ThemeEntry {
                file: Arc::clone(file),
                line: own.line,
                name: match file.kind {
                    FileKind::Script => format!("{}.{}", own.section, own.path.join(".")),
                    _ => format!("--{}-{}", own.section, steps.join("-")),
                },
                value: own.value.clone(),
                section: own.section.clone(),
                key: steps.join("-"),
            });
        }
    }
    entries
}

/// The entry that gave a class's declaration its value, and whether that is certain.
pub fn entry_for<'t>(theme: &'t [ThemeEntry], class: &str, winner: &Winner<'_>) -> Option<(&'t ThemeEntry, bool)> {
    let class = split_variants(class).1.trim_matches('!');
    let names = |entry: &ThemeEntry| {
        let ends = |class: &str| class.strip_suffix(&entry.key).is_some_and(|start| start.ends_with('-'));
        // What follows a slash is an opacity, unless it is a fraction.
        if entry.key.is_empty() {
            !class.contains('-')
        } else {
            ends(class) || class.split('/').next().is_some_and(ends)
        }
    };
    let verdict =
        |entry: &ThemeEntry| compare(&Text { text: entry.value.clone(), is_literal: false }, winner.value, true);
    let mut found: Vec<_> = theme.iter().filter(|entry| names(entry) && serves(&entry.section, winner)).collect();
    found.sort_by_key(|entry| (verdict(entry) == Verdict::Agrees, entry.key.len()));
    let best = found.pop()?;
    let is_whole_name = |start: &str| start.trim_start_matches('-').matches('-').count() == 1;
    let is_named = class.split('/').next().and_then(|class| class.strip_suffix(&best.key)).is_some_and(is_whole_name);
    let agrees = verdict(best) == Verdict::Agrees;
    let has_rival = found.last().is_some_and(|other| other.key == best.key && verdict(other) == verdict(best));
    let has_one_theme = theme.iter().all(|entry| entry.file.path == best.file.path);
    (agrees || is_named && best.file.kind == FileKind::Script)
        .then_some((best, !has_rival && (agrees || has_one_theme)))
}

fn serves(section: &str, winner: &Winner<'_>) -> bool {
    match SECTIONS.iter().find(|(name, _)| *name == section) {
        Some((_, words)) => words.split(' ').any(|word| winner.property.contains(word)),
        None => longhands(&from_camel_case(section)).iter().any(|name| winner.longhands.contains(name)),
    }
}
