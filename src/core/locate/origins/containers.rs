//! The app's own tags that place an element: where its component is used, and the containers around it.

use super::found::Container;
use super::subject::Subject;
use crate::core::annotation::CapturedSite;
use crate::core::base::{only, text};
use crate::core::locate::place::Place;
use crate::core::locate::rendered::Verdict;
use crate::core::locate::site::{self, Match, SiteFinder};
use crate::core::locate::templates;

const MAX_STEPS: usize = 8;
const FAR_STEPS: usize = 2;
const MAX_LAYOUT: usize = 60;

pub fn resolve(subject: &Subject<'_>) -> Vec<Container> {
    let Some(steps) = subject.captured.trail(MAX_STEPS) else {
        return subject.uses.first().map(nearest_use).into_iter().collect();
    };
    let finder = SiteFinder::of(subject.sources, subject.captured);
    let mut inner = subject.place.clone().map(|place| Match { place, is_sure: true });
    let mut containers: Vec<Container> = Vec::new();
    let mut rendered = in_templates(subject, &steps).map(Vec::into_iter);
    for step in &steps {
        let found = rendered.as_mut().map_or_else(|| finder.find(step, inner.as_ref()), |all| all.next().flatten());
        let Some(found) = confirmed(found, step, subject, &finder) else { continue };
        let at = found.place.anchor();
        // Recursion repeats a tag.
        let is_listed = containers.iter().any(|listed| listed.at.file == at.file && listed.at.position == at.position);
        if !is_listed && !site::shows_any_page(&found.place) {
            let repeated = step.repeated.filter(|&count| count > 1 && finder.counts_one_tag(step));
            let layout = step.layout.as_deref().map(|layout| text::clip(layout, MAX_LAYOUT).to_owned());
            containers.push(Container { at, code: String::new(), layout, repeated, unsure: !found.is_sure });
        }
        inner = Some(found);
    }
    containers
}

/// One for each step, on a page that the project's templates drew.
fn in_templates(subject: &Subject<'_>, steps: &[CapturedSite]) -> Option<Vec<Option<Match>>> {
    let lineage = templates::lineage(subject.sources, subject.captured);
    let own = lineage.first()?.places.first();
    let agrees = |place: &Place| own.is_some_and(|own| own.is(place)) || subject.sources.is_built(&place.file.path);
    lineage.iter().find(|drawn| drawn.verdict == Verdict::Certain && subject.place.as_ref().is_none_or(agrees))?;
    // A long trail leaves out its middle, and only its start is then known to be the element's ancestors.
    let known = if steps.len() < MAX_STEPS { steps.len() } else { MAX_STEPS - FAR_STEPS };
    let pairs = lineage.into_iter().skip(1).zip(steps).take(known);
    let pairs =
        pairs.take_while(|(drawn, step)| step.tag.as_ref().is_some_and(|tag| tag.eq_ignore_ascii_case(&drawn.tag)));
    let matches = pairs.map(|(drawn, _)| {
        let place = drawn.places.into_iter().next().filter(|_| drawn.verdict >= Verdict::Likely)?;
        Some(Match { place, is_sure: drawn.verdict == Verdict::Certain })
    });
    Some(matches.collect())
}

/// All that a record from before trails tells.
fn nearest_use(place: &Place) -> Container {
    Container { at: place.anchor(), code: String::new(), layout: None, repeated: None, unsure: false }
}

/// The element's own uses were settled when the comment was made, and have been followed through every edit since.
fn confirmed(
    found: Option<Match>,
    step: &CapturedSite,
    subject: &Subject<'_>,
    finder: &SiteFinder<'_>,
) -> Option<Match> {
    let is_this_step =
        |site: &CapturedSite| site.file == step.file && site.line == step.line && site.column == step.column;
    let is_own_use = step.line.is_some() && subject.captured.call_sites(MAX_STEPS).any(|site| is_this_step(&site));
    if !is_own_use || found.as_ref().is_some_and(|found| found.is_sure) {
        return found;
    }
    let is_namesake = |site: &CapturedSite| site.file == step.file && site.component == step.component;
    let is_alone = only(subject.captured.call_sites(MAX_STEPS).filter(is_namesake)).is_some();
    let settled = subject.place.iter().chain(subject.uses).filter(|place| finder.may_name(step, place));
    match only(settled).filter(|_| is_alone) {
        Some(place) => Some(Match { place: place.clone(), is_sure: true }),
        None => found,
    }
}
