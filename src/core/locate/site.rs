//! Finds the tag that a page names as a use of a component or as a container.

use std::sync::Arc;

use super::history::moment;
use super::place::Place;
use super::sources::Sources;
use super::spelling::Spelling;
use super::view;
use crate::core::annotation::{Captured, CapturedSite};
use crate::core::base::{Position, only, prefer};
use crate::core::source::{Element, ElementId, Kind, SourceFile, stamped_column};

/// Each is read again from its file, and more could not be told apart.
const MAX_RIVALS: usize = 500;

#[derive(Clone)]
pub struct Match {
    pub place: Place,
    pub is_sure: bool,
}

pub struct SiteFinder<'a> {
    pub sources: &'a Sources,
    /// When the page was read, in milliseconds. A file that changed later may have moved its tags.
    pub seen_at: Option<u64>,
    pub app: Option<&'a str>,
}

impl<'a> SiteFinder<'a> {
    pub fn of(sources: &'a Sources, captured: Captured<'a>) -> Self {
        Self { sources, seen_at: captured.seen_at(), app: captured.app() }
    }

    pub fn files_of(&self, site: &CapturedSite) -> Vec<Arc<SourceFile>> {
        if let Some(named) = &site.view {
            return view::file(self.sources, named, self.app).into_iter().collect();
        }
        // An id comes from a stamp, whose path counts from the project's root.
        self.sources.called(&site.file, self.app.filter(|_| site.id.is_none()))
    }

    /// `inner` is a tag that is known to be inside it on the page.
    pub fn find(&self, site: &CapturedSite, inner: Option<&Match>) -> Option<Match> {
        if let Some(named) = &site.view {
            let place = view::place(self.sources, named, self.app)?;
            return Some(Match { is_sure: self.is_untouched(&place.file), place });
        }
        if site.file.is_empty() {
            return self.parent_of(inner?, site);
        }
        let files = self.files_of(site);
        let found = only(files.iter().filter_map(|file| self.find_in(file, site, inner)))?;
        // Two apps of one project can both have a `src/App.vue`, and only a position tells which was meant.
        let is_sure = found.is_sure && (files.len() == 1 || site.line.is_some());
        let by_nesting = inner.filter(|inner| !is_sure && inner.is_sure && site.tag.is_some() && site.line.is_some());
        // Of identical tags, the one that was meant is written around what the page showed inside it.
        let parent = by_nesting.and_then(|inner| inner.place.parent());
        match parent.filter(|parent| parent.is_twin_of(&found.place)) {
            Some(place) => Some(Match { place, is_sure: true }),
            None => Some(Match { is_sure, ..found }),
        }
    }

    /// The tags that it may be, when no line tells.
    pub fn candidates(&self, site: &CapturedSite) -> Vec<Place> {
        let files = self.files_of(site);
        let mut rivals: Vec<_> = files.iter().flat_map(|file| self.fitting(file, site)).collect();
        prefer(&mut rivals, |rival| rival.explains(site));
        rivals.into_iter().map(|rival| rival.place).collect()
    }

    /// Whether the tag has the site's file and name, wherever it stands now.
    pub fn may_name(&self, site: &CapturedSite, place: &Place) -> bool {
        let is_its_file = |file: &Arc<SourceFile>| file.path == place.file.path;
        has_name(place.element(), site) && self.files_of(site).iter().any(is_its_file)
    }

    /// Without lines, a page counts all tags of a file as one that have one name and pass the same names.
    pub fn counts_one_tag(&self, site: &CapturedSite) -> bool {
        if site.line.is_some() || site.view.is_some() {
            return true;
        }
        let given = site.given.as_ref().map(|given| given.keys().map(|name| (name.clone(), None)).collect());
        let (tag, component) = (site.tag.clone(), site.component.clone());
        let names = CapturedSite { tag, component, given, ..CapturedSite::default() };
        let files = self.files_of(site);
        let rivals = files.iter().flat_map(|file| self.fitting(file, &names));
        rivals.filter(|rival| rival.explains(&names)).count() == 1
    }

    fn is_untouched(&self, file: &SourceFile) -> bool {
        self.seen_at.is_none_or(|at| file.version.modified <= moment(at))
    }

    fn find_in(&self, file: &Arc<SourceFile>, site: &CapturedSite, inner: Option<&Match>) -> Option<Match> {
        let Some(line) = site.line else {
            return self.by_spelling(file, site, inner);
        };
        let position = Position { line, column: site.column.unwrap_or_default() };
        let is_untouched = self.is_untouched(file);
        if let Some(id) = site.id.as_deref().and_then(ElementId::parse) {
            return by_stamp(file, site, id, position, is_untouched);
        }
        let sole = Place::only_in(file, |element| has_name(element, site));
        match at_position(file, site, position) {
            Some(place) => {
                let is_sole = sole.is_some_and(|sole| sole.index == place.index);
                Some(Match { place, is_sure: is_untouched || is_sole })
            }
            None => sole.map(|place| Match { place, is_sure: false }),
        }
    }

