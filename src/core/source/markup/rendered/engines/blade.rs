//! Blade's directives and components.

use super::expression::{self, Endings, keyword, literal_name, parenthesized};
use crate::core::source::markup::rendered::act::{Act, Construct, Html, Name};

/// Arguments that are not closed within this many bytes are none.
const MAX_ARGUMENTS: usize = 4_000;

pub fn value(code: &str, is_raw: bool) -> Act {
    if code.trim() == "$slot" { Act::Slot } else { expression::value(code, is_raw) }
}

/// The length and the acts of the directive that the text starts with. An unknown one without arguments is text.
pub fn directive(text: &str, endings: &Endings<'_>) -> Option<(usize, Vec<Act>)> {
    let text = &text[..text.floor_char_boundary(MAX_ARGUMENTS)];
    let word = Some(keyword(&text[1..]).0).filter(|word| !word.is_empty() && text[1..].starts_with(word))?;
    let after = text[1 + word.len()..].trim_start_matches([' ', '\t']);
    let arguments = &after[..parenthesized(after).unwrap_or(0)];
    let length = if arguments.is_empty() { 1 + word.len() } else { text.len() - after.len() + arguments.len() };
    let has_more = expression::outside_strings(arguments).any(|(_, character)| character == ',');
    let begin = Act::Begin;
    let act = match word {
        "php" | "props" | "aware" | "use" | "inject" | "break" | "verbatim" | "endverbatim" => None,
        "section" | "slot" | "push" if has_more => None,
        "stop" | "show" | "append" | "overwrite" => Some(Act::End),
        _ if word.starts_with("end") => Some(Act::End),
        "else" | "default" => Some(Act::Else),
        "empty" if arguments.is_empty() => Some(Act::Else),
        _ if word == "case" || word.starts_with("else") => Some(Act::ElseIf),
        "foreach" | "forelse" | "for" | "while" => Some(begin(Construct::Loop)),
        "continue" => Some(Act::Continue),
        "section" => Some(begin(Construct::Block(literal_name(arguments)))),
        "slot" | "push" | "prepend" | "pushOnce" => Some(begin(Construct::Define(literal_name(arguments)))),
        "yield" => return Some((length, Act::place_for(literal_name(arguments)))),
        "stack" => return Some((length, repeated(Act::place_for(literal_name(arguments))))),
        "parent" => Some(Act::Super),
        "extends" => Some(Act::Layout(view(arguments))),
        "include" => Some(Act::Include(view(arguments))),
        "includeIf" | "each" => return Some((length, repeated(vec![Act::Include(view(arguments))]))),
        "includeWhen" | "includeUnless" => {
            let name = arguments.split_once(',').map(|(_, rest)| view(rest)).unwrap_or_default();
            return Some((length, repeated(vec![Act::Include(name)])));
        }
        "includeFirst" | "livewire" => Some(Act::Include(Name::default())),
        "component" => Some(begin(Construct::Wrap(view(arguments)))),
        "if" | "hasSection" | "sectionMissing" | "auth" | "guest" => Some(begin(Construct::Branch)),
        _ if endings.close(word) => Some(begin(Construct::Branch)),
        "lang" => Some(expression::value(&text[1..length], false)),
        _ if word == "csrf" || !arguments.is_empty() => Some(Act::value(Html::Likely)),
        _ => return None,
    };
    Some((length, act.into_iter().collect()))
}

/// What a tag such as `<x-card>` begins. `slot` is its `name` attribute.
pub fn component(tag: &str, slot: Option<&str>) -> Option<Construct> {
    if let Some(name) = tag.strip_prefix("livewire:") {
        return Some(Construct::Wrap(format!("livewire/{}", name.replace('.', "/")).into()));
    }
    let name = tag.strip_prefix("x-")?;
    Some(match name.strip_prefix("slot:").or((name == "slot").then(|| slot.unwrap_or_default())) {
        Some(slot) => Construct::Define(slot.into()),
        // Breeze's `<x-app-layout>` is a class that draws `layouts.app`.
        None => match name.strip_suffix("-layout") {
            Some(layout) => Construct::Wrap(format!("components/{name}|layouts/{layout}").into()),
            None => Construct::Wrap(format!("components/{}", name.replace('.', "/")).into()),
        },
    })
}

fn view(arguments: &str) -> Name {
    let is_joined = expression::leading_string(arguments).is_some_and(|(_, rest)| rest.trim_start().starts_with('.'));
    if is_joined { Name::default() } else { literal_name(arguments).replace('.', "/").into() }
}

fn repeated(acts: Vec<Act>) -> Vec<Act> {
    [vec![Act::Begin(Construct::Loop)], acts, vec![Act::End]].concat()
}
