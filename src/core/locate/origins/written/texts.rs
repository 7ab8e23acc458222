//! Where an element's words are written.
//!
//! Any text can stand in a file by chance. So a place is certain only when something ties it to the element, or when the
//! words are too particular for chance, and no other place has as good a claim.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::sync::Arc;

use super::keys::{Mention, Mentions};
use super::surroundings::{Surroundings, is_inside, is_same_tag};
use crate::core::annotation::CapturedWords;
use crate::core::locate::origins::found::Wording;
use crate::core::locate::place::Place;
use crate::core::source::strings::{self, Fit, Language, Literal, Role, Shown, Terms, TextFile};
use crate::core::source::styles::is_in_build;
use crate::core::source::{ElementId, Kind};

/// How many files are parsed for one text, and how many rivals are listed.
const MAX_FILES: usize = 120;
const MAX_RIVALS: usize = 3;
/// In percent: how many of a text's terms make a file worth parsing.
const LEAST_TERMS: usize = 33;
/// In percent: how much of a text a literal must spell out when no tag or key ties the two, to be listed and to be certain.
const LEAST_SHARE: usize = 25;
const SURE_SHARE: usize = 45;

/// What ties a literal to the element, strongest first. A number counts tags outward, or imports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Tie {
    /// The tag names its key, which is not the text itself.
    KeyInTag,
    WrittenInTag(usize),
    /// As in `t('Save')`, where the translation is what shows.
    LikelyKeyInTag,
    CodeInTag(usize),
    KeyNearby(Reverse<Mention>),
    NearFile,
    Imported(usize),
    None,
}

impl Tie {
    /// Whether a tag or a key makes it.
    fn is_firm(self) -> bool {
        self < Self::NearFile
    }
}

struct Candidate<'f> {
    file: &'f TextFile,
    literal: &'f Literal,
    fit: Fit,
    tie: Tie,
    /// It is written for a component that is not known to draw the element.
    is_foreign: bool,
}

/// With each place, the stretch of its text that the source spells out.
pub fn resolve(around: &Surroundings<'_>) -> Vec<(Wording, String)> {
    let keys_nearby = OnceCell::new();
    let mut found = Vec::<(Wording, String)>::new();
    for words in around.subject.captured.words() {
        for (wording, stretch) in Search::new(around, &words, &keys_nearby).places() {
            if !found.iter().any(|(known, _)| known.at == wording.at && known.text == wording.text) {
                found.push((wording, stretch));
            }
        }
    }
    found
}

/// The likeliest place of one text.
pub fn resolve_one(around: &Surroundings<'_>, words: &CapturedWords) -> Option<Wording> {
    let keys_nearby = OnceCell::new();
    Search::new(around, words, &keys_nearby).places().into_iter().next().map(|(wording, _)| wording)
}

struct Search<'a> {
    around: &'a Surroundings<'a>,
    words: &'a CapturedWords,
    shown: Shown,
    /// The tag of the very element that shows the words, if that is known.
    holder: Option<Place>,
    tags: Vec<Place>,
    near: Vec<Arc<TextFile>>,
    keys_in_tags: Mentions,
    keys_nearby: &'a OnceCell<Mentions>,
}

impl<'a> Search<'a> {
    fn new(around: &'a Surroundings<'a>, words: &'a CapturedWords, keys_nearby: &'a OnceCell<Mentions>) -> Self {
        let sources = around.subject.sources;
        let stamped = || {
            let id = ElementId::parse(words.data_ds.as_ref()?)?;
            Place::only_in(&sources.at(words.stamped_file()?)?, |element| element.id == id)
        };
        // Beside a template's tag, a stamp is that of the built page.
        let is_rendered = around.subject.place.as_ref().is_some_and(|own| !sources.is_built(&own.file.path));
        let written = || stamped().filter(|holder| !is_rendered || !sources.is_built(&holder.file.path));
        let holder = if words.inner { written() } else { around.subject.place.clone() };
        let tags: Vec<_> = holder.iter().filter(|_| words.inner).chain(&around.tags).cloned().collect();
        let holders_file = holder.as_ref().and_then(|holder| sources.texts.file(&holder.file.path));
        let is_new = |file: &Arc<TextFile>| around.near.iter().all(|known| known.path != file.path);
        let near: Vec<_> = holders_file.filter(is_new).into_iter().chain(around.near.iter().cloned()).collect();

        let mut keys_in_tags = Mentions::default();
        for file in &near {
            let is_in_a_tag = |literal: &&Literal| tags.iter().any(|tag| is_inside(tag, file, literal));
            around.strings(file).literals.iter().filter(is_in_a_tag).for_each(|literal| keys_in_tags.add(literal));
        }
        Self { around, words, shown: Shown::new(&words.text), holder, tags, near, keys_in_tags, keys_nearby }
    }

