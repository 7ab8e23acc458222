//! What a tag of a template spells out, held against what the page saw it pass.

use std::collections::BTreeSet;

use super::place::Place;
use crate::core::annotation::CapturedSite;
use crate::core::source::{self, Clue, Mark};

/// A page tells no more of an element's classes than this.
const MAX_CLASSES: usize = 6;
/// Vue merges or consumes these, so they need not arrive as they were written.
const TRANSFORMED: [&str; 5] = ["class", "style", "key", "ref", "is"];

pub struct Spelling {
    pub place: Place,
    /// Names without dashes and in lower case, each with its value if that is a literal.
    passed: Vec<(String, Option<String>)>,
    /// Whether it may pass names that it does not spell, as `v-bind="all"` does.
    is_open: bool,
}

impl Spelling {
    /// `text` is that of the place's file.
    pub fn of(place: Place, text: &[u8]) -> Self {
        let opening = place.element().opening_tag(text);
        let mut spelling = Self { place, passed: Vec::new(), is_open: false };
        for (name, value) in source::attributes_of(&opening) {
            spelling.note(&name, value);
        }
        spelling
    }

    /// Whether nothing that it spells out is at odds with the page.
    pub fn fits(&self, site: &CapturedSite) -> bool {
        let agrees = |(name, written): &(String, Option<String>)| {
            let seen = site.given.iter().flatten().find(|(given, _)| plain(given) == *name);
            match (name.as_str(), written, seen) {
                ("class", Some(written), _) => has_classes(site, written, seen.and_then(|(_, value)| value.as_deref())),
                _ if TRANSFORMED.contains(&name.as_str()) || site.given.is_none() => true,
                // A bundler rewrites the addresses of images.
                ("src" | "srcset" | "poster", _, Some(_)) => true,
                (_, Some(written), Some((_, Some(seen)))) => written == seen || written.contains('&'),
                (_, _, seen) => seen.is_some(),
            }
        };
        self.passed.iter().all(agrees)
    }

    /// Whether it accounts for all that the page saw. A parent or a library may have added more.
    pub fn explains(&self, site: &CapturedSite) -> bool {
        let mut seen: Vec<_> = site.given.iter().flatten().map(|(name, _)| plain(name)).collect();
        // A branch of `v-if` gets a key that nobody wrote.
        seen.retain(|name| !name.starts_with("on") && name != "key");
        if site.classes.as_ref().is_some_and(|classes| !classes.is_empty()) {
            seen.push("class".to_owned());
        }
        self.is_open || seen.iter().all(|name| self.passed.iter().any(|(passed, _)| passed == name))
    }

    pub fn has_words(&self) -> bool {
        !self.words().is_empty()
    }

    pub fn has_text_of(&self, site: &CapturedSite) -> bool {
        let shown: BTreeSet<_> = Mark::words(site.text.as_deref().unwrap_or_default()).collect();
        self.has_words() && self.words() == shown
    }

    fn words(&self) -> BTreeSet<Mark> {
        let marks = self.place.element().marks.iter();
        marks.filter(|mark| mark.is(Clue::Word)).copied().collect()
    }

    fn note(&mut self, attribute: &str, value: String) {
        let bound = attribute.strip_prefix(':').or_else(|| attribute.strip_prefix("v-bind:"));
        match bound {
            Some(name) if !name.contains(['[', '.']) => self.passed.push((plain(name), None)),
            Some(_) => self.is_open = true,
            None if ["v-bind", "v-model", "v-html", "v-text"].iter().any(|name| attribute.starts_with(name)) => {
                self.is_open = true;
            }
            None if attribute.starts_with(['@', '#', '.']) || attribute.starts_with("v-") => {}
            None => self.passed.push((plain(attribute), Some(value))),
        }
    }
}

fn has_classes(site: &CapturedSite, written: &str, given: Option<&str>) -> bool {
    let mut written = written.split_whitespace().peekable();
    match (&site.classes, given) {
        (Some(seen), _) if seen.len() < MAX_CLASSES => written.all(|class| seen.iter().any(|name| name == class)),
        (Some(seen), _) => written.peek().is_none() || written.any(|class| seen.iter().any(|name| name == class)),
        (None, Some(given)) => written.all(|class| given.split_whitespace().any(|name| name == class)),
        (None, None) => site.given.as_ref().is_none_or(|given| given.contains_key("class")),
    }
}

fn plain(name: &str) -> String {
    name.replace('-', "").to_lowercase()
}
