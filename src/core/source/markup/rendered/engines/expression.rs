//! What the engines' expressions have in common.

use std::collections::HashSet;

use crate::core::source::markup::rendered::act::{Act, Html, Name, Output};

const CONTENT: [&str; 8] = ["content", "contents", "Content", "body", "yield", "children", "slot", "Inner"];
const HINTS_OF_HTML: &str = "safe raw html markdown form field widget error content body summary description excerpt \
    text render link tag icon svg image img button input label select menu nav toc embed media pagina help message";
const TRANSLATORS: [&str; 12] =
    ["_", "__", "_e", "t", "T", "i18n", "trans", "translate", "gettext", "lang", "esc_html__", "esc_html_e"];
const ESCAPERS: [&str; 6] = ["htmlspecialchars", "htmlentities", "esc_html", "esc_attr", "e", "h"];

/// The words after `end` in a file. They tell which of its statements have a body.
pub struct Endings<'a>(HashSet<&'a str>);

impl<'a> Endings<'a> {
    pub fn of(text: &'a str) -> Self {
        let words = text.split(|c: char| !is_name_part(c));
        Self(words.filter_map(|word| word.strip_prefix("end")).map(|word| word.trim_start_matches('_')).collect())
    }

    pub fn close(&self, keyword: &str) -> bool {
        self.0.contains(keyword)
    }
}

pub fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The first word, and what follows it.
pub fn keyword(code: &str) -> (&str, &str) {
    let code = code.trim_start();
    let (word, rest) = code.split_at(code.find(|c| !is_name_part(c)).unwrap_or(code.len()));
    (word, rest.trim())
}

/// The string that the code starts with, and what follows it.
pub fn leading_string(code: &str) -> Option<(&str, &str)> {
    let code = code.trim_start_matches(|c: char| c == '(' || c.is_whitespace());
    let quote = code.chars().next().filter(|quote| "\"'`".contains(*quote))?;
    code[1..].split_once(quote)
}

/// The first argument, unless code has a part in it.
pub fn literal_name(arguments: &str) -> Name {
    let is_whole = |(name, rest): &(&str, &str)| {
        let rest = rest.trim_start();
        !name.contains(['{', '$', '%']) && !rest.starts_with(['~', '+', '|', '?']) && !rest.starts_with("if ")
    };
    leading_string(arguments).filter(is_whole).map(|(name, _)| name.into()).unwrap_or_default()
}

/// Up to the first white space, without quotes.
pub fn bare_name(arguments: &str) -> Name {
    arguments.split_whitespace().next().unwrap_or_default().trim_matches(['"', '\'', ',']).into()
}

/// An expression whose result is drawn.
pub fn value(code: &str, is_raw: bool) -> Act {
    let code = code.trim();
    let (path, rest) = code.split_at(code.find(|c| !is_name_part(c) && !"$.@".contains(c)).unwrap_or(code.len()));
    let name = path.rsplit(['.', '$', '@']).next().unwrap_or_default();
    let is_call = rest.starts_with('(');
    let is_translated = TRANSLATORS.contains(&name);
    let message = leading_string(if is_translated { rest } else { code }).map(|(message, _)| message.into());
    let lower = code.to_ascii_lowercase();
    let html = match () {
        () if is_translated && !is_raw || ESCAPERS.contains(&name) => Html::Unlikely,
        () if CONTENT.contains(&name) || name == "content_for_layout" => Html::Content,
        () if lower.contains("render") => Html::Rendered,
        () if is_raw || is_call || HINTS_OF_HTML.split_whitespace().any(|hint| lower.contains(hint)) => Html::Likely,
        () => Html::Unlikely,
    };
    Act::Value(Output { name: name.into(), is_call, arguments: rest.into(), message, html })
}

/// The length of the parentheses that the code starts with.
pub fn parenthesized(code: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |(_, character): &(usize, char)| {
        depth += i32::from(*character == '(') - i32::from(*character == ')');
        depth == 0
    };
    code.starts_with('(').then(|| outside_strings(code).find(closes))?.map(|(at, _)| at + 1)
}

pub fn outside_strings(code: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut quote, mut is_escaped) = (None, false);
    code.char_indices().filter(move |&(_, character)| {
        match quote {
            Some(_) if is_escaped => is_escaped = false,
            Some(_) if character == '\\' => is_escaped = true,
            Some(open) => quote = (open != character).then_some(open),
            None if matches!(character, '"' | '\'') => quote = Some(character),
            None => return true,
        }
        false
    })
}
