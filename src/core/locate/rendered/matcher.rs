//! Judges the ways through a page: which tag drew an element, and whether that is certain.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use parking_lot::Mutex;

use super::cost::{CLEAR_LEAD, Cost};
use super::lattice::Choice;
use super::library::{Library, Spot};
use super::page::Page;
use super::scripts;
use super::walk::Walk;
use crate::core::annotation::Captured;
use crate::core::base::Position;
use crate::core::base::ProjectPath;
use crate::core::locate::place::Place;
use crate::core::source::rendered::Node;
use crate::core::source::{Element, Manifest, Role, SourceFile, Templates, Tree};

const MAX_RIVALS: usize = 4;
/// A tag whose way costs this much more than the best is not worth naming.
const MAX_LAG: Cost = 12;
/// A tag that is further from the element than this was changed by a script, or is another.
const MAX_OWN_COST: Cost = 1;
/// A file is taken for another's look-alike unless it gains this many times what speaks against it.
const GAINS_A_FAULT: Cost = 3;

pub struct Matcher {
    templates: Templates,
    /// One comment asks several times, and so does each of its elements.
    latest: Mutex<Option<(u64, Arc<Reading>)>>,
}

/// The tags that may have drawn one element.
pub struct Drawn {
    pub tag: String,
    /// Best first.
    pub places: Vec<Place>,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Verdict {
    /// No template has it, or its page.
    Elsewhere,
    /// Its page is the templates', and it may come from none of them.
    Unclear,
    /// The first place is the likeliest.
    Likely,
    Certain,
}

/// For each token of a page.
struct Reading {
    choices: Vec<Vec<(Option<Found>, Cost)>>,
}

#[derive(Clone)]
struct Found {
    file: ProjectPath,
    hash: u64,
    start: Position,
    is_optional: bool,
    /// Whether it and its file agree with the page.
    is_credible: bool,
}

impl Matcher {
    pub fn new(tree: &Arc<Tree>) -> Self {
        Self { templates: Templates::new(tree), latest: Mutex::new(None) }
    }

    pub fn role_of(&self, path: &ProjectPath) -> Option<Role> {
        self.templates.summaries.file(path).map(|file| file.role)
    }

    /// The whole pages of plain HTML.
    pub fn pages(&self, manifest: &Manifest) -> Vec<Arc<SourceFile>> {
        let files = self.templates.summaries.recent_files();
        files.iter().filter(|file| file.role == Role::Page).filter_map(|file| manifest.file(&file.path)).collect()
    }

    /// For the element, its parent, and so on. It is empty when the project has no templates, or the page told too little.
    pub fn lineage(&self, manifest: &Manifest, captured: Captured<'_>) -> Vec<Drawn> {
        let Some((page, reading)) = self.read(captured) else { return Vec::new() };
        let scripts = self.templates.makers.recent_files();
        let first = |token: usize| reading.choices[token].first().and_then(|(found, _)| found.as_ref());
        let (mut all, mut parent, mut is_scripted) = (Vec::new(), None, false);
        for &token in page.lineage.iter().rev() {
            let Some(shown) = page.shown(token) else { continue };
            let outer_file = parent.and_then(first).map(|outer| &outer.file);
            let may_repeat =
                first(token).is_some_and(|it| it.is_optional || outer_file.is_some_and(|outer| *outer != it.file));
            let around = parent.and_then(|parent| page.shown(parent));
            is_scripted |= may_repeat && scripts.iter().any(|script| scripts::may_make(script, shown, around));

            let choices = &reading.choices[token];
            let places: Vec<_> =
                choices.iter().filter_map(|(found, _)| place(manifest, found.as_ref()?)).take(MAX_RIVALS).collect();
            let lead = choices.get(1).map_or(Cost::MAX, |(_, next)| next - choices[0].1);
            let verdict = match first(token).filter(|found| place(manifest, found).is_some()) {
                Some(found) if found.is_credible && lead >= CLEAR_LEAD && !is_scripted => Verdict::Certain,
                Some(_) => Verdict::Likely,
                None if all.iter().any(|outer: &Drawn| outer.verdict == Verdict::Certain) => Verdict::Unclear,
                None => Verdict::Elsewhere,
            };
            all.push(Drawn { tag: shown.tag.clone(), places, verdict });
            parent = Some(token);
        }
        all.reverse();
        all
    }

    fn read(&self, captured: Captured<'_>) -> Option<(Page, Arc<Reading>)> {
        let outline = captured.outline()?;
        let files = self.templates.summaries.recent_files();
        files.iter().find(|file| file.role == Role::Template)?;
        let mut key = DefaultHasher::new();
        outline.parts.hash(&mut key);
        files.iter().for_each(|file| (file.path.as_str(), file.hash).hash(&mut key));
        let (key, page) = (key.finish(), Page::of(outline)?);
        if let Some((_, reading)) = self.latest.lock().clone().filter(|(known, _)| *known == key) {
            return Some((page, reading));
        }
        let reading = Arc::new(Reading::of(&page, &mut Library::new(&self.templates, &files, &page)));
        *self.latest.lock() = Some((key, Arc::clone(&reading)));
        Some((page, reading))
    }
}

impl Reading {
    fn of(page: &Page, library: &mut Library<'_>) -> Self {
        let lattice = Walk::through(page, library).unwrap_or_default();
        let accounts = lattice.accounts();
        let near_best = |choices: Vec<Choice>| {
            let best = choices.first().map_or(0, |choice| choice.cost);
            let near = choices.iter().take_while(|choice| choice.cost <= best + MAX_LAG).take(MAX_RIVALS + 1);
            near.map(|it| (it.tag.and_then(|tag| found(library, &accounts, tag, it.own_cost)), it.cost)).collect()
        };
        Self { choices: lattice.choices(page).into_iter().map(near_best).collect() }
    }
}

fn found(
    library: &mut Library<'_>,
    accounts: &HashMap<usize, (Cost, Cost)>,
    spot: Spot,
    own_cost: Cost,
) -> Option<Found> {
    let shape = library.shape(spot.file)?;
    let Node::Open(tag) = &shape.nodes[spot.node] else { return None };
    let (gains, faults) = accounts.get(&spot.file).copied().unwrap_or_default();
    let is_credible = own_cost <= MAX_OWN_COST && gains >= faults * GAINS_A_FAULT;
    Some(Found {
        file: shape.path.clone(),
        hash: shape.hash,
        start: tag.start,
        is_optional: tag.is_optional,
        is_credible,
    })
}

fn place(manifest: &Manifest, found: &Found) -> Option<Place> {
    let file = manifest.file(&found.file).filter(|file| file.hash == found.hash)?;
    let index = file.elements.binary_search_by_key(&found.start, |element: &Element| element.start).ok()?;
    Some(Place { file, index })
}
