//! The variables of Sass and Less, as text. Nothing is computed: what would need that becomes a hole.

use std::collections::HashMap;

use super::syntax::Syntax;
use super::text::{HOLE, bracketed, is_name_part, leading_name, split, split_pair, unquoted};

const MAX_VALUE_BYTES: usize = 2048;
const MAX_ROUNDS: usize = 64;

pub struct Variables {
    /// The outermost first.
    scopes: Vec<HashMap<String, String>>,
}

impl Variables {
    pub fn new() -> Self {
        Self { scopes: vec![HashMap::new()] }
    }

    pub fn enter(&mut self, bound: Vec<(String, String)>) {
        self.scopes.push(bound.into_iter().collect());
    }

    pub fn leave(&mut self) {
        self.scopes.pop();
    }

    /// `is_certain` is false under a condition, after which the variable may have either value.
    pub fn assign(&mut self, name: &str, written: &str, syntax: Syntax, is_certain: bool) {
        if written.contains("!default") && self.get(name).is_some() {
            return;
        }
        let plain = written.replace("!default", "").replace("!global", "");
        let value = if is_certain { self.fill(plain.trim(), syntax) } else { HOLE.to_string() };
        let level = if written.contains("!global") { 0 } else { self.scopes.len() - 1 };
        // Whether this changes an outer variable or hides it depends on what stands between them.
        for outer in self.scopes.iter_mut().filter_map(|scope| scope.get_mut(name)) {
            *outer = HOLE.to_string();
        }
        self.scopes[level].insert(name.to_owned(), value);
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.scopes.iter().rev().find_map(|scope| scope.get(name)).map(String::as_str)
    }

    /// A value or a query, with its variables and interpolations replaced.
    pub fn fill(&self, text: &str, syntax: Syntax) -> String {
        let text = self.interpolate(text, syntax);
        let mut pieces = text.split(if syntax == Syntax::Less { '@' } else { '$' });
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            // The module in `theme.$gap`.
            if let Some(module) = filled.strip_suffix('.') {
                filled.truncate(module.trim_end_matches(is_name_part).len());
            }
            let (name, rest) = leading_name(piece);
            filled.push_str(self.get(name).unwrap_or("\u{1}"));
            filled.push_str(rest);
            if filled.len() > MAX_VALUE_BYTES {
                return HOLE.to_string();
            }
        }
        filled
    }

    /// A selector or a property's name, with its interpolations replaced.
    pub fn interpolate(&self, text: &str, syntax: Syntax) -> String {
        let opening = if syntax == Syntax::Less { "@{" } else { "#{" };
        let (mut done, mut rest) = (String::new(), text);
        while let Some(start) = rest.find(opening) {
            let Some((inner, after)) = bracketed(&rest[start + 1..]) else { break };
            let name = inner.trim().rsplit_once('$').filter(|(module, _)| is_plain(module));
            let value = self.get(name.map_or(inner, |(_, name)| name)).map(unquoted);
            let is_text =
                |value: &&str| !value.contains(['"', '\'']) && (value.starts_with('(') || !value.contains('('));
            done.push_str(&rest[..start]);
            done.push_str(if inner == "&" { inner } else { value.filter(is_text).unwrap_or("\u{1}") });
            rest = after;
            if done.len() > MAX_VALUE_BYTES {
                return HOLE.to_string();
            }
        }
        done + rest
    }

    /// A mixin's parameters, with the arguments of a call.
    pub fn bind(&self, parameters: &str, arguments: &str, syntax: Syntax) -> Vec<(String, String)> {
        let list = |text| split(text, if str::contains(text, ';') { b';' } else { b',' });
        let named = |text| split_pair(text).filter(|(name, _)| name.starts_with(['$', '@']));
        let given = list(arguments);
        let bind = |(index, parameter): (usize, _)| {
            let (name, default) = named(parameter).unwrap_or((parameter, "\u{1}"));
            let by_name = given.iter().filter_map(|one| named(one)).find(|(other, _)| *other == name);
            let by_place = given.get(index).copied().filter(|one| named(one).is_none());
            let value = by_name.map(|(_, value)| value).or(by_place).unwrap_or(default);
            (name.trim_start_matches(['$', '@']).to_owned(), self.fill(value, syntax))
        };
        list(parameters).into_iter().enumerate().map(bind).collect()
    }

    /// What `@each` binds in each round, if its list or map is written out.
    pub fn rounds(&self, header: &str, syntax: Syntax) -> Option<Vec<Vec<(String, String)>>> {
        let (names, list) = header.split_once(" in ")?;
        let list = self.fill(list.trim(), syntax);
        let inner = bracketed(&list).filter(|(_, after)| after.is_empty()).map_or(list.as_str(), |(inner, _)| inner);
        let commas = split(inner, b',');
        let items = if commas.len() == 1 && split_pair(inner).is_none() { split(inner, b' ') } else { commas };
        let round = |item| {
            let values = split_pair(item).map_or_else(|| vec![item], |(key, value)| vec![key, value]);
            let names = split(names, b',').into_iter().map(|name| name.trim_start_matches('$').to_owned());
            is_plain(unquoted(values[0])).then(|| names.zip(values.into_iter().map(str::to_owned)).collect())
        };
        (items.len() <= MAX_ROUNDS).then(|| items.into_iter().map(round).collect())?
    }

    /// Holes for the variables of a loop that cannot be run.
    pub fn unknown(header: &str) -> Vec<(String, String)> {
        let names = header.split(" in ").next().and_then(|start| start.split(" from ").next()).unwrap_or(header);
        names.split('$').skip(1).map(|piece| (leading_name(piece).0.to_owned(), HOLE.to_string())).collect()
    }
}

fn is_plain(text: &str) -> bool {
    text.chars().all(|letter| is_name_part(letter) || letter == '.')
}
