//! Where an annotation's element is in the source.
//!
//! What the page captured is settled once, against the files as they are then, and kept as a [`Pick`]. Every later
//! read follows the pick through the edits made since.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::anchor::Anchor;
use super::context::{CallSite, SourceContext};
use super::element::{self, Settled, Use};
use super::entries::Catalog;
use super::history::{History, OtherBranch, moment};
use super::origins::found::Found;
use super::origins::{self, Subject};
use super::picks::{Pick, Picks, Scene, Site};
use super::place::Place;
use super::plan::Plan;
use super::sources::Sources;
use super::today::{Followed, Today};
use super::{guesses, namesake};
use crate::core::annotation::{Annotation, AnnotationId, Captured, Source};
use crate::core::base::{ProjectPath, now_ms, only, text};
use crate::core::project::{Checkout, Project};
use crate::core::source;
use crate::core::source::edit::Refusal;

const MAX_NAME: usize = 64;
const MAX_BRANCH: usize = 255;
/// As many as the overlay lets a person add.
const MAX_FURTHER: usize = 19;

pub struct Locator {
    sources: Sources,
    picks: Picks,
    followed: Followed,
}

impl Locator {
    pub fn new(project: &Project) -> Self {
        Self { sources: Sources::new(project), picks: Picks::new(project), followed: Followed::default() }
    }

