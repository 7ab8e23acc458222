//! Checks JSON against rules. Problems are collected, each with the path of its field, so one answer names them all.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::error::{Error, Result};
use super::json;
use super::text::{clip, length};

const MAX_PROBLEMS: usize = 20;

pub fn typed<T: DeserializeOwned>(checked: Value) -> Result<T> {
    serde_json::from_value(checked).map_err(|error| Error::invalid(error.to_string()))
}

/// For `deserialize_with`: reads one item, a list of them, or null.
pub fn one_or_more<'de, T: DeserializeOwned, D: Deserializer<'de>>(input: D) -> Result<Vec<T>, D::Error> {
    let items = match Value::deserialize(input)? {
        Value::Null => Vec::new(),
        Value::Array(items) => items,
        one => vec![one],
    };
    serde_json::from_value(items.into()).map_err(serde::de::Error::custom)
}

/// Applies `rules` to the fields of an object.
pub fn object(value: &Value, name: &str, rules: impl FnOnce(&mut Field<'_>)) -> Result<()> {
    if !value.is_object() {
        return Err(Error::invalid(format!("{name} must be an object")));
    }
    if json::depth(value) > json::MAX_DEPTH {
        return Err(Error::invalid(format!("{name} nests more than {} levels deep", json::MAX_DEPTH)));
    }
    let mut problems = Vec::new();
    rules(&mut Field { value, path: String::new(), is_optional: false, problems: &mut problems });
    if problems.is_empty() { Ok(()) } else { Err(Error::invalid_fields(problems)) }
}

/// A value under inspection, and where it was found.
pub struct Field<'a> {
    value: &'a Value,
    path: String,
    is_optional: bool,
    problems: &'a mut Vec<String>,
}

impl Field<'_> {
    pub fn value(&self) -> &Value {
        self.value
    }

    pub fn key(&mut self, key: &str) -> Field<'_> {
        let path = if self.path.is_empty() { key.to_owned() } else { format!("{}.{key}", self.path) };
        Field { value: &self.value[key], path, is_optional: false, problems: self.problems }
    }

    /// A key that may be absent or null.
    pub fn optional(&mut self, key: &str) -> Field<'_> {
        Field { is_optional: true, ..self.key(key) }
    }

    pub fn only_keys(&mut self, known: &[&str]) {
        let keys = self.value.as_object().into_iter().flat_map(|fields| fields.keys());
        for unknown in keys.filter(|key| !known.contains(&key.as_str())).take(MAX_PROBLEMS) {
            self.report(format!("{:?} is not a known field; the fields are {}", clip(unknown, 64), known.join(", ")));
        }
    }

    pub fn satisfies(&mut self, rule: impl std::fmt::Display, holds: impl FnOnce(&Value) -> bool) -> bool {
        let is_absent = self.value.is_null();
        let is_valid = !is_absent && holds(self.value);
        if !(is_valid || is_absent && self.is_optional) {
            let verb = if is_absent { "is required and must be" } else { "must be" };
            self.report(format!("{} {verb} {rule}", self.path));
        }
        is_valid
    }

    pub fn text(&mut self, min: usize, max: usize) {
        self.satisfies(format_args!("text of {min} to {max} characters"), |value| {
            value.as_str().is_some_and(|text| (min..=max).contains(&length(text)))
        });
    }

    pub fn integer(&mut self, min: u64, max: u64) {
        self.satisfies(format_args!("a whole number from {min} to {max}"), |value| {
            value.as_u64().is_some_and(|number| (min..=max).contains(&number))
        });
    }

    pub fn one_of(&mut self, names: &[&str]) {
        self.satisfies(format_args!("one of {}", names.join(", ")), |value| {
            value.as_str().is_some_and(|name| names.contains(&name))
        });
    }

    pub fn one_or_more_of(&mut self, names: &[&str]) {
        if self.value.is_array() { self.list(0, 50, |item| item.one_of(names)) } else { self.one_of(names) }
    }

    pub fn object(&mut self, rules: impl FnOnce(&mut Field<'_>)) {
        if self.satisfies("an object", Value::is_object) {
            rules(self);
        }
    }

    pub fn list(&mut self, min: usize, max: usize, rules: impl Fn(&mut Field<'_>)) {
        let fits = |value: &Value| value.as_array().is_some_and(|items| (min..=max).contains(&items.len()));
        if self.satisfies(format_args!("a list of {min} to {max} items"), fits) {
            for (index, value) in self.value.as_array().into_iter().flatten().enumerate() {
                let path = format!("{}[{index}]", self.path);
                rules(&mut Field { value, path, is_optional: false, problems: self.problems });
            }
        }
    }

    fn report(&mut self, problem: String) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(problem);
        }
    }
}
