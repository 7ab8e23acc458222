//! Gives a style declaration other values, in a sheet, an attribute, a template literal or an object.

use std::ops::Range;

use super::refusal::Refusal;
use super::splice::{Splice, Spot};
use super::value;
use crate::core::base::text::is_among;
use crate::core::base::{ProjectPath, only};
use crate::core::source::styles::text::{is_name_part, split, split_pair};
use crate::core::source::styles::{Maker, Node, StyleFile, THEMED, is_in_build, longhands};

const SHARING: [&str; 9] = ["@mixin", "@each", "@for", "@while", "@function", "@keyframes", "=", "%", "each("];
const LINE_STYLES: &str = "none hidden dotted dashed solid double groove ridge inset outset thin medium thick";
const IMPORTANT: &str = "!important";

#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub property: &'a str,
    pub value: &'a str,
    /// Whether the page showed one value on every side.
    pub is_uniform: bool,
}

/// A declaration of the file, with the blocks around it.
struct Listed {
    around: Vec<Box<str>>,
    head: String,
    /// Whether it is the one to edit. A key of `sx` can stand for several.
    is_meant: bool,
}

/// `written` is the declaration as it stands on the line.
pub fn set_values(spot: &Spot<'_>, written: &str, settings: &[Setting<'_>]) -> Result<Splice, Refusal> {
    settings.iter().try_for_each(|setting| value::check(setting.property, setting.value))?;
    let before = list(spot, spot.text, written)?;
    let meant: Vec<_> = before.iter().filter(|listed| listed.is_meant).collect();
    let is_sharing = |head: &str| SHARING.iter().any(|start| head.starts_with(start)) || is_less_mixin(head);
    if meant.iter().flat_map(|listed| &listed.around).any(|head| is_sharing(head)) {
        return Err(Refusal::Shared);
    }
    let span = value_span(spot, written)?;
    let (old, quote) = unquote(&spot.text[span.clone()]);
    let names: Vec<_> = meant.iter().filter_map(|listed| Some(split_pair(&listed.head)?.0)).collect();
    let read = meant.first().and_then(|listed| split_pair(&listed.head)).ok_or(Refusal::NotPlain)?.1;
    let is_number = old.parse::<f64>().is_ok();
    // In a script, what is neither a number nor read as it is written is an expression.
    if !is_number && without_marks(read) != old {
        return Err(Refusal::NotPlain);
    }
    let new = merged(&names, if is_number { without_marks(read) } else { old }, settings)?;

    let spellings = match quote {
        Some(quote) => vec![format!("{quote}{new}{quote}")],
        // Whether it stands in CSS or in an object shows when the result is read.
        None => vec![new.clone(), new.trim_end_matches("px").to_owned(), format!("'{new}'")],
    };
    let is_as_meant = |splice: &Splice| {
        let edited = splice.made_in(spot.text);
        let reads_right = |(old, now): (&Listed, &Listed)| match split_pair(&now.head).filter(|_| old.is_meant) {
            Some((name, value)) => {
                old.head.starts_with(name) && without_marks(value) == new && old.around == now.around
            }
            None => !old.is_meant && (&old.head, &old.around) == (&now.head, &now.around),
        };
        let after = list(spot, &edited, written).unwrap_or_default();
        after.len() == before.len() && before.iter().zip(&after).all(reads_right) && spot.still_parses(&edited)
    };
    spellings.into_iter().map(|text| Splice { span: span.clone(), text }).find(is_as_meant).ok_or(Refusal::Unreadable)
}

fn list(spot: &Spot<'_>, text: &str, written: &str) -> Result<Vec<Listed>, Refusal> {
    fn add(nodes: &[Node], around: &mut Vec<Box<str>>, is_meant: &dyn Fn(&Node) -> bool, all: &mut Vec<Listed>) {
        for node in nodes {
            all.push(Listed { around: around.clone(), head: node.head.to_string(), is_meant: is_meant(node) });
            around.push(node.head.clone());
            add(node.children.as_deref().unwrap_or_default(), around, is_meant, all);
            around.pop();
        }
    }
    let path = ProjectPath::parse(spot.path).ok_or(Refusal::NotPlain)?;
    let file = StyleFile::parse(&path, text.as_bytes()).ok_or(Refusal::NotPlain)?;
    if file.maker != Maker::Author || is_in_build(&path) {
        return Err(Refusal::Built(path.to_string()));
    }
    if path.to_ascii_lowercase().contains(".config.") {
        return Err(Refusal::NotPlain);
    }
    let is_meant = |node: &Node| node.children.is_none() && node.line == spot.line && node.as_written() == written;
    let mut all = Vec::new();
    file.sheets.iter().for_each(|sheet| add(&sheet.nodes, &mut Vec::new(), &is_meant, &mut all));
    Ok(all)
}

fn is_less_mixin(head: &str) -> bool {
    head.starts_with(['.', '#']) && head[1..].trim_start_matches(is_name_part).trim_start().starts_with('(')
}

