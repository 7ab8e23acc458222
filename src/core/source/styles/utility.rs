//! What the short names of Tailwind's classes and of `sx` stand for.

use super::text::split;

/// By the longest start that a class has. Where a start has several meanings, the page tells which it is.
const CLASSES: &str = "bg:background-color,background-image,background-size,background-position,background-repeat \
    text:color text-left:text-align text-center:text-align text-right:text-align text-justify:text-align \
    text-xs:font-size,line-height text-sm:font-size,line-height text-base:font-size,line-height \
    text-lg:font-size,line-height text-xl:font-size,line-height font:font-weight font-sans:font-family \
    font-serif:font-family font-mono:font-family leading:line-height tracking:letter-spacing rounded:border-radius \
    border:border shadow:box-shadow ring:box-shadow outline:outline opacity:opacity w:width h:height size:width,height \
    min-w:min-width min-h:min-height max-w:max-width max-h:max-height gap:gap gap-x:column-gap gap-y:row-gap \
    items:align-items justify:justify-content self:align-self flex:display flex-row:flex-direction \
    flex-col:flex-direction flex-wrap:flex-wrap flex-1:flex grid:display grid-cols:grid-template-columns \
    block:display inline:display hidden:display absolute:position relative:position fixed:position sticky:position \
    z:z-index cursor:cursor overflow:overflow transition:transition duration:transition-duration \
    uppercase:text-transform underline:text-decoration-line italic:font-style whitespace:white-space";

/// Of an axis.
const PHYSICAL_SIDES: usize = 2;

/// The properties that a class without variants may set. Empty when that is not known.
pub fn class_properties(class: &str) -> Vec<String> {
    let class = class.trim_matches('!').trim_start_matches('-');
    if let Some(spacing) = class.split_once('-').and_then(|(start, _)| spacing(start)) {
        return spacing;
    }
    // `text-2xl` and `text-[13px]` are sizes.
    let is_size = |rest: &str| rest.trim_start_matches('[').starts_with(|first: char| first.is_ascii_digit());
    let class = if class.strip_prefix("text-").is_some_and(is_size) { "text-xl" } else { class };
    let begins =
        |start: &str| class.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with(['-', '/']));
    let known = CLASSES.split(' ').filter_map(|entry| entry.split_once(':')).filter(|(start, _)| begins(start));
    let best = known.max_by_key(|(start, _)| start.len());
    best.map(|(_, properties)| properties.split(',').map(str::to_owned).collect()).unwrap_or_default()
}

/// `md:hover:p-2` gives `["md", "hover"]` and `p-2`.
pub fn split_variants(class: &str) -> (Vec<&str>, &str) {
    let mut variants = split(class, b':');
    let name = variants.pop().unwrap_or_default();
    (variants, name)
}

/// The properties that a key of `sx` sets, if it is not simply one itself.
pub fn sx_properties(key: &str) -> Option<Vec<String>> {
    match key {
        "bgcolor" => Some(vec!["background-color".into()]),
        "typography" => Some(["font-family", "font-weight", "font-size", "line-height"].map(str::to_owned).into()),
        "paddingX" | "paddingY" | "marginX" | "marginY" => {
            sx_properties(&format!("{}{}", &key[..1], key[key.len() - 1..].to_ascii_lowercase()))
        }
        _ => Some(spacing(key)?.into_iter().take(PHYSICAL_SIDES).collect()),
    }
}

/// Tailwind 4 spells an axis with a logical property.
fn spacing(short: &str) -> Option<Vec<String>> {
    let (property, sides) = match short.split_at_checked(1)? {
        ("p", sides) => ("padding", sides),
        ("m", sides) => ("margin", sides),
        _ => return None,
    };
    let endings: &[&str] = match sides {
        "" => &[""],
        "t" => &["-top"],
        "r" => &["-right"],
        "b" => &["-bottom"],
        "l" => &["-left"],
        "x" => &["-left", "-right", "-inline"],
        "y" => &["-top", "-bottom", "-block"],
        _ => return None,
    };
    Some(endings.iter().map(|ending| format!("{property}{ending}")).collect())
}
