//! Finds an element by what the page showed of it: test id, id, label, text and classes.

use std::cmp::Reverse;
use std::sync::Arc;

use super::place::Place;
use crate::core::annotation::Captured;
use crate::core::source::{Clue, Element, Kind, Mark, SourceFile};

/// What each kind of clue is worth when source and page agree on all of it.
const WORTH: [(Clue, i32); 5] =
    [(Clue::TestId, 100), (Clue::Id, 90), (Clue::Label, 60), (Clue::Word, 60), (Clue::Class, 30)];
/// How far the best match must be ahead of the next to be clear.
const CLEAR_LEAD: i32 = 25;
const MAX_CLUES: usize = 64;

pub struct Search<'a> {
    tag: &'a str,
    marks: Vec<Mark>,
}

struct Score {
    points: i32,
    /// Whether some kind of clue agrees entirely.
    is_firm: bool,
}

impl<'a> Search<'a> {
    pub fn of(captured: Captured<'a>) -> Self {
        let names = [
            (Clue::TestId, captured.test_id()),
            (Clue::TestId, captured.annotate_id()),
            (Clue::Id, captured.id()),
            (Clue::Label, captured.label()),
        ];
        let named = names.into_iter().filter_map(|(clue, name)| Some(Mark::new(clue, name?)));
        let classes = captured.classes().into_iter().chain(captured.module_classes());
        let classes = classes.map(|class| Mark::new(Clue::Class, class));
        let words = Mark::words(captured.text().unwrap_or_default());
        let mut marks: Vec<_> = named.chain(classes.take(MAX_CLUES)).chain(words.take(MAX_CLUES)).collect();
        marks.sort_unstable();
        marks.dedup();
        Self { tag: captured.tag_name(), marks }
    }

    /// Whether nothing rules the element out. A component can draw any tag.
    pub fn allows(&self, element: &Element) -> bool {
        let is_its_tag = element.tag.eq_ignore_ascii_case(self.tag) || element.tag == "svelte:element";
        let differs = |clue| {
            let (shared, in_source, on_page) = self.compare(element, clue);
            shared == 0 && in_source > 0 && on_page > 0
        };
        (is_its_tag || element.kind == Kind::Usage) && !differs(Clue::TestId) && !differs(Clue::Id)
    }

    /// Whether this very tag could have drawn the element. Vue's `<component>` can draw any.
    pub fn could_be(&self, element: &Element) -> bool {
        self.allows(element) && (element.kind == Kind::Dom || element.tag == "component")
    }

    pub fn misses_text_of(&self, element: &Element) -> bool {
        let (shared, in_source, _) = self.compare(element, Clue::Word);
        shared < in_source
    }

    /// Whether source and page agree on all that they have of this kind of clue.
    pub fn agrees_on(&self, element: &Element, clue: Clue) -> bool {
        let (shared, in_source, on_page) = self.compare(element, clue);
        shared > 0 && shared == in_source.max(on_page)
    }

    pub fn clear_match(&self, files: &[Arc<SourceFile>]) -> Option<Place> {
        let mut ranked = self.ranked(files).into_iter();
        let (best, place) = ranked.next()?;
        let lead = best.points - ranked.next().map_or(0, |(next, _)| next.points);
        (best.is_firm && lead >= CLEAR_LEAD).then_some(place)
    }

    pub fn has_firm_match(&self, files: &[Arc<SourceFile>]) -> bool {
        self.ranked(files).iter().any(|(score, _)| score.is_firm)
    }

    /// Best first.
    pub fn candidates(&self, files: &[Arc<SourceFile>]) -> impl Iterator<Item = Place> + use<> {
        self.ranked(files).into_iter().map(|(_, place)| place)
    }

    fn ranked(&self, files: &[Arc<SourceFile>]) -> Vec<(Score, Place)> {
        let mut ranked = Vec::new();
        for file in files {
            for (index, element) in file.elements.iter().enumerate() {
                if element.marks.iter().any(|mark| self.has(*mark)) && self.allows(element) {
                    ranked.push((self.score(element), Place { file: Arc::clone(file), index }));
                }
            }
        }
        ranked.retain(|(score, _)| score.points > 0);
        ranked.sort_by_key(|(score, _)| Reverse(score.points));
        ranked
    }

    fn score(&self, element: &Element) -> Score {
        let mut score = Score { points: 0, is_firm: false };
        for (clue, worth) in WORTH {
            match self.compare(element, clue) {
                (_, 0, _) => {}
                (0, _, _) => score.points -= worth / 2,
                (shared, in_source, on_page) => {
                    score.points += worth * shared / in_source.max(on_page);
                    score.is_firm |= shared == in_source.max(on_page);
                }
            }
        }
        score
    }

    /// How many clues of one kind both have, the source has, and the page has.
    fn compare(&self, element: &Element, clue: Clue) -> (i32, i32, i32) {
        let in_source = || element.marks.iter().filter(|mark| mark.is(clue));
        let on_page = self.marks.iter().filter(|mark| mark.is(clue)).count();
        (in_source().filter(|mark| self.has(**mark)).count() as i32, in_source().count() as i32, on_page as i32)
    }

    fn has(&self, mark: Mark) -> bool {
        self.marks.binary_search(&mark).is_ok()
    }
}
