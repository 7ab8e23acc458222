//! Tells a file of the project from another that a page calls by the same name: a child app's, a sibling app's, or
//! another version's.

use super::history::moment;
use super::place::Place;
use super::sources::Sources;
use crate::core::annotation::Captured;
use crate::core::source::rendered::letters;
use crate::core::source::{Attribute, ElementId, Kind, SourceFile};

/// A page cuts a long text, and web-remarq's widget does so at 50 characters.
const MOST_COMPARED: usize = 24;
const MAX_STEPS: usize = 8;

/// Whether a page that is open on this machine shows the element from a file that is not the project's.
pub fn is_foreign(sources: &Sources, captured: Captured<'_>, picked_at: u64) -> bool {
    let Some(stamp) = captured.stamp() else {
        return debug_file(captured).is_some_and(|name| sources.outside(&name).is_some());
    };
    let lacks = |name: &str, id: Option<&str>| {
        let file = sources.at(name).filter(|file| is_untouched(file, captured, picked_at));
        file.zip(id.and_then(ElementId::parse)).is_some_and(|(file, id)| lacks_stamp(&file, id))
    };
    let steps = captured.trail(MAX_STEPS).unwrap_or_default();
    // The page that an app is mounted in may be another app's.
    let mut around = steps.iter().filter(|step| step.file == stamp.file || !step.file.ends_with(".html"));
    lacks(&stamp.file, captured.element_id()) || around.any(|step| lacks(&step.file, step.id.as_deref()))
}

/// A file that does not parse has no elements, and so tells nothing.
pub fn lacks_stamp(file: &SourceFile, id: ElementId) -> bool {
    !file.elements.is_empty() && file.elements.iter().all(|element| element.id != id)
}

/// The file that the framework names for an element without a stamp.
fn debug_file(captured: Captured<'_>) -> Option<String> {
    captured.source().map(|source| source.file).or(captured.detected_file().map(str::to_owned))
}

/// Whether the file is as it was when the page was read.
pub fn is_untouched(file: &SourceFile, captured: Captured<'_>, picked_at: u64) -> bool {
    file.version.modified <= moment(captured.seen_at().map_or(picked_at, |at| at.min(picked_at)))
}

/// Whether the tag spells out words or classes that the page did not show.
pub fn is_belied(sources: &Sources, captured: Captured<'_>, place: &Place) -> bool {
    let element = place.element();
    // A component may do anything with its children, and a script with a page of HTML.
    let is_shown_as_written = element.kind == Kind::Dom && (element.component.is_some() || captured.stamp().is_some());
    let Some(text) = is_shown_as_written.then(|| sources.text_of(&place.file)).flatten() else {
        return false;
    };
    let inside = text.get(element.opening_span.end as usize..).filter(|_| element.content != 0);
    lacks_words(captured, inside.unwrap_or_default()) || lacks_classes(captured, &element.opening_tag(&text))
}

/// Only the words before the first child or expression are sure to be shown.
fn lacks_words(captured: Captured<'_>, inside: &[u8]) -> bool {
    let leading = inside.split(|byte| b"<{&".contains(byte)).next().unwrap_or_default();
    let written: String = letters(&String::from_utf8_lossy(leading)).chars().take(MOST_COMPARED).collect();
    // A masked value stands in brackets.
    let shown = captured.text().filter(|shown| !shown.contains('['));
    shown.is_some_and(|shown| !letters(shown).contains(&written))
}

fn lacks_classes(captured: Captured<'_>, start_tag: &str) -> bool {
    let attributes = Attribute::all_of(start_tag);
    let class = attributes.iter().find(|attribute| matches!(attribute.name, "class" | "className"));
    let written: Vec<_> = class.and_then(Attribute::literal).unwrap_or_default().split_whitespace().collect();
    let shown = captured.all_classes();
    !written.is_empty() && !shown.is_empty() && !written.iter().any(|class| shown.contains(class))
}
