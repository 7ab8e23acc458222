//! Puts other utility classes in place of one. The page knows the scale, so it names them; here they are only checked.

use super::refusal::Refusal;
use super::splice::{Splice, Spot};
use super::value;
use crate::core::source::strings::Purpose;
use crate::core::source::styles::split_variants;

/// One for each side.
const MOST_CLASSES: usize = 4;

/// How the classes start that set a property, in Tailwind and in Bootstrap. Longer ones first.
fn stems_for(property: &str) -> &'static str {
    match property.split_once('-').unwrap_or((property, "")) {
        ("padding", _) => "px py pt pr pb pl ps pe p",
        ("margin", _) => "mx my mt mr mb ml ms me m",
        (_, "gap") => "gap-x gap-y row-gap column-gap gap",
        ("width" | "height", _) => "size w h",
        ("font", "size") => "text fs",
        ("font", "weight") => "font fw",
        ("line", _) => "leading lh",
        ("letter", _) => "tracking",
        ("color", _) => "text",
        ("background", _) => "bg",
        ("border", "color") => "border",
        ("border", "radius") => "rounded",
        _ => "",
    }
}

pub fn swap_class(spot: &Spot<'_>, property: &str, from: &str, to: &[String]) -> Result<Splice, Refusal> {
    let (variants, name) = split_variants(from);
    let prefix =
        from.strip_suffix(name).filter(|_| variants.iter().all(|variant| !variant.contains(['"', '\'', '\\'])));
    let is_kin = |class: &String| prefix.and_then(|it| class.strip_prefix(it)).is_some_and(|name| sets(name, property));
    if step_of(name, property).is_none() || !(1..=MOST_CLASSES).contains(&to.len()) || !to.iter().all(is_kin) {
        return Err(Refusal::NoClass);
    }
    let mut spans = spot.find_all(from, |letter| !letter.is_whitespace() && !matches!(letter, '"' | '\'' | '`'));
    let span = spans.next().ok_or(Refusal::NotPlain)?;
    if spans.next().is_some() {
        return Err(Refusal::Repeated);
    }
    let (_, slots) = spot.read()?;
    let holder = slots.iter().position(|slot| slot.span.start <= span.start && span.end <= slot.span.end);
    let index = holder.filter(|&index| slots[index].purpose == Purpose::Classes).ok_or(Refusal::NotPlain)?;

    let (text, before) = (to.join(" "), &spot.text[slots[index].span.start..span.start]);
    let mut names: Vec<_> = slots[index].text.split(' ').collect();
    *names.get_mut(before.split_whitespace().count()).ok_or(Refusal::NotPlain)? = &text;
    let wanted = names.join(" ");
    spot.confirm(Splice { span, text }, &slots, index, &wanted)
}

/// What follows the stem, such as `4`, `red-500/50` or `[18px]`.
fn step_of<'a>(name: &'a str, property: &str) -> Option<&'a str> {
    let name = name.trim_matches('!').trim_start_matches('-');
    let after = |stem| {
        name.strip_prefix(stem).and_then(|rest| if rest.is_empty() { Some(rest) } else { rest.strip_prefix('-') })
    };
    stems_for(property).split_whitespace().find_map(after)
}

fn sets(name: &str, property: &str) -> bool {
    let Some(step) = step_of(name, property) else { return false };
    match step.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(own) => {
            let value = ["length:", "color:", "number:"].iter().find_map(|kind| own.strip_prefix(kind)).unwrap_or(own);
            !value.contains(' ') && value::check(property, &value.replace('_', " ")).is_ok()
        }
        None => step.chars().all(|letter| letter.is_ascii_alphanumeric() || "./-".contains(letter)),
    }
}
