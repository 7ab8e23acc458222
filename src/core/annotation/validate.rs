//! The limits of a record. Problems are collected, each with the path of its field, so one answer names them all.

use serde::de::DeserializeOwned;
use serde_json::Value;
use strum::VariantNames;

use super::{Actor, Annotation, AnnotationId, EventKind, Rev, Score, Status, viewport_width};
use crate::core::{Error, Result, json};

pub const MAX_COMMENT: usize = 10_000;
pub const MAX_REASON: usize = 2_000;
pub const MAX_ACTOR_NAME: usize = 200;
pub const MAX_OPERATION_ID: usize = 128;
pub const MAX_EVENTS: usize = 500;
pub const MAX_TEXT: usize = 2_048;
/// The largest integer that JavaScript holds exactly.
pub const MAX_INTEGER: u64 = (1 << 53) - 1;
const MAX_PROBLEMS: usize = 20;

pub const KEYS: [&str; 11] = [
    "id",
    "comment",
    "fingerprint",
    "route",
    "viewport",
    "viewportBucket",
    "timestamp",
    "status",
    "lifecycle",
    "qualityCheck",
    "rev",
];

pub const NULLABLE_FINGERPRINT_TEXT: [&str; 11] = [
    "dataAnnotate",
    "dataTestId",
    "id",
    "textContent",
    "role",
    "ariaLabel",
    "parentAnchor",
    "sourceLocation",
    "componentName",
    "detectedSource",
    "detectedComponent",
];

/// Length as JavaScript counts it.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Cuts text to a limit, between characters.
pub fn clip(text: &str, limit: usize) -> &str {
    let mut used = 0;
    let end = text.char_indices().find(|(_, character)| {
        used += character.len_utf16();
        used > limit
    });
    end.map_or(text, |(at, _)| &text[..at])
}

/// Checks a whole record and gives it `rev`, whatever revision it named.
pub fn annotation(mut value: Value, rev: Rev) -> Result<Annotation> {
    check(&value, "the annotation", record)?;
    value["rev"] = rev.into();
    typed(value)
}

pub fn typed<T: DeserializeOwned>(checked: Value) -> Result<T> {
    serde_json::from_value(checked).map_err(|error| Error::invalid(error.to_string()))
}

/// Reads a checked value that is one item, a list of them, or null.
pub fn one_or_more<T: DeserializeOwned>(checked: Value) -> Result<Vec<T>> {
    match checked {
        Value::Null => Ok(Vec::new()),
        Value::Array(_) => typed(checked),
        one => Ok(vec![typed(one)?]),
    }
}

