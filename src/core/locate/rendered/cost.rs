//! What a step costs. What a template spells out and the page shows is a gain, so it costs less than nothing.

use super::page::{self, Said, Shown};
use crate::core::source::rendered::{ANY, Phrase, Tag, Written};

pub type Cost = i32;

/// How much more every other way must cost, for a tag to be certain.
pub const CLEAR_LEAD: Cost = 3;
/// An element that no template drew, as a script adds them.
pub const ADDED: Cost = 6;
/// A tag that the page lacks.
pub const REMOVED: Cost = 6;
pub const STRAY_END: Cost = 3;
pub const OTHER_TEXT: Cost = 3;
/// An element in a value that seems to be text.
pub const UNLIKELY_HTML: Cost = 1;
/// An element in a block that a package's template may override.
pub const OVERRIDDEN: Cost = 2;
/// Taking a file for the content of a layout, or for an include whose name is computed.
pub const UNNAMED_FILE: Cost = 2;
/// Taking a file or a block for a part of a page that is otherwise a package's.
pub const IN_FOREIGN_PAGE: Cost = 10;

const MAX_MISFIT: Cost = 8;
/// Markdown makes these too.
const PROSE_ATTRIBUTES: [&str; 5] = ["href", "src", "alt", "title", "id"];

/// `None` when the tag cannot have drawn the element.
pub fn of_tag(tag: &Tag, shown: &Shown) -> Option<Cost> {
    if !fits(&tag.name, &shown.tag) {
        return None;
    }
    let (classes, others): (Vec<_>, Vec<_>) = tag.attributes.iter().partition(|it| it.name.is_empty());
    let is_written = |name: &String| others.iter().any(|it| it.name == name);
    let unwritten = shown.attributes.keys().filter(|name| !tag.is_open && !is_fleeting(name) && !is_written(name));
    let cost = of_classes(&classes, &shown.classes, tag.is_open)
        + others.iter().map(|written| of_attribute(written, shown)).sum::<Cost>()
        + 2 * unwritten.count().min(2) as Cost;
    (cost <= MAX_MISFIT).then_some(cost - 1)
}

fn of_classes(written: &[&Written], shown: &[String], is_open: bool) -> Cost {
    let is_shown = |class: &&&Written| shown.iter().any(|it| fits(&class.value, it));
    let shared = written.iter().filter(|it| spells(&it.value)).filter(is_shown).count();
    let is_cut = shown.last().is_some_and(|last| page::is_partial(last));
    let missing = written.iter().filter(|it| !is_cut && !it.is_optional && !it.value.contains(ANY) && !is_shown(it));
    // One hole can give several classes.
    let is_open = is_open || written.iter().any(|it| it.value.contains(ANY));
    let has_more = !is_open && !is_cut && shown.iter().any(|class| written.iter().all(|it| it.value != class));
    let for_more = if shared == 0 { 4 } else { 2 };
    4 * missing.count().min(2) as Cost + Cost::from(has_more) * for_more - 2 * shared.min(4) as Cost
}

fn of_attribute(written: &Written, shown: &Shown) -> Cost {
    let weight = if written.name == "id" { 4 } else { 2 };
    let for_name = -Cost::from(!PROSE_ATTRIBUTES.contains(&written.name.as_str()));
    match shown.attributes.get(written.name.as_str()) {
        None if written.is_optional || is_fleeting(&written.name) => 0,
        None => 3,
        Some(Some(value)) if page::is_partial(value) => for_name,
        Some(Some(value)) if !fits(&written.value, value) => Cost::from(!written.is_optional) * (weight + 2),
        Some(Some(_)) if spells(&written.value) => -weight,
        Some(_) => for_name,
    }
}

/// Scripts add and remove these all the time.
fn is_fleeting(attribute: &str) -> bool {
    matches!(attribute, "style" | "hidden" | "disabled" | "open" | "tabindex" | "checked" | "selected")
        || ["aria-", "data-", "v-", "x-", ":", "@"].iter().any(|start| attribute.starts_with(start))
}

fn spells(pattern: &str) -> bool {
    !pattern.contains(ANY) || pattern.contains(char::is_alphanumeric)
}

fn fits(pattern: &str, value: &str) -> bool {
    let Some((start, rest)) = pattern.split_once(ANY) else { return pattern == value };
    let (middle, end) = rest.rsplit_once(ANY).unwrap_or(("", rest));
    let inside = value.strip_prefix(start.trim_end()).and_then(|it| it.strip_suffix(end.trim_start()));
    let find = |left, piece: &str| Some(str::split_once(left, piece.trim())?.1);
    inside.and_then(|inside| middle.split(ANY).try_fold(inside, find)).is_some()
}

/// `None` when the page does not show the phrase here.
pub fn of_phrase(phrase: &Phrase, said: &Said) -> Option<Cost> {
    let is_all = phrase.length == said.length;
    let has_room = said.is_partial || is_all || phrase.length < said.length && !phrase.is_whole;
    let gain = 1 + Cost::from(is_all) + (phrase.length / 4).clamp(1, 4) as Cost;
    match has_room && said.letters.contains(phrase.start.as_str()) {
        true => Some(-gain),
        false => said.is_partial.then_some(0),
    }
}

/// A browser adds these tags by itself.
pub fn of_unwritten_start(shown: &Shown) -> Cost {
    let is_bare = shown.classes.is_empty() && shown.attributes.is_empty();
    if is_bare && matches!(shown.tag.as_str(), "tbody" | "body" | "colgroup") { 0 } else { ADDED }
}

pub fn of_unwritten_end(tag: &str) -> Cost {
    match tag {
        "tbody" | "body" | "colgroup" => 0,
        "li" | "p" | "td" | "th" | "tr" | "thead" | "tfoot" | "dt" | "dd" | "option" => 1,
        _ => STRAY_END,
    }
}
