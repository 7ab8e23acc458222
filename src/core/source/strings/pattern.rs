//! Whether a literal could have become the words that a page showed, through placeholders and plurals.

use super::literal::{HOLE, Literal, Role};
use crate::core::base::text;

const MAX_FORMS: usize = 24;
const LEAST_LETTERS: usize = 2;

/// Words from a page.
pub struct Shown {
    text: String,
    /// With holes for what the page left out.
    partial: Option<String>,
}

#[derive(Debug)]
pub struct Fit {
    /// How much of the page's words the literal spells out, in percent.
    pub share: usize,
    /// The longest stretch that it spells out.
    pub stretch: String,
}

impl Shown {
    pub fn new(words: &str) -> Self {
        let open_ended = words.strip_suffix('…').filter(|start| start.len() > 40).map(|start| format!("{start}{HOLE}"));
        let unmasked = |text: String, mask: &str| text.replace(mask, &HOLE.to_string());
        let partial = text::MASKS.into_iter().fold(open_ended.unwrap_or(words.to_owned()), unmasked);
        Self { text: plain(words), partial: partial.contains(HOLE).then(|| plain(&partial)) }
    }

    /// Whether it is unlikely to stand in a file by chance.
    pub fn is_distinctive(&self) -> bool {
        let ideographs = self.text.chars().filter(|&character| character >= '\u{2e80}').count();
        let words = self.text.split(' ').filter(|word| word.contains(char::is_alphabetic)).count();
        words >= 3 && self.text.len() >= 14 || ideographs >= 6
    }

    pub fn fit(&self, literal: &Literal) -> Option<Fit> {
        // Most literals are plain and of another length. They are turned away without a copy.
        let is_plain =
            |text: &str| text.is_ascii() && !text.contains(['{', '%', ':', '<', '|', '&']) && !text.contains("--");
        if is_plain(&literal.text) && self.partial.is_none() && !self.text.contains(&literal.text) {
            return None;
        }
        let written = plain(&literal.text);
        let is_whole = written == self.text || self.partial.as_ref().is_some_and(|partial| fills(partial, &written));
        if is_whole {
            return Some(Fit { share: 100, stretch: longest_stretch(self.partial.as_ref().unwrap_or(&written)) });
        }
        let fits = forms(&written, literal.role).into_iter().filter_map(|form| self.fit_of(&form));
        fits.max_by_key(|fit| fit.share)
    }

    fn fit_of(&self, form: &str) -> Option<Fit> {
        // A colon, an asterisk or a count is often added beside a text.
        let bare = self.text.trim_matches(|character: char| !character.is_alphabetic());
        let fits = fills(form, &self.text) || form == bare;
        let share = 99 * letters(form) / letters(&self.text).max(1);
        (fits && letters(form) > 0).then(|| Fit { share, stretch: longest_stretch(form) })
    }
}

fn letters(text: &str) -> usize {
    text.chars().filter(|character| character.is_alphabetic()).count()
}

fn longest_stretch(form: &str) -> String {
    form.split(HOLE).map(str::trim).max_by_key(|stretch| stretch.len()).unwrap_or_default().to_owned()
}

/// Markdown and some frameworks set quotes and dashes as a printer would.
fn plain(words: &str) -> String {
    let straight = words.replace(['‘', '’'], "'").replace(['“', '”'], "\"").replace(['–', '—'], "-");
    text::collapsed(&straight.replace('…', "...").replace("---", "-").replace("--", "-").replace('\u{ad}', ""))
}

/// Whether `text` is `form` with something in each hole.
fn fills(form: &str, text: &str) -> bool {
    if !form.contains(HOLE) {
        return form == text;
    }
    let stretches: Vec<_> = form.split(HOLE).map(str::trim).collect();
    let [first, middle @ .., last] = stretches.as_slice() else { return false };
    let Some(rest) = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last)) else { return false };
    // "Save {x}" is not in "Saved".
    let cuts_a_word = form[first.len()..].starts_with(' ') && rest.starts_with(char::is_alphanumeric)
        || form[..form.len() - last.len()].ends_with(' ') && rest.ends_with(char::is_alphanumeric);
    let has_middle = middle.iter().try_fold(rest, |rest, stretch| Some(rest.split_once(stretch)?.1)).is_some();
    has_middle && !cuts_a_word && letters(form) >= LEAST_LETTERS
}

