//! Whether what a file says can be what the page shows. Browsers and builds respell, so there is a third answer.

use crate::core::source::styles::text::{HOLE, bracketed, is_name_part};
use crate::core::source::styles::{Declared, Text};

/// The page cuts longer values.
const CUT_LENGTH: usize = 99;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Agrees,
    Unknown,
    Differs,
}

/// The parts of a value, each in one spelling.
#[derive(Default)]
struct Atoms {
    all: Vec<String>,
    /// Numbers other than zero, colours and custom properties: what survives every respelling.
    measures: Vec<String>,
    /// It holds something that a build or the browser may compute.
    is_opaque: bool,
}

pub fn compare_declaration(declared: &Declared, property: &str, shown: &str) -> Verdict {
    if declared.property == property {
        return compare(&declared.value, shown, declared.longhands.len() > 1);
    }
    // One is a shorthand of the other.
    let (written, shown) = (Atoms::of(&declared.value.text), Atoms::of(shown));
    if written.is_among(&shown) || shown.is_among(&written) && !declared.value.text.contains(HOLE) {
        Verdict::Agrees
    } else {
        Verdict::Unknown
    }
}

pub fn compare(text: &Text, shown: &str, is_shorthand: bool) -> Verdict {
    let is_cut = shown.chars().count() >= CUT_LENGTH;
    let (written, shown) = (Atoms::of(&text.text), Atoms::of(shown));
    if text.text.contains(HOLE) {
        return Verdict::Unknown;
    }
    if written.in_order() == shown.in_order() {
        return Verdict::Agrees;
    }
    if !text.is_literal || is_cut || written.is_opaque || shown.is_opaque {
        return Verdict::Unknown;
    }
    let differs = match (written.has_words(), shown.has_words()) {
        (false, false) if is_shorthand => {
            !written.measures.iter().all(|one| shown.measures.contains(one)) || written.measures.is_empty()
        }
        (false, false) => written.measures != shown.measures,
        _ if written.measures.is_empty() && shown.measures.is_empty() => {
            !is_shorthand
                && written.has_words()
                && shown.has_words()
                && !written.is_among(&shown)
                && !shown.is_among(&written)
        }
        _ => !shown.measures.is_empty() && !written.measures.iter().all(|one| shown.measures.contains(one)),
    };
    if differs { Verdict::Differs } else { Verdict::Unknown }
}

/// All the media and container queries around a rule.
pub fn compare_queries(written: &[Text], shown: &[String]) -> Verdict {
    if written.is_empty() || shown.is_empty() {
        return if written.len() == shown.len() { Verdict::Agrees } else { Verdict::Differs };
    }
    let text = written.iter().map(|query| query.text.as_str()).collect::<Vec<_>>().join(" and ");
    if text.contains(HOLE) {
        return Verdict::Unknown;
    }
    let (ours, theirs) = (Atoms::of(&as_range(&text)), Atoms::of(&as_range(&shown.join(" and "))));
    if ours.is_among(&theirs) && theirs.is_among(&ours) {
        return Verdict::Agrees;
    }
    // `(--phone)` is a custom query, which a build replaces.
    let is_literal = written.iter().all(|query| query.is_literal) && !ours.is_opaque && !text.contains("(--");
    let is_respelled = ours.measures == theirs.measures && (theirs.all.contains(&"not".into()) || text.contains("not"));
    if is_literal && !is_respelled { Verdict::Differs } else { Verdict::Unknown }
}

/// Builds turn `max-width: 1px` into `width <= 1px`, and back.
fn as_range(query: &str) -> String {
    let swaps = [("min-", "min "), ("max-", "max "), (">=", " min "), ("<=", " max "), (">", " min "), ("<", " max ")];
    let query = swaps.iter().fold(query.to_ascii_lowercase(), |text, (from, to)| text.replace(from, to));
    query.replace("and", " ").replace("only", " ")
}