/// Applies `rules` to the fields of an object.
pub fn check(value: &Value, name: &str, rules: impl FnOnce(&mut Field<'_>)) -> Result<()> {
    if !value.is_object() {
        return Err(Error::invalid(format!("{name} must be an object")));
    }
    if json::depth(value) > json::MAX_DEPTH {
        return Err(Error::invalid(format!("{name} nests more than {} levels deep", json::MAX_DEPTH)));
    }
    let mut problems = Vec::new();
    rules(&mut Field { value, path: String::new(), is_optional: false, problems: &mut problems });
    if problems.is_empty() { Ok(()) } else { Err(Error::Invalid(problems)) }
}

fn record(record: &mut Field<'_>) {
    record.only_keys(&KEYS);
    record.key("id").satisfies(AnnotationId::RULE, |id| id.as_str().is_some_and(|id| AnnotationId::parse(id).is_ok()));
    record.key("comment").text(0, MAX_COMMENT);
    record.key("fingerprint").object(fingerprint);
    record.key("route").text(0, MAX_TEXT);
    record
        .key("viewport")
        .satisfies("a size such as 1280x720", |size| size.as_str().and_then(viewport_width).is_some());
    record.key("viewportBucket").integer(0, 99_999);
    record.key("timestamp").integer(1, MAX_INTEGER);
    record.key("status").one_of(Status::VARIANTS);
    record.key("lifecycle").list(1, MAX_EVENTS, |item| item.object(event));
    record.optional("qualityCheck").object(quality_check);
}

fn fingerprint(fingerprint: &mut Field<'_>) {
    fingerprint.key("tagName").text(1, 64);
    fingerprint.key("domPath").text(0, 4_096);
    // An element without a parent has the index -1.
    fingerprint
        .key("siblingIndex")
        .satisfies("a whole number", |index| index.as_i64().is_some_and(|index| index >= -1));
    fingerprint.key("stableClasses").list(0, 200, |class| class.text(0, 256));
    for key in NULLABLE_FINGERPRINT_TEXT {
        fingerprint.optional(key).text(0, MAX_TEXT);
    }
    fingerprint.optional("rawClasses").list(0, 1_000, |class| class.text(0, MAX_TEXT));
    fingerprint.optional("cssModules").list(0, 1_000, |module| {
        module.object(|module| {
            for key in ["raw", "moduleHint", "localName"] {
                module.key(key).text(0, MAX_TEXT);
            }
        });
    });
}

fn event(event: &mut Field<'_>) {
    event.key("type").one_of(EventKind::VARIANTS);
    event.optional("actor").one_of(Actor::VARIANTS);
    event.key("timestamp").integer(0, MAX_INTEGER);
    event.optional("actorName").text(0, MAX_ACTOR_NAME);
    event.optional("reason").text(0, MAX_REASON);
    event.optional("opId").text(1, MAX_OPERATION_ID);
}

pub fn quality_check(check: &mut Field<'_>) {
    check.key("score").one_of(Score::VARIANTS);
    for key in ["issues", "clarifyingQuestions"] {
        check.key(key).list(0, 50, |item| item.text(0, MAX_COMMENT));
    }
    check.optional("suggestedRewrite").text(0, MAX_COMMENT);
    check.key("refinedBy").one_of(&["designer", "auto"]);
    check.key("timestamp").integer(0, MAX_INTEGER);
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::core::testing::record_json;

    fn problems(change: impl FnOnce(&mut Value)) -> Vec<String> {
        let mut value = record_json("a");
        change(&mut value);
        match annotation(value, 1) {
            Err(Error::Invalid(problems)) => problems,
            other => other.map(|_| Vec::new()).unwrap(),
        }
    }

    #[test]
    fn lengths_count_utf16_units() {
        assert!(problems(|record| record["comment"] = "😀".repeat(5_000).into()).is_empty());
        let found = problems(|record| record["comment"] = ("😀".repeat(5_000) + "x").into());
        assert_eq!(found, ["comment must be text of 0 to 10000 characters"]);
        assert_eq!(clip("a😀b", 2), "a");
    }

    #[test]
    fn every_problem_names_its_field() {
        let found = problems(|record| {
            record["viewport"] = "123456x1".into();
            record["fingerprint"]["stableClasses"] = json!(["ok", 3]);
            record["lifecycle"][0]["opId"] = "".into();
            record["qualityCheck"] = json!([]);
        });
        let fields: Vec<_> = found.iter().filter_map(|problem| problem.split(' ').next()).collect();
        assert_eq!(fields, ["fingerprint.stableClasses[1]", "viewport", "lifecycle[0].opId", "qualityCheck"]);
    }

    #[test]
    fn problems_stop_at_twenty() {
        assert_eq!(problems(|record| record["lifecycle"] = json!(vec![json!({}); 400])).len(), 20);
    }

    #[test]
    fn unknown_keys_are_kept_inside_and_refused_on_top() {
        let mut value = record_json("a");
        value["fingerprint"]["future"] = json!({"a": [1]});
        value["lifecycle"][0]["future"] = true.into();
        let kept = serde_json::to_value(annotation(value.clone(), 1).unwrap()).unwrap();
        assert_eq!((&kept["fingerprint"], &kept["lifecycle"]), (&value["fingerprint"], &value["lifecycle"]));
        assert!(problems(|record| record["future"] = 1.into())[0].starts_with("\"future\" is not a known field"));
    }
}