/// Each way in which a literal can reach a page, with holes for its placeholders.
fn forms(written: &str, role: Role) -> Vec<String> {
    let mut forms = Vec::new();
    for message in branches(written) {
        let plurals = message.split('|').filter(|_| role == Role::Value && message.contains('|')).map(without_range);
        for form in [message.as_str()].into_iter().chain(plurals).take(MAX_FORMS) {
            let form = with_holes(form);
            let pieces = between_tags(&form);
            forms.extend(pieces.iter().map(|piece| plain(&html_escape::decode_html_entities(piece))).take(MAX_FORMS));
            // A hole may be filled with an element, which cuts the text there.
            forms.extend(form.split(HOLE).map(|stretch| stretch.trim().to_owned()).take(MAX_FORMS));
        }
    }
    forms
}

/// The messages that ICU's `{count, plural, one {…} other {…}}` and `select` stand for.
fn branches(message: &str) -> Vec<String> {
    let (mut done, mut open) = (Vec::new(), vec![message.to_owned()]);
    while let Some(message) = open.pop().filter(|_| done.len() < MAX_FORMS) {
        match first_choice(&message) {
            Some(choices) => open.extend(choices.into_iter().take(MAX_FORMS)),
            None => done.push(message),
        }
    }
    done
}

fn first_choice(message: &str) -> Option<Vec<String>> {
    let keyword = [", plural,", ",plural,", ", select,", ",select,", ", selectordinal,"]
        .iter()
        .filter_map(|word| message.find(word))
        .min()?;
    let start = message[..keyword].rfind('{')?;
    let (mut depth, mut opened, mut choices) = (0, 0, Vec::new());
    for (at, bracket) in message[start..].match_indices(['{', '}']) {
        let at = start + at;
        depth += if bracket == "{" { 1 } else { -1 };
        match (bracket, depth) {
            ("{", 2) => opened = at + 1,
            ("}", 1) => choices.push(message[opened..at].replace('#', &HOLE.to_string())),
            ("}", 0) => {
                let whole = |choice: &String| [&message[..start], choice, &message[at + 1..]].concat();
                // Otherwise no branch is ever done, and the limit on those ends nothing.
                return (!choices.is_empty()).then(|| choices.iter().map(whole).collect());
            }
            _ => {}
        }
    }
    None
}

/// Laravel says for which counts a form is: `{1} One` or `[2,*] Many`.
fn without_range(form: &str) -> &str {
    let form = form.trim();
    let is_range = |start: &str| start.starts_with(['{', '[']) && !start.contains(char::is_alphabetic);
    form.split_once(' ').filter(|(start, _)| is_range(start)).map_or(form, |(_, rest)| rest)
}

fn with_holes(form: &str) -> String {
    let mut result = String::with_capacity(form.len());
    let mut rest = form;
    while let Some(character) = rest.chars().next() {
        let length = placeholder(rest, &result);
        result.push(if length.is_some() { HOLE } else { character });
        rest = &rest[length.unwrap_or(character.len_utf8())..];
    }
    result
}

/// The length of the placeholder that `rest` starts with: `{{n}}`, `{n}`, `%{n}`, `${n}`, `%(n)s`, `%1$s`, `%d` or `:n`.
fn placeholder(rest: &str, before: &str) -> Option<usize> {
    const MAX_LENGTH: usize = 60;
    let near = &rest[..rest.floor_char_boundary(MAX_LENGTH)];
    let through = |closer: &str| near.find(closer).map(|end| end + closer.len());
    match near.as_bytes() {
        [b'{', b'{', ..] => through("}}"),
        [b'{', ..] | [b'%' | b'$' | b'#', b'{', ..] => through("}"),
        [b'%', b'(', ..] => through(")s").or_else(|| through(")d")),
        [b'%', b'1'..=b'9', b'$', b's' | b'd', ..] => Some(4),
        [b'%', b's' | b'd' | b'i' | b'f', ..] => Some(2),
        [b':', b'a'..=b'z', ..] if !before.ends_with(char::is_alphanumeric) => Some(
            near[1..].find(|next: char| !next.is_ascii_alphanumeric() && next != '_').map_or(near.len(), |end| end + 1),
        ),
        _ => None,
    }
}

/// A message with `<b>` or `<0>` in it is shown in pieces.
fn between_tags(form: &str) -> Vec<&str> {
    let mut pieces = form.split('<');
    let first = pieces.next();
    first.into_iter().chain(pieces.map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text))).collect()
}