impl Atoms {
    fn of(value: &str) -> Self {
        let mut atoms =
            Self { is_opaque: value.contains(['[', '\\', '*', '+']) || value.contains(" - "), ..Self::default() };
        let mut rest = value;
        while let Some(start) = rest.find(is_atom_part) {
            let length = rest[start..].find(|letter| !is_atom_part(letter)).unwrap_or(rest.len() - start);
            let word = rest[start..start + length].to_ascii_lowercase();
            rest = &rest[start + length..];
            match (word.as_str(), bracketed(rest).filter(|_| rest.starts_with('('))) {
                ("url", Some((_, after))) => {
                    atoms.all.push(word);
                    rest = after;
                }
                ("rgb" | "rgba", Some((inner, after))) if let Some(colour) = channels(inner) => {
                    atoms.add_measure(colour);
                    rest = after;
                }
                ("var", Some(_)) => {}
                (_, call) => {
                    atoms.is_opaque |= call.is_some();
                    atoms.add(word);
                }
            }
            if atoms.all.len() > CUT_LENGTH {
                break;
            }
        }
        atoms.measures.sort_unstable();
        atoms.measures.dedup();
        atoms
    }

    fn add(&mut self, word: String) {
        match hexadecimal(&word).or_else(|| number(&word)) {
            Some(zero) if zero == "0" => self.all.push(zero),
            Some(measure) => self.add_measure(measure),
            None if word.starts_with("--") => self.add_measure(word),
            None => self.all.push(word),
        }
    }

    fn add_measure(&mut self, measure: String) {
        self.all.push(measure.clone());
        self.measures.push(measure);
    }

    fn has_words(&self) -> bool {
        self.all.iter().any(|atom| atom != "0" && !self.measures.contains(atom))
    }

    fn is_among(&self, other: &Self) -> bool {
        !self.all.is_empty() && self.all.iter().all(|atom| other.all.contains(atom))
    }

    /// The browser drops sides that repeat, and puts the parts of `border` or `box-shadow` in an order of its own.
    fn in_order(&self) -> Vec<&str> {
        let mut distinct: Vec<&str> = Vec::new();
        for atom in &self.all {
            distinct.extend((!distinct.contains(&atom.as_str())).then_some(atom.as_str()));
        }
        let is_word =
            |atom: &&str| atom.starts_with(|first: char| first == '#' || first.is_alphabetic()) && *atom != "auto";
        if distinct.iter().any(is_word) {
            distinct.sort_unstable();
        }
        distinct
    }
}

fn is_atom_part(letter: char) -> bool {
    is_name_part(letter) || matches!(letter, '#' | '.' | '%')
}

fn number(word: &str) -> Option<String> {
    let (digits, unit) =
        word.split_at(word.find(|letter: char| letter.is_alphabetic() || letter == '%').unwrap_or(word.len()));
    let amount: f64 = digits.parse().ok()?;
    let (amount, unit) = if unit == "ms" { (amount / 1000.0, "s") } else { (amount, unit) };
    Some(if amount == 0.0 { "0".into() } else { format!("{amount:.3}{unit}") })
}

fn hexadecimal(word: &str) -> Option<String> {
    let digits: Vec<u32> = word.strip_prefix('#')?.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    let bytes: Vec<f64> = match digits.len() {
        3 | 4 => digits.iter().map(|digit| f64::from(digit * 17)).collect(),
        6 | 8 => digits.chunks(2).map(|pair| f64::from(pair[0] * 16 + pair[1])).collect(),
        _ => return None,
    };
    Some(colour(&bytes[..3], bytes.get(3).map_or(1.0, |alpha| alpha / 255.0)))
}

/// Tailwind's `rgb(1 2 3 / var(--opacity))` counts as opaque paint.
fn channels(inner: &str) -> Option<String> {
    let literal = inner.split("var(").next()?;
    let pieces = literal.split([',', ' ', '/']).filter(|piece| !piece.is_empty());
    let numbers: Vec<f64> = pieces.map(|piece| piece.parse().ok()).collect::<Option<_>>()?;
    Some(colour(numbers.get(..3)?, numbers.get(3).copied().unwrap_or(1.0)))
}

fn colour(channels: &[f64], alpha: f64) -> String {
    format!("#{channels:.0?}{alpha:.2}")
}
