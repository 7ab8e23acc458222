//! Brings what was found up to date. An entry whose line is gone is dropped, and code is shown as it reads now.

use super::found::{Container, Declaration, Found, Hint, Origin, Token};
use crate::core::base::text;
use crate::core::locate::anchor::Anchor;
use crate::core::locate::today::Today;

/// How far a start tag or a declaration may reach.
const MAX_LINES: usize = 24;

pub fn follow(mut found: Found, today: &Today<'_>) -> Found {
    found.element = found.element.and_then(|anchor| Some(today.element(&anchor)?.anchor()));
    found.within.retain_mut(|container| follow_container(container, today).is_some());
    for rule in &mut found.rules {
        rule.declarations.retain_mut(|declaration| follow_declaration(declaration, today).is_some());
    }
    found.rules.retain(|rule| !rule.declarations.is_empty());
    found.tokens.retain_mut(|token| follow_token(token, today).is_some());
    found.classes.retain_mut(|classes| today.line(&classes.at).map(|now| classes.at = now).is_some());
    found.texts.retain_mut(|wording| today.line(&wording.at).map(|now| wording.at = now).is_some());
    for origin in &mut found.tried {
        *origin = origin.take().and_then(|old| Some(Origin { at: today.line(&old.at)?, ..old }));
    }
    found.hints.retain(|hint| still_occurs(hint, today));
    found
}

fn still_occurs(hint: &Hint, today: &Today<'_>) -> bool {
    let holds_it = |file| today.text(file).is_some_and(|text| text.lines.iter().any(|line| line.contains(&hint.query)));
    hint.seen_in.as_ref().is_none_or(holds_it)
}

fn follow_container(container: &mut Container, today: &Today<'_>) -> Option<()> {
    container.at = today.element(&container.at)?.anchor();
    let code = code_at(&container.at, today)?;
    container.code = code[..end_of(&code, &['>']).map_or(code.len(), |end| end + 1)].to_owned();
    Some(())
}

fn follow_declaration(declaration: &mut Declaration, today: &Today<'_>) -> Option<()> {
    let Some(at) = &mut declaration.at else { return Some(()) };
    if move_on(at, today)? {
        let code = code_at(at, today)?;
        let name = declaration.text.split([':', ' ', '(']).next()?;
        let written = &code[start_of(name, at, today)?..];
        declaration.text = value_in(written, &declaration.text);
    }
    Some(())
}

fn follow_token(token: &mut Token, today: &Today<'_>) -> Option<()> {
    if move_on(&mut token.at, today)? {
        let code = code_at(&token.at, today)?;
        // A theme written in JavaScript names it by its last key alone.
        let start = start_of(&token.name, &token.at, today).unwrap_or(0);
        token.value = value_in(code[start..].split_once(':')?.1.trim_start(), &token.value);
    }
    Some(())
}

/// Says whether the file has changed.
fn move_on(anchor: &mut Anchor, today: &Today<'_>) -> Option<bool> {
    let before = std::mem::replace(anchor, today.line(anchor)?);
    Some(before.copy != anchor.copy)
}

/// The file from the anchor on, as one line.
fn code_at(anchor: &Anchor, today: &Today<'_>) -> Option<String> {
    let file = today.text(&anchor.file)?;
    let (first, rest) = file.lines.get((anchor.position.line as usize).checked_sub(1)?..)?.split_first()?;
    let from_column = &first[text::clip(first, anchor.position.column as usize).len()..];
    let lines = [from_column].into_iter().chain(rest.iter().take(MAX_LINES).map(String::as_str));
    Some(lines.map(text::collapsed).collect::<Vec<_>>().join(" "))
}

/// Where a name stands as a whole word on the anchor's line, counted in [`code_at`].
fn start_of(name: &str, anchor: &Anchor, today: &Today<'_>) -> Option<usize> {
    let line = text::collapsed(today.text(&anchor.file)?.lines.get((anchor.position.line as usize).checked_sub(1)?)?);
    let is_word = |c: char| c.is_alphanumeric() || c == '-';
    let stands_alone = |at: &usize| !line[..*at].ends_with(is_word) && !line[at + name.len()..].starts_with(is_word);
    line.match_indices(name).map(|(at, _)| at).find(stands_alone)
}

/// `code` up to where its value ends. `known` is how it read before.
fn value_in(code: &str, known: &str) -> String {
    let known = text::collapsed(known);
    let ends_there = |rest: &str| rest.is_empty() || rest.trim_start().starts_with([';', ',', '}', '"', '\'', '`']);
    if code.strip_prefix(&known).is_some_and(ends_there) {
        return known;
    }
    // In CSS a comma can be part of a value. In an object it ends one.
    let end = end_of(code, &[';', '}', '>'])
        .filter(|&end| code[end..].starts_with(';'))
        .or_else(|| end_of(code, &[',', '}', '>']));
    code[..end.unwrap_or(code.len())].trim_end().to_owned()
}

/// The first of these marks that is outside all brackets and quotes.
fn end_of(code: &str, marks: &[char]) -> Option<usize> {
    let (mut depth, mut quote) = (0_usize, None);
    for (at, character) in code.char_indices() {
        match character {
            _ if quote.is_some() => quote = quote.filter(|&open| open != character),
            _ if depth == 0 && marks.contains(&character) => return Some(at),
            '"' | '\'' | '`' => quote = Some(character),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}
