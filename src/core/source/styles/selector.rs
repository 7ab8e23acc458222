//! Selectors: how they nest, and one spelling for comparing a file's with a page's.

use super::text::{bracketed, is_name_part, split, top_level};

const MAX_SELECTORS: usize = 256;
const MAX_LENGTH: usize = 1024;
/// What these hold reaches the page without them, or means the same without them. Each with what takes its place.
const WRAPPERS: [(&str, &str); 7] = [
    (":is(", ""),
    (":global(", ""),
    (":local(", ""),
    ("::v-slotted(", ""),
    (":slotted(", ""),
    ("::v-deep(", " "),
    (":deep(", " "),
];
const MARKERS: [&str; 5] = ["::v-deep", "/deep/", ">>>", "::ng-deep", ":global"];

/// Each of a list inside each of its parents.
pub fn nested(parents: &[String], list: &str) -> Vec<String> {
    let own = split(list, b',');
    if parents.is_empty() {
        return own.into_iter().take(MAX_SELECTORS).map(str::to_owned).collect();
    }
    let inside = |parent: &String, one: &str| match one.matches('&').count() {
        0 => Some(format!("{parent} {one}")),
        uses => (uses * parent.len() <= MAX_LENGTH).then(|| one.replace('&', parent)),
    };
    let pairs = parents.iter().flat_map(|parent| own.iter().map(move |one| (parent, *one))).take(MAX_SELECTORS);
    pairs.filter_map(|(parent, one)| inside(parent, one)).filter(|one| one.len() <= MAX_LENGTH).collect()
}

/// The selectors of a list, sorted, and spelled the same however they were written or built.
pub fn keys(list: &str) -> Vec<String> {
    let mut waiting: Vec<String> = split(list, b',').into_iter().map(str::to_owned).collect();
    let mut keys = Vec::new();
    for _ in 0..4 * MAX_SELECTORS {
        let Some(selector) = waiting.pop() else { break };
        match unwrapped(&selector) {
            Some(choices) => waiting.extend(choices),
            None => keys.push(respelled(&selector)),
        }
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}

fn unwrapped(selector: &str) -> Option<Vec<String>> {
    if selector.len() > MAX_LENGTH {
        return None;
    }
    let find = |&(opening, joint): &(&str, &'static str)| Some((selector.find(opening)?, opening.len(), joint));
    let (start, length, joint) = WRAPPERS.iter().find_map(find)?;
    let (inner, after) = bracketed(&selector[start + length - 1..])?;
    let before = &selector[..start];
    // An empty `:deep()` only marks where the nested selectors begin.
    let choices = if inner.trim().is_empty() { vec![""] } else { split(inner, b',') };
    Some(choices.into_iter().take(MAX_SELECTORS).map(|one| format!("{before}{joint}{one}{after}")).collect())
}

fn respelled(selector: &str) -> String {
    let plain = MARKERS.iter().fold(selector.to_owned(), |text, marker| text.replace(marker, " "));
    let mut key = String::with_capacity(plain.len());
    let (mut keeps_case, mut after_space) = (false, false);
    for letter in plain.chars().filter(|letter| !matches!(letter, '"' | '\'')) {
        if letter.is_whitespace() {
            (keeps_case, after_space) = (false, true);
            continue;
        }
        let binds = |letter| matches!(letter, '>' | '+' | '~' | ',' | '=');
        let follows_part = key.ends_with(|last| !binds(last) && !matches!(last, '(' | '['));
        if std::mem::take(&mut after_space) && follows_part && !binds(letter) && !matches!(letter, ')' | ']') {
            key.push(' ');
        }
        // `*.a` is `.a`, and `::after` is `:after`.
        if matches!(letter, '.' | '#' | ':' | '[') && key.ends_with('*') || letter == ':' && key.ends_with(':') {
            key.pop();
        }
        keeps_case = matches!(letter, '.' | '#') || keeps_case && is_name_part(letter);
        key.push(if keeps_case { letter } else { letter.to_ascii_lowercase() });
    }
    let key = key.replace("(even)", "(2n)").replace("(odd)", "(2n+1)").replace(":nth-child(1)", ":first-child");
    key.strip_prefix("* ").map_or_else(|| key.clone(), str::to_owned)
}

/// The classes that a selector names outside brackets, as an element spells them.
pub fn classes(selector: &str) -> Vec<String> {
    let class_at = |start: usize| {
        let mut letters = selector[start..].chars();
        let mut next = || match letters.next()? {
            '\\' => letters.next(),
            letter => is_name_part(letter).then_some(letter),
        };
        std::iter::from_fn(&mut next).collect()
    };
    top_level(selector).filter(|&(_, byte)| byte == b'.').map(|(dot, _)| class_at(dot + 1)).collect()
}
