//! Where an element's utility classes are written: in its tag, at a use of its component, or in a table of variants.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use super::surroundings::{Surroundings, is_same_tag};
use crate::core::locate::origins::found::Classes;
use crate::core::source::strings::{self, HOLE, Literal, Role, Terms, TextFile};

/// In percent: how many of a string's classes the element must have. A merge of classes drops some.
const LEAST_SHARE: usize = 50;
/// A string that nothing ties to the element must have this many classes, and the element all of them.
const LEAST_UNTIED: usize = 3;
const MAX_UNTIED_FILES: usize = 60;

/// Strongest first. A number counts tags outward, files outward, or imports.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tie {
    Tag(usize),
    NearFile(usize),
    Imported(usize),
    None,
}

struct Candidate<'f> {
    file: &'f TextFile,
    literal: &'f Literal,
    tie: Tie,
    share: usize,
    /// How many of its classes the element has.
    held: usize,
}

pub fn resolve(around: &Surroundings<'_>, utilities: &[String]) -> Vec<Classes> {
    let on_element: HashSet<_> = around.subject.captured.all_classes().into_iter().collect();
    let read = |file, tie| candidates_in(around, file, tie, &on_element);
    let mut candidates: Vec<_> =
        around.near.iter().enumerate().flat_map(|(at, file)| read(file, Tie::NearFile(at))).collect();
    let unplaced = |candidates: &[Candidate<'_>]| {
        Vec::from_iter(utilities.iter().filter(|name| !candidates.iter().any(|it| writes(it.literal, name))).cloned())
    };
    if !unplaced(&candidates).is_empty() {
        candidates.extend(around.imported().iter().flat_map(|(file, depth)| read(file, Tie::Imported(*depth))));
    }
    let rest = unplaced(&candidates);
    if rest.len() >= LEAST_UNTIED {
        candidates.extend(files_with(around, &rest).into_iter().flat_map(|file| read(file, Tie::None)));
    }

    let mut found = Vec::<Classes>::new();
    for name in utilities {
        let best = best_for(name, &candidates);
        let Some(first) = best.first() else { continue };
        let at = around.anchor(first.file, first.literal, |line| classes_of(line).any(|class| class == name));
        let unsure = best
            .iter()
            .any(|other| other.file.path != first.file.path || other.literal.start.line != first.literal.start.line);
        match found.iter_mut().find(|known| known.at == at && known.unsure == unsure) {
            Some(known) => known.names.push(name.clone()),
            None => found.push(Classes { at, names: vec![name.clone()], unsure }),
        }
    }
    found.sort_by_key(|classes| classes.unsure);
    found
}

fn files_with<'a>(around: &'a Surroundings<'_>, classes: &[String]) -> Vec<&'a Arc<TextFile>> {
    let terms = Terms::of(&classes.join(" "));
    let likely = around
        .all()
        .iter()
        .filter(|file| file.share_of(&terms) >= LEAST_SHARE && !strings::is_about_the_app(&file.path));
    let is_new = |file: &&Arc<TextFile>| {
        around.import_depth(file).is_none() && around.near.iter().all(|near| near.path != file.path)
    };
    let mut files: Vec<_> = likely.filter(is_new).collect();
    files.sort_by_key(|file| Reverse(file.share_of(&terms)));
    files.truncate(MAX_UNTIED_FILES);
    files
}

fn candidates_in<'f>(
    around: &Surroundings<'_>,
    file: &'f Arc<TextFile>,
    tie: Tie,
    on_element: &HashSet<&str>,
) -> Vec<Candidate<'f>> {
    let candidate = |literal: &'f Literal| {
        let held = classes_of(&literal.text).filter(|class| on_element.contains(class)).count();
        let share = (held > 0 && literal.role != Role::Text).then(|| 100 * held / classes_of(&literal.text).count())?;
        let written_in = (literal.role != Role::Value).then(|| around.tag_around(file, literal)).flatten();
        let outward = written_in.as_ref().and_then(|tag| around.tags.iter().position(|known| is_same_tag(known, tag)));
        // What stands in another tag is that one's, unless the element's own tag is not known.
        let is_anothers = written_in.is_some() && outward.is_none() && literal.role != Role::Key;
        let tie = match outward {
            Some(outward) => Tie::Tag(outward),
            None if is_anothers && around.subject.place.is_some() => return None,
            None if is_anothers => Tie::None,
            None => tie,
        };
        let is_likely = match tie {
            Tie::Tag(_) => true,
            Tie::None => share == 100 && held >= LEAST_UNTIED,
            _ => share >= LEAST_SHARE,
        };
        is_likely.then_some(Candidate { file, literal, tie, share, held })
    };
    around.strings(file).literals.iter().filter_map(candidate).collect()
}

/// Of two variants that both have the class, the one in use has more of its others on the element.
fn best_for<'c, 'f>(name: &str, candidates: &'c [Candidate<'f>]) -> Vec<&'c Candidate<'f>> {
    let claim = |it: &Candidate<'_>| (it.tie, Reverse(it.share), Reverse(it.held));
    let writing = || candidates.iter().filter(|it| writes(it.literal, name));
    let best = writing().map(claim).min();
    writing().filter(|it| Some(claim(it)) == best).collect()
}

fn writes(literal: &Literal, name: &str) -> bool {
    classes_of(&literal.text).any(|class| class == name)
}

fn classes_of(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|character: char| character.is_whitespace() || matches!(character, HOLE | '"' | '`'));
    words.map(|word| word.trim_matches(['\'', ','])).filter(|word| !word.is_empty())
}