    /// Vue without a plugin names only the file. What the tag passed tells it from others of its name.
    fn by_spelling(&self, file: &Arc<SourceFile>, site: &CapturedSite, inner: Option<&Match>) -> Option<Match> {
        let mut rivals = self.fitting(file, site);
        let mut is_sure = true;
        if rivals.len() > 1 {
            prefer(&mut rivals, |rival| rival.explains(site));
        }
        if let Some(inner) = inner.filter(|_| rivals.len() > 1)
            && let Some(nearest) = rivals.iter().rposition(|rival| rival.place.encloses(&inner.place))
        {
            rivals = vec![rivals.swap_remove(nearest)];
            is_sure = inner.is_sure;
        }
        if rivals.len() > 1 {
            // A tag whose text is computed can show any.
            is_sure = rivals.iter().all(Spelling::has_words);
            is_sure &= prefer(&mut rivals, |rival| rival.has_text_of(site));
        }
        is_sure &= rivals.len() == 1;
        let place = rivals.into_iter().next()?.place;
        let is_sure = is_sure && has_name(place.element(), site);
        Some(Match { place, is_sure })
    }

    /// The tags of a file that nothing rules out.
    fn fitting(&self, file: &Arc<SourceFile>, site: &CapturedSite) -> Vec<Spelling> {
        let mut namesakes = Place::all_in(file, |element| has_name(element, site) || element.tag == "component");
        if namesakes.is_empty() {
            // Nuxt puts a component's folders before its name.
            let name = plain(site.component.as_deref().unwrap_or_default());
            let has_prefix = |element: &Element| element.kind == Kind::Usage && plain(&element.tag).ends_with(&name);
            namesakes = Place::all_in(file, |element| !name.is_empty() && has_prefix(element));
        }
        let Some(text) = self.sources.text_of(file).filter(|_| namesakes.len() <= MAX_RIVALS) else {
            return Vec::new();
        };
        let spellings = namesakes.into_iter().map(|place| Spelling::of(place, &text));
        spellings.filter(|spelling| spelling.fits(site)).collect()
    }

    /// In a page of plain HTML, the tag around another in the file is its container on the page.
    fn parent_of(&self, inner: &Match, site: &CapturedSite) -> Option<Match> {
        let file = &inner.place.file;
        let parent = inner.place.parent()?;
        let is_plain = parent.element().component.is_none() && has_name(parent.element(), site);
        let spelling = Spelling::of(parent, &self.sources.text_of(file)?);
        (is_plain && spelling.fits(site)).then_some(Match { place: spelling.place, is_sure: inner.is_sure })
    }
}

/// Next's `_app` shows whichever page the address names, as a router does.
pub fn shows_any_page(place: &Place) -> bool {
    place.element().tag == "Component" && place.file.path.contains("pages/_app.")
}

fn by_stamp(
    file: &Arc<SourceFile>,
    site: &CapturedSite,
    id: ElementId,
    position: Position,
    is_untouched: bool,
) -> Option<Match> {
    let Some(place) = Place::only_in(file, |element| element.id == id) else {
        // An edit of the tag itself gives it another id.
        let edited = Place::only_in(file, |element| element.start == position && has_name(element, site))?;
        return Some(Match { place: edited, is_sure: false });
    };
    let is_sure = place.keeps_stamp(position, is_untouched);
    Some(Match { place, is_sure })
}

/// Svelte and the React Compiler count columns in the stamped text. An import can rename a component.
fn at_position(file: &Arc<SourceFile>, site: &CapturedSite, Position { line, column }: Position) -> Option<Place> {
    let can_draw = |element: &Element| element.kind == Kind::Usage || has_name(element, site);
    let mut on_line = Place::all_in(file, |element| element.start.line == line && can_draw(element));
    on_line.truncate(MAX_RIVALS);
    let has_column = |place: &&Place| {
        place.element().start.column == column || stamped_column(&file.path, &file.elements, place.index) == column
    };
    let is_named = |place: &&Place| has_name(place.element(), site);
    let by_both = only(on_line.iter().filter(is_named).filter(has_column));
    let by_column = || only(on_line.iter().filter(has_column));
    let by_name = || only(on_line.iter().filter(is_named));
    by_both.or_else(by_column).or_else(by_name).cloned()
}

fn has_name(element: &Element, site: &CapturedSite) -> bool {
    match (&site.tag, &site.component) {
        (Some(tag), _) => {
            element.kind == Kind::Dom && (element.tag.eq_ignore_ascii_case(tag) || element.tag == "svelte:element")
        }
        (None, Some(component)) => element.kind == Kind::Usage && plain(&element.tag) == plain(component),
        (None, None) => false,
    }
}

/// `ui.SaveButton` and `save-button` are both `SaveButton`.
fn plain(name: &str) -> String {
    let last = name.rsplit('.').next().unwrap_or(name);
    last.replace('-', "").to_lowercase()
}
