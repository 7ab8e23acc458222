//! Generated input for the code that reads what strangers send. Seeded, so that a failure can be repeated.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::core::annotation::exchange_file::StoreFile;
use crate::core::annotation::page_action::PageAction;
use crate::core::annotation::{AnnotationId, validate};
use crate::core::base::{ErrorKind, json};
use crate::core::present::export::{self, ExportFormat};
use crate::core::present::ticket;
use crate::core::project::origin::{OriginPattern, parse_origin};
use crate::core::queue::records;
use crate::core::store::{Order, Query};
use crate::core::testing::{record_json, scratch_workspace};

const KEYS: &str = "id comment route viewport viewportBucket timestamp status rev lifecycle qualityCheck fingerprint \
    fingerprint/tagName fingerprint/siblingIndex fingerprint/stableClasses fingerprint/textContent \
    fingerprint/sourceLocation fingerprint/detectedSource fingerprint/cssModules fingerprint/rawClasses fingerprint/also \
    fingerprint/callSites fingerprint/dataDs fingerprint/props lifecycle/0/type lifecycle/0/actor lifecycle/0/timestamp \
    lifecycle/0/opId lifecycle/0/rev lifecycle/0/server lifecycle/0/summary";

pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Text made of the pieces that confuse parsers of addresses.
pub fn address() -> impl Strategy<Value = String> {
    r"(localhost|LOCALHOST|127\.0\.0\.1|\[::1\]|evil\.test|:80|:1817|:\*|%2e|%00|[.:@/\\#? \t。０-９]){0,5}"
}

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        prop::sample::select(vec![0, 1, 1 << 31, 1 << 32, (1 << 53) - 1, 1 << 63, u64::MAX]).prop_map(Value::from),
        r"(?s).{0,12}".prop_map(Value::from),
        r"(\.\./|/|src/a\.tsx|:|-1|0|7|4294967296|x|\x00|😀|```|\n---\n){0,6}".prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 16, 4, |inner| {
        let fields = prop::collection::vec(("file|line|column|raw|tagName|type|score", inner.clone()), 0..4);
        prop_oneof![prop::collection::vec(inner, 0..4).prop_map(Value::from), fields.prop_map(Value::from_iter)]
    })
}

/// A valid record with a few values replaced.
fn damaged_record() -> impl Strategy<Value = Value> {
    let key = prop::sample::select(Vec::from_iter(KEYS.split(' ')));
    prop::collection::vec((key, any_json()), 1..3).prop_map(|changes| {
        let mut record = record_json("a");
        for (key, value) in changes {
            let path = format!("/{key}");
            let (parent, name) = path.rsplit_once('/').unwrap();
            if let Some(Value::Object(fields)) = record.pointer_mut(parent) {
                fields.insert(name.to_owned(), value);
            }
        }
        record
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_record_is_refused_or_else_works_everywhere(record in damaged_record()) {
        let annotation = match validate::annotation(json::parse(record.to_string().into_bytes()).unwrap(), 1) {
            Err(error) if error.kind == ErrorKind::Invalid => return Ok(()),
            accepted => accepted.unwrap(),
        };
        let (_folder, workspace) = scratch_workspace();
        records::put(&workspace.queue, annotation.clone(), None).unwrap();
        prop_assert_eq!(&workspace.queue.get(&annotation.id).unwrap(), &annotation);
        prop_assert!(ticket::is_about(&workspace.presenter.ticket(&annotation), &annotation.id));
        let search = Query { search: Some(annotation.comment.clone()), order: Order::Relevance, ..Query::default() };
        workspace.queue.list(&search).unwrap();
        let exported = export::document(&workspace.queue, &workspace.presenter, ExportFormat::Json, None).unwrap();
        prop_assert_eq!(StoreFile::parse(exported.into_bytes()).unwrap().annotations, [annotation]);
    }

    #[test]
    fn a_store_file_accounts_for_every_record(record in damaged_record(), extras in any_json()) {
        let file = json!({ "annotations": [record, record_json("b")], "extras": { "a": extras } });
        let read = StoreFile::parse(file.to_string().into_bytes()).unwrap();
        prop_assert_eq!(read.annotations.len() + read.skipped.len(), 2);
    }

    #[test]
    fn a_pages_action_is_understood_or_invalid(
        action in "create|edit|reply|compare|verify|dismiss",
        annotation in prop_oneof![damaged_record(), any_json()],
        (key, value) in ("rev|comment|previous|message|changes|reason|actorName|qualityCheck", any_json()),
    ) {
        let body = json!({ "action": action, "operationId": "1", "rev": 1, "annotation": annotation, key: value });
        let parsed = PageAction::parse(&AnnotationId::parse("a").unwrap(), body, None);
        prop_assert!(parsed.err().is_none_or(|error| error.kind == ErrorKind::Invalid));
    }

    #[test]
    fn any_string_that_javascript_writes_is_read(units in prop::collection::vec(0xD7F0..0xE010_u16, 0..8)) {
        let escaped: String = units.iter().map(|unit| format!("\\u{unit:04x}")).collect();
        let read = json::parse(format!("\"{escaped}\"").into_bytes()).unwrap();
        prop_assert_eq!(read, String::from_utf16_lossy(&units));
    }

    #[test]
    fn an_origin_matches_only_the_host_that_a_browser_means(rest in address()) {
        let text = format!("http://{rest}");
        if parse_origin(&text).is_some_and(|origin| OriginPattern::parse("http://localhost:*").unwrap().matches(&origin)) {
            prop_assert!(!text.contains("evil") && text.to_lowercase().contains("localhost"), "{text}");
        }
    }
}