    fn places(&self) -> Vec<(Wording, String)> {
        self.before_the_build().unwrap_or_else(|| self.run())
    }

    /// A built page has every word in its own tag, which says nothing of where its author wrote it.
    fn before_the_build(&self) -> Option<Vec<(Wording, String)>> {
        self.around.tags.first().filter(|tag| self.is_built(&tag.file.path))?;
        let untied = Self {
            shown: Shown::new(&self.words.text),
            holder: None,
            tags: Vec::new(),
            near: Vec::new(),
            keys_in_tags: Mentions::default(),
            ..*self
        };
        Some(untied.run()).filter(|found| !found.is_empty())
    }

    fn is_built(&self, path: &str) -> bool {
        is_in_build(path) || self.around.subject.sources.is_built(path)
    }

    fn run(&self) -> Vec<(Wording, String)> {
        let mut candidates: Vec<_> = self.near.iter().flat_map(|file| self.candidates_in(file)).collect();
        // Words between the element's own tags need no search of the project.
        let is_settled = candidates.iter().any(|it| it.tie == Tie::WrittenInTag(0) && it.fit.share == 100);
        let (others, is_complete) = if is_settled { (Vec::new(), true) } else { self.other_files() };
        candidates.extend(others.into_iter().flat_map(|file| self.candidates_in(file)));

        let is_alone = candidates.len() == 1;
        let best = self.best_of(candidates);
        let is_certain = |only: &Candidate<'_>| match only.tie {
            _ if only.is_foreign && !(is_alone && self.shown.is_distinctive()) => false,
            tie if !tie.is_firm() && only.fit.share < SURE_SHARE => false,
            Tie::None => is_complete && self.shown.is_distinctive(),
            Tie::Imported(2..) => is_complete && is_alone || self.shown.is_distinctive(),
            _ => true,
        };
        let unsure = !matches!(best.as_slice(), [only] if is_certain(only));
        best.into_iter().take(MAX_RIVALS).map(|candidate| self.wording(candidate, unsure)).collect()
    }

    /// Those worth parsing, and whether that is all of them.
    fn other_files(&self) -> (Vec<&'a TextFile>, bool) {
        let terms = Terms::of(&self.words.text);
        let is_far = |file: &&Arc<TextFile>| !terms.is_empty() && self.near.iter().all(|near| near.path != file.path);
        let shares = self.around.all().iter().map(|file| (file, file.share_of(&terms)));
        let likely = shares.filter(|(file, share)| *share >= if file.language.is_some() { 1 } else { LEAST_TERMS });
        let is_authored = |path: &str| !strings::is_about_the_app(path) && !self.is_built(path);
        let mut files: Vec<_> = likely.filter(|(file, _)| is_far(file) && is_authored(&file.path)).collect();
        files.sort_by_key(|(file, share)| {
            (self.around.import_depth(file).is_none(), Reverse(*share), file.language.is_none())
        });
        let is_complete = files.get(MAX_FILES).is_none_or(|(_, share)| *share < 100);
        (files.into_iter().take(MAX_FILES).map(|(file, _)| &**file).collect(), is_complete)
    }

    fn candidates_in<'f>(&self, file: &'f TextFile) -> Vec<Candidate<'f>> {
        // An export of annotations holds the page's words too.
        let is_captured = |literal: &Literal| literal.key.as_ref().is_some_and(|key| key.starts_with("annotations."));
        let shown = self.around.strings(file).literals.iter().filter(|it| it.role != Role::Key && !is_captured(it));
        shown.filter_map(|literal| self.candidate(file, literal, self.shown.fit(literal)?)).collect()
    }

    fn candidate<'f>(&self, file: &'f TextFile, literal: &'f Literal, fit: Fit) -> Option<Candidate<'f>> {
        let is_markup = matches!(literal.role, Role::Text | Role::Attribute | Role::Bound);
        let written_in = is_markup.then(|| self.around.tag_around(file, literal)).flatten();
        if written_in.as_ref().is_some_and(|tag| self.rules_out(tag, literal)) {
            return None;
        }
        let tie = self.tie_of(file, literal);
        let is_ours = |tag: &Place| self.tags.iter().any(|known| is_same_tag(known, tag));
        let is_in_tags = matches!(tie, Tie::WrittenInTag(_) | Tie::CodeInTag(_));
        let may_be_any = self.tags.is_empty() || self.words.inner && is_in_tags;
        let is_foreign = !may_be_any && written_in.is_some_and(|tag| !is_ours(&tag));
        (tie.is_firm() || fit.share >= LEAST_SHARE).then_some(Candidate { file, literal, fit, tie, is_foreign })
    }

    /// What is written in a DOM element's tag shows in that element alone, as the text or the attribute that it is.
    fn rules_out(&self, tag: &Place, literal: &Literal) -> bool {
        let is_anothers = self.holder.as_ref().is_some_and(|holder| !is_same_tag(holder, tag));
        let is_other_kind = self.words.is_attribute() == (literal.role == Role::Text);
        // A custom element is a component too, and may show an attribute anywhere inside itself.
        let is_input = tag.element().tag.contains('-') && literal.role != Role::Text;
        tag.element().kind == Kind::Dom && !is_input && (is_anothers || is_other_kind)
    }

    fn tie_of(&self, file: &TextFile, literal: &Literal) -> Tie {
        if let Some(outward) = self.tags.iter().position(|tag| is_inside(tag, file, literal)) {
            let is_written_out = matches!(literal.role, Role::Text | Role::Attribute);
            return if is_written_out { Tie::WrittenInTag(outward) } else { Tie::CodeInTag(outward) };
        }
        if let Some(key) = &literal.key {
            let is_translation = language_of(file, literal).is_some();
            match self.keys_in_tags.of(key) {
                Some(Mention::Whole) if *key != literal.text && (is_translation || key.contains('.')) => {
                    return Tie::KeyInTag;
                }
                Some(_) if is_translation => return Tie::LikelyKeyInTag,
                _ => {}
            }
            if let Some(mention) = is_translation.then(|| self.keys_nearby().of(key)).flatten() {
                return Tie::KeyNearby(Reverse(mention));
            }
        }
        if self.near.iter().any(|near| near.path == file.path) {
            return Tie::NearFile;
        }
        self.around.import_depth(file).map_or(Tie::None, Tie::Imported)
    }

    /// A menu's keys are often listed in a constant, in the component's file or in one that it imports.
    fn keys_nearby(&self) -> &Mentions {
        self.keys_nearby.get_or_init(|| {
            let direct = self.around.imported().iter().filter(|(file, depth)| *depth == 1 && file.language.is_none());
            let files = self.around.near.iter().chain(direct.map(|(file, _)| file));
            let mut mentions = Mentions::default();
            files.flat_map(|file| &self.around.strings(file).literals).for_each(|literal| mentions.add(literal));
            mentions
        })
    }

    /// Those with the best claim, one for each line.
    fn best_of<'f>(&self, mut candidates: Vec<Candidate<'f>>) -> Vec<Candidate<'f>> {
        // A page may name its language wrongly, so that only decides between languages that have these words.
        let page = self.around.subject.captured.language().and_then(Language::parse);
        let likeness = |it: &Candidate<'_>| Some(language_of(it.file, it.literal)?.likeness(page.as_ref()?));
        let closest = candidates.iter().filter_map(likeness).max();
        candidates.retain(|it| likeness(it).is_none_or(|own| Some(own) == closest));

        let claim = |it: &Candidate<'_>| (it.is_foreign, it.tie, Reverse(it.fit.share));
        let best = candidates.iter().map(claim).min();
        candidates.retain(|it| Some(claim(it)) == best);
        candidates.dedup_by_key(|it| (it.file.path.clone(), it.literal.start.line));
        candidates
    }

    fn wording(&self, Candidate { file, literal, fit, .. }: Candidate<'_>, unsure: bool) -> (Wording, String) {
        let opening: Vec<_> = fit.stretch.split(' ').take(2).collect();
        let at = self.around.anchor(file, literal, |line| opening.iter().all(|word| line.contains(word)));
        let is_script = self.around.subject.sources.manifest.file(&file.path).is_some() || file.path.ends_with("ts");
        let key = literal.key.clone().filter(|_| !is_script || language_of(file, literal).is_some());
        (Wording { at, text: self.words.text.clone(), key, unsure }, fit.stretch)
    }
}

fn language_of(file: &TextFile, literal: &Literal) -> Option<Language> {
    file.language.clone().or_else(|| Language::of_key(literal.key.as_ref()?))
}