/// Authors line values up with spaces, which `written` has lost.
fn value_span(spot: &Spot<'_>, written: &str) -> Result<Range<usize>, Refusal> {
    let (name, value) = split_pair(written).ok_or(Refusal::NotPlain)?;
    let value = value.strip_suffix(IMPORTANT).map_or(value, str::trim_end);
    let start_of_value = |name: Range<usize>| {
        let rest = spot.text[name.end..].trim_start().strip_prefix(':')?.trim_start();
        let ends_there = |after: &str| {
            after.trim_start_matches(' ').starts_with([';', ',', '}', '!', '"', '\'', '`', '\r', '\n'])
                || after.is_empty()
        };
        rest.strip_prefix(value).is_some_and(ends_there).then(|| spot.text.len() - rest.len())
    };
    match spot.find_all(name, is_name_part).filter_map(start_of_value).collect::<Vec<_>>()[..] {
        [start] => Ok(start..start + value.len()),
        [] => Err(Refusal::NotPlain),
        _ => Err(Refusal::Repeated),
    }
}

fn unquote(value: &str) -> (&str, Option<char>) {
    let inside = |quote| Some((value.strip_prefix(quote)?.strip_suffix(quote)?, Some(quote)));
    ['"', '\'', '`'].into_iter().find_map(inside).unwrap_or((value, None))
}

/// Without its importance, and the mark of a value that a theme may turn into another.
fn without_marks(value: &str) -> &str {
    let value = value.trim_end_matches(THEMED);
    value.strip_suffix(IMPORTANT).map_or(value, str::trim_end)
}

/// The declaration's value with the settings in it. `names` are the properties that it sets.
fn merged(names: &[&str], old: &str, settings: &[Setting<'_>]) -> Result<String, Refusal> {
    let name = names.first().map(|name| name.to_ascii_lowercase()).unwrap_or_default();
    let part_of = || Refusal::PartOf(name.clone());
    let covered: Vec<_> = names.iter().flat_map(|name| longhands(&name.to_ascii_lowercase())).collect();
    let asked: Vec<_> = settings.iter().flat_map(|setting| longhands(setting.property)).collect();
    let first = settings.first().ok_or(Refusal::Nothing)?;
    // The page has turned logical sides into physical ones.
    let is_logical = name.contains("inline") || name.contains("block");
    let is_its = |longhand: &String| covered.contains(longhand) || is_logical && is_kin(longhand, &name);
    if !asked.iter().all(is_its) {
        return Err(Refusal::NotPlain);
    }
    if asked.len() == covered.len() && settings.iter().all(|setting| setting.value == first.value) {
        return Ok(first.value.to_owned());
    }
    let mut parts = split(old, b' ');
    let has_arithmetic = parts.iter().any(|part| matches!(*part, "*" | "+" | "-" | "/") || part.ends_with(','));
    match (name.as_str(), parts.len()) {
        _ if has_arithmetic || names.len() > 1 => Err(part_of()),
        ("padding" | "margin", 1..=4) | ("gap" | "grid-gap", 1..=2) => {
            // One variable may hold a value for each side.
            let is_one_value =
                parts.len() > 1 || first.is_uniform || value::check(first.property, old).is_ok() && !old.contains('(');
            is_one_value.then(|| with_sides(&parts, &covered, settings)).ok_or_else(part_of)
        }
        ("background", 1)
            if first.property == "background-color" && !old.contains("gradient(") && !old.contains("url(") =>
        {
            Ok(first.value.to_owned())
        }
        ("border", 3) if first.property == "border-color" => {
            let is_line = |part: &&str| {
                part.starts_with(|first: char| first.is_ascii_digit() || first == '.') || is_among(LINE_STYLES, part)
            };
            let colour = only(parts.iter_mut().filter(|part| !is_line(part))).ok_or_else(part_of)?;
            *colour = first.value;
            Ok(parts.join(" "))
        }
        _ => Err(part_of()),
    }
}

fn is_kin(longhand: &str, logical: &str) -> bool {
    match logical.split('-').next() {
        Some("inline" | "block") => matches!(longhand, "width" | "height"),
        family => longhand.split('-').next() == family,
    }
}

/// As short as CSS allows: a side that is left out repeats the one opposite.
fn with_sides(parts: &[&str], sides: &[String], settings: &[Setting<'_>]) -> String {
    let repeated = |index: usize| index.saturating_sub(2);
    let mut values: Vec<&str> = parts.to_vec();
    (values.len()..sides.len()).for_each(|index| values.push(values[repeated(index)]));
    for (value, side) in values.iter_mut().zip(sides) {
        *value = settings.iter().find(|setting| setting.property == side).map_or(*value, |setting| setting.value);
    }
    while values.len() > 1 && values[values.len() - 1] == values[repeated(values.len() - 1)] {
        values.pop();
    }
    values.join(" ")
}