    pub fn catalog(&self) -> Catalog<'_> {
        Catalog::of(&self.sources)
    }

    /// Adds to what a page is sending what only this machine knows. `app` is the folder of the app that showed it.
    pub fn complete(&self, annotation: &mut Annotation, app: Option<&str>) {
        if let Some(app) = app {
            annotation.fingerprint.note_app(app);
        }
        if let Some(branch) = self.branch_at(annotation.timestamp) {
            annotation.fingerprint.note_branch(branch);
        }
        if namesake::is_foreign(&self.sources, annotation.captured(), annotation.timestamp) {
            annotation.fingerprint.note_foreign();
        }
    }

    /// Keeps the source of a new annotation as it is now. A search can take long, so that is left to the first read.
    pub fn note_created(&self, annotation: &Annotation) {
        let (captured, picked_at) = (annotation.captured(), annotation.timestamp);
        let pick_at_once = |captured| match namesake::is_foreign(&self.sources, captured, picked_at) {
            true => Some(Pick::FOREIGN),
            false => element::settle_at_once(&self.sources, captured, picked_at).map(|it| self.kept(it)),
        };
        if let Some(pick) = pick_at_once(captured) {
            self.picks.save(annotation, &pick);
        }
        let branch = captured.branch().is_none().then(|| self.branch_at(picked_at)).flatten();
        let scene = Scene { branch, further: captured.others().take(MAX_FURTHER).map(pick_at_once).collect() };
        if scene.branch.is_some() || !scene.further.is_empty() {
            self.picks.save_scene(annotation, &scene);
        }
    }

    pub fn note_deleted(&self, id: &AnnotationId) {
        self.picks.remove(id);
    }

    pub fn close(&self) {
        self.picks.remove_unused_copies();
    }

    /// Every item of a list asks this. While its file is unchanged, it costs a few small reads and one `stat`.
    pub fn source(&self, annotation: &Annotation) -> Option<Source> {
        let (captured, today) = (annotation.captured(), self.today(annotation));
        let anchor = self.pick(annotation, &today).and_then(|pick| pick.element);
        let Some(place) = anchor.as_ref().and_then(|anchor| today.element(anchor)) else {
            return self.stale(captured, anchor.as_ref());
        };
        let source = place.source();
        let component = source.component.or_else(|| captured.source()?.component);
        let component = component.or_else(|| Some(text::clip(&captured.view()?.component, MAX_NAME).to_owned()));
        Some(Source { component, stale: self.sources.is_built(&source.file), ..source })
    }

    /// The path of the source file that a caller means, who may give it absolute or with backslashes.
    pub fn file_named(&self, given: &str) -> Option<String> {
        Some(self.sources.respell(given)).filter(|path| self.sources.at(path).is_some())
    }

    /// Whether the path of the file in which it is shown holds this text.
    pub fn is_found_in(&self, annotation: &Annotation, part: &str) -> bool {
        let file = self.source(annotation).map(|source| source.file);
        let named = || Some(self.sole_file(annotation.captured())?.to_string());
        file.or_else(named).is_some_and(|file| text::folded(&file).contains(part))
    }

    pub fn other_branch(&self, annotation: &Annotation) -> Option<OtherBranch> {
        let recorded = annotation.captured().branch().map(|name| text::abridged(name, MAX_BRANCH));
        let picked = recorded.or_else(|| self.picks.load_scene(annotation).branch)?;
        OtherBranch::between(picked, Checkout::of(self.sources.project.root())?)
    }

    pub fn context(&self, annotation: &Annotation) -> SourceContext {
        let (captured, today) = (annotation.captured(), self.today(annotation));
        let pick = self.pick(annotation, &today);
        let anchor = pick.as_ref().and_then(|pick| pick.element.as_ref());
        let mut context = match anchor.and_then(|anchor| today.element(anchor)) {
            Some(place) if self.sources.is_built(&place.file.path) => {
                SourceContext { built: true, ..guesses::anywhere(&self.sources, captured) }
            }
            Some(place) => SourceContext { excerpt: self.excerpt(&place), ..SourceContext::default() },
            None if pick.as_ref().is_some_and(|pick| pick.is_foreign) => guesses::anywhere(&self.sources, captured),
            None => guesses::near(&self.sources, captured),
        };
        if let Some(pick) = pick {
            context.found_by = pick.element.map(|_| pick.found_by);
            context.call_sites = pick.call_sites.into_iter().map(|site| call_site(site, &today)).collect();
        }
        SourceContext { branch: today.history.other_branch, ..context }
    }

    /// For its element, and then for each further one. They are looked for once, and followed from then on.
    pub fn origins(&self, annotation: &Annotation) -> Vec<Found> {
        let (captured, today) = (annotation.captured(), self.today(annotation));
        let pick = self.pick(annotation, &today);
        // A file that was missing or broken at the first look may be back.
        let knows_enough = |kept: &Vec<Found>| {
            let has_appeared = || pick.as_ref().and_then(|pick| today.element(pick.element.as_ref()?)).is_some();
            kept.first().is_some_and(|own| own.element.is_some() || !has_appeared())
        };
        let kept = self.picks.load_origins(annotation).filter(knows_enough);
        let all = kept.unwrap_or_else(|| self.gather_origins(annotation, pick, &today));
        let elements = [captured].into_iter().chain(captured.others());
        all.into_iter().zip(elements).map(|(found, captured)| self.brought_up(found, captured, &today)).collect()
    }

    /// One for each further element.
    pub fn further_sources(&self, annotation: &Annotation) -> Vec<Option<Source>> {
        let others: Vec<_> = annotation.captured().others().take(MAX_FURTHER).collect();
        let found = if others.is_empty() { Vec::new() } else { self.origins(annotation) };
        others.into_iter().zip(1..).map(|(other, index)| Found::source(found.get(index), other)).collect()
    }

    /// For an element that a page shows now. Nothing is kept.
    pub fn origins_now(&self, captured: Captured<'_>, comment: &str) -> Found {
        if namesake::is_foreign(&self.sources, captured, now_ms()) {
            return Found::default();
        }
        let today = Today::new(&self.sources, &self.picks, &self.followed, History::default());
        self.brought_up(self.origins_of(captured, comment, now_ms()), captured, &today)
    }

    /// The edits that would put the values that were tried on an element into the files as they are now.
    pub fn plan(&self, captured: Captured<'_>, picked_at: u64) -> Result<Plan, Refusal> {
        if captured.is_foreign() || namesake::is_foreign(&self.sources, captured, picked_at) {
            return Err(Refusal::Foreign);
        }
        // A matched tag is not one that a parser has confirmed.
        let settled = element::settle_without_templates(&self.sources, captured, picked_at);
        self.with_subject(captured, "", settled, |subject| {
            Plan::of(&self.sources, captured.tried(), origins::of_tried_values(subject), subject.place.as_ref())
        })
    }

    /// The files whose change can change what is said of an annotation's source. It looks for nothing new.
    pub fn files_quoted_for(&self, annotation: &Annotation) -> Vec<PathBuf> {
        let (root, captured) = (self.sources.project.root(), annotation.captured());
        let pick = self.picks.load(annotation);
        let origins: Vec<Found> = self.picks.load_origins(annotation).unwrap_or_default();
        let anchors = pick.iter().flat_map(Pick::anchors).chain(origins.iter().flat_map(Found::anchors));
        let named = captured.source().and_then(|source| self.sources.project.path_of(&source.file));
        let files: HashSet<_> = anchors.map(|anchor| &anchor.file).chain(&named).collect();
        files.into_iter().map(|file| file.under(root)).chain(Checkout::head_file(root)).collect()
    }

    /// Where the element's own line is lost, the other lines of its file may be another element's.
    fn brought_up(&self, found: Found, captured: Captured<'_>, today: &Today<'_>) -> Found {
        let own_file = found.element.as_ref().map(|anchor| anchor.file.clone());
        let mut found = origins::follow(found, today);
        if found.element.is_none() {
            let doubted = own_file.or_else(|| captured.source().and_then(|_| self.sole_file(captured)));
            found.doubt(|file| Some(file) == doubted.as_ref());
        }
        found.doubt_tags(|file| today.is_built(file));
        found
    }

    fn gather_origins(&self, annotation: &Annotation, pick: Option<Pick>, today: &Today<'_>) -> Vec<Found> {
        let (captured, comment) = (annotation.captured(), annotation.comment.as_str());
        let mut further = self.picks.load_scene(annotation).further.into_iter();
        let others = captured.others().take(MAX_FURTHER).map(|other| match further.next().flatten() {
            Some(pick) => self.origins_from(Some(pick), other, comment, today),
            None => self.origins_of(other, comment, annotation.timestamp),
        });
        let all: Vec<_> = [self.origins_from(pick, captured, comment, today)].into_iter().chain(others).collect();

        let copies: HashMap<_, _> = all.iter().flat_map(Found::anchors).map(|anchor| (anchor.copy, anchor)).collect();
        // What another branch lacks may be there after the next switch.
        let is_final = today.history.other_branch.is_none() || all.iter().all(|found| found.element.is_some());
        if is_final && copies.values().all(|anchor| self.picks.keep_copy(anchor, &self.sources.tree)) {
            self.picks.save_origins(annotation, copies.into_keys().collect(), &all);
        }
        all
    }

    fn origins_from(&self, pick: Option<Pick>, captured: Captured<'_>, comment: &str, today: &Today<'_>) -> Found {
        if pick.as_ref().is_some_and(|pick| pick.is_foreign) {
            return Found::default();
        }
        let (element, sites) = pick.map(|pick| (pick.element, pick.call_sites)).unwrap_or_default();
        let place = element.and_then(|anchor| today.element(&anchor));
        let uses: Vec<_> = sites.iter().filter_map(|site| today.element(site.anchor.as_ref()?)).collect();
        origins::gather(&Subject { sources: &self.sources, captured, comment, place, uses: &uses })
    }

    fn origins_of(&self, captured: Captured<'_>, comment: &str, picked_at: u64) -> Found {
        self.with_subject(captured, comment, element::settle(&self.sources, captured, picked_at), origins::gather)
    }

    fn with_subject<T>(
        &self,
        captured: Captured<'_>,
        comment: &str,
        settled: Option<Settled>,
        look: impl FnOnce(&Subject<'_>) -> T,
    ) -> T {
        let (place, uses) = settled.map(|settled| (settled.place, settled.uses)).unwrap_or_default();
        let uses: Vec<_> = uses.into_iter().filter_map(|used| used.place).collect();
        look(&Subject { sources: &self.sources, captured, comment, place, uses: &uses })
    }

    fn today(&self, annotation: &Annotation) -> Today<'_> {
        let history = History::of(annotation, self.other_branch(annotation));
        Today::new(&self.sources, &self.picks, &self.followed, history)
    }

    /// Nothing when git has switched since: a comment can wait in a browser, or come from a file.
    fn branch_at(&self, picked_at: u64) -> Option<String> {
        let checkout = Checkout::of(self.sources.project.root())?;
        (checkout.since < moment(picked_at + 1)).then_some(checkout.branch)
    }

    fn pick(&self, annotation: &Annotation, today: &Today<'_>) -> Option<Pick> {
        if annotation.captured().is_foreign() {
            return Some(Pick::FOREIGN);
        }
        self.picks.load(annotation).or_else(|| {
            let pick = self.kept(element::settle(&self.sources, annotation.captured(), annotation.timestamp)?);
            if pick.element.is_some() || today.history.other_branch.is_none() {
                self.picks.save(annotation, &pick);
            }
            Some(pick)
        })
    }

    /// Keeps copies of the files that it counts in.
    fn kept(&self, Settled { found_by, place, uses }: Settled) -> Pick {
        let keep_copy = |anchor: &Anchor| _ = self.picks.keep_copy(anchor, &self.sources.tree);
        let anchor = |place: Option<Place>| place.map(|place| place.anchor()).inspect(keep_copy);
        let site = |Use { component, file, place }| Site { component, file, anchor: anchor(place) };
        Pick { found_by, element: anchor(place), call_sites: uses.into_iter().map(site).collect(), is_foreign: false }
    }

    fn sole_file(&self, captured: Captured<'_>) -> Option<ProjectPath> {
        only(self.sources.named_by(captured)?).map(|file| file.path.clone())
    }

    /// The captured location, for when nothing confirms it.
    fn stale(&self, captured: Captured<'_>, anchor: Option<&Anchor>) -> Option<Source> {
        let settled = anchor.map(|anchor| Source::at(&anchor.file, anchor.position, anchor.component.as_deref()));
        let source = settled.or_else(|| captured.source())?;
        Some(Source { file: self.sources.project.relative(source.file.as_ref()), stale: true, ..source })
    }

    fn excerpt(&self, place: &Place) -> Option<String> {
        Some(source::excerpt(&self.sources.manifest.read(&place.file.path)?, place.element()))
    }
}

fn call_site(Site { component, file, anchor }: Site, today: &Today<'_>) -> CallSite {
    let position = anchor.and_then(|anchor| today.element(&anchor)).map(|usage| usage.element().start);
    CallSite { file, position, component }
}
