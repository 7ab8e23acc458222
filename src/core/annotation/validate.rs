//! The rules of a record.

use serde_json::Value;
use strum::VariantNames;

use super::event::{Actor, EventKind};
use super::fingerprint::Fingerprint;
use super::id::{AnnotationId, Rev};
use super::limits::{MAX_ACTOR_NAME, MAX_COMMENT, MAX_EVENTS, MAX_OPERATION_ID, MAX_REASON, MAX_TEXT};
use super::record::{Annotation, Score, viewport_width};
use super::status::Status;
use crate::core::base::Result;
use crate::core::base::check::{self, Field};
use crate::core::base::json::MAX_INTEGER;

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

/// Checks a whole record and gives it `rev`, whatever revision it named.
pub fn annotation(mut value: Value, rev: Rev) -> Result<Annotation> {
    check::object(&value, "the annotation", record)?;
    value["rev"] = rev.into();
    check::typed(value)
}

/// Reads `{fingerprint}`.
pub fn lone_fingerprint(mut request: Value) -> Result<Fingerprint> {
    check::object(&request, "the request", |request| request.key("fingerprint").object(fingerprint))?;
    check::typed(request["fingerprint"].take())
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::core::base::text;
    use crate::core::testing::record_json;

    fn problems(change: impl FnOnce(&mut Value)) -> Vec<String> {
        let mut value = record_json("a");
        change(&mut value);
        match annotation(value, 1) {
            Err(error) => serde_json::from_value(error.details().unwrap().clone()).unwrap(),
            Ok(_) => Vec::new(),
        }
    }

    #[test]
    fn lengths_count_utf16_units() {
        assert!(problems(|record| record["comment"] = "😀".repeat(5_000).into()).is_empty());
        let found = problems(|record| record["comment"] = ("😀".repeat(5_000) + "x").into());
        assert_eq!(found, ["comment must be text of 0 to 10000 characters"]);
        assert_eq!(text::clip("a😀b", 2), "a");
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
