//! Whether what stands in an element's place is that element, edited, or another one.

use std::collections::{BTreeMap, BTreeSet};

use super::markup::{Attribute, Clue, Element, Mark};

/// The attributes that say which element it is.
const NAMES: [&str; 6] = ["data-testid", "data-test-id", "data-test", "data-cy", "data-annotate", "id"];
/// Those that say what it does, beside its handlers and bindings.
const PURPOSES: [&str; 9] = ["name", "href", "to", "for", "htmlfor", "src", "action", "formaction", "v-model"];
/// Those that a person reads or hears.
const WORDINGS: [&str; 6] = ["aria-label", "label", "alt", "title", "placeholder", "value"];

/// How much speaks for two versions being one element. The weakest is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kinship {
    /// It is named as another.
    None,
    /// Only its place.
    Place,
    /// Its place, and how it looks or most of what it says.
    Looks,
    /// Its name, its words or what it does.
    Identity,
}

/// One element of a file's text.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub text: &'a [u8],
    pub elements: &'a [Element],
    pub index: usize,
}

/// What became of one aspect of an element.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// It had none.
    Absent,
    Kept,
    Similar,
    Changed,
}

type Values = BTreeMap<String, String>;

#[derive(Default)]
struct Aspects {
    names: Values,
    purposes: Values,
    classes: BTreeSet<String>,
    /// Hashes of all that is between its tags, and of its wording attributes.
    inside: Vec<Part>,
    words: BTreeSet<Mark>,
}

#[derive(PartialEq)]
enum Part {
    Content(u32),
    Tag(u32),
    Wording(Mark),
}

pub fn kinship(before: Written<'_>, after: Written<'_>) -> Kinship {
    let (was, now) = (Aspects::of(before), Aspects::of(after));
    let (purpose, says) = (fate_of(&was.purposes, &now.purposes), was.fate_of_words(&now));
    let keeps_looks = was.classes.is_empty() || !was.classes.is_disjoint(&now.classes);
    match (fate_of(&was.names, &now.names), purpose, says) {
        (Fate::Kept | Fate::Similar, _, _) => Kinship::Identity,
        (Fate::Changed, Fate::Changed, _) => Kinship::None,
        (_, _, Fate::Kept) | (_, Fate::Kept, Fate::Absent) => Kinship::Identity,
        (Fate::Changed, _, _) => Kinship::None,
        (_, Fate::Changed, Fate::Similar) => Kinship::Looks,
        (_, Fate::Changed, _) => Kinship::Place,
        (_, Fate::Kept, _) | (_, _, Fate::Similar) => Kinship::Identity,
        (_, _, Fate::Absent) if was.classes == now.classes => Kinship::Identity,
        (_, _, Fate::Absent) => Kinship::Looks,
        _ if keeps_looks => Kinship::Looks,
        _ => Kinship::Place,
    }
}

impl Aspects {
    fn of(Written { text, elements, index }: Written<'_>) -> Self {
        let element = &elements[index];
        let mut aspects = Self::default();
        for attribute in Attribute::all_of(&element.opening_tag(text)) {
            aspects.note(&attribute, &element.tag);
        }
        aspects.note_content(element);
        for inner in elements[index + 1..].iter().take_while(|other| other.start < element.end) {
            aspects.inside.push(Part::Tag(inner.opening));
            aspects.note_content(inner);
        }
        aspects
    }

    fn note(&mut self, attribute: &Attribute<'_>, tag: &str) {
        let name = attribute.name.trim_start_matches("v-bind").trim_start_matches(':').to_lowercase();
        let is_wired = ["on", "@", "v-on:", "bind:"].iter().any(|start| name.starts_with(start));
        if NAMES.contains(&name.as_str()) {
            self.names.insert(name, attribute.essence());
        } else if is_wired || PURPOSES.contains(&name.as_str()) || name == "type" && tag == "input" {
            self.purposes.insert(name, attribute.essence());
        } else if WORDINGS.contains(&name.as_str()) {
            self.inside.push(Part::Wording(Mark::new(Clue::Label, &attribute.essence())));
            self.words.extend(attribute.words().flat_map(Mark::words));
        } else if name == "class" || name == "classname" {
            self.classes.extend(attribute.words().map(str::to_owned));
        }
    }

    fn note_content(&mut self, element: &Element) {
        let mut words = element.marks.iter().filter(|mark| mark.is(Clue::Word)).peekable();
        if element.content != 0 {
            self.inside.push(Part::Content(element.content));
            // An expression counts as one word.
            let expression = words.peek().is_none().then(|| Mark::new(Clue::Word, &element.content.to_string()));
            self.words.extend(expression);
        }
        self.words.extend(words);
    }

    fn fate_of_words(&self, now: &Self) -> Fate {
        let shared = self.words.intersection(&now.words).count();
        let (fewer, more) = (self.words.len().min(now.words.len()), self.words.len().max(now.words.len()));
        if self.inside == now.inside {
            return if self.inside.is_empty() { Fate::Absent } else { Fate::Kept };
        }
        match shared {
            0 if self.words.is_empty() => Fate::Absent,
            0 => Fate::Changed,
            _ if shared == more => Fate::Kept,
            _ if shared == fewer || 2 * shared > more => Fate::Similar,
            _ => Fate::Changed,
        }
    }
}

fn fate_of(was: &Values, now: &Values) -> Fate {
    let kept = was.iter().filter(|(name, value)| now.get(*name) == Some(value)).count();
    match kept {
        _ if was.is_empty() => Fate::Absent,
        0 => Fate::Changed,
        _ if kept == was.len() => Fate::Kept,
        _ => Fate::Similar,
    }
}
