//! Generated input for the code that reads what strangers send. Seeded, so that a failure can be repeated.

use proptest::prelude::*;
use proptest::sample::select;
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
use crate::core::testing::{holds_both_ways, record_json, scratch_workspace, seeded};

const KEYS: &str = "id comment route viewport viewportBucket timestamp status rev lifecycle qualityCheck fingerprint \
    fingerprint/tagName fingerprint/siblingIndex fingerprint/stableClasses fingerprint/textContent \
    fingerprint/sourceLocation fingerprint/detectedSource fingerprint/cssModules fingerprint/rawClasses fingerprint/also \
    fingerprint/callSites fingerprint/dataDs fingerprint/props lifecycle/0/type lifecycle/0/actor lifecycle/0/timestamp \
    lifecycle/0/opId lifecycle/0/rev lifecycle/0/server lifecycle/0/summary";

/// Text made of the pieces that confuse parsers of addresses.
pub fn address() -> impl Strategy<Value = String> {
    r"(localhost|LOCALHOST|127\.0\.0\.1|\[::1\]|evil\.test|:80|:1817|:\*|%2e|%00|[.:@/\\#? \t。０-９]){0,5}"
}

/// A host and port whose meaning is known, since it was put together from parts.
#[derive(Clone, Debug)]
pub struct Authority {
    pub text: String,
    /// Nothing when the text holds more than a host and a port.
    pub meaning: Option<(&'static str, u16)>,
}

pub fn authority() -> impl Strategy<Value = Authority> {
    let hosts = [
        "localhost",
        "127.0.0.1",
        "[::1]",
        "app.localhost",
        "evil.test",
        "localhost.evil.test",
        "evillocalhost",
        "127.0.0.1.evil.test",
    ];
    let more = ["evil.test@~", "localhost@~", "~@evil.test", "~/evil", "~\\evil", "~#evil", "~?evil", "~:*", "~%00"];
    let parts = (
        select(hosts.to_vec()),
        any::<bool>(),
        select(vec![80, 1817, 3000]),
        prop::option::weighted(0.3, select(more.to_vec())),
    );
    parts.prop_map(|(host, is_shouted, port, more)| {
        let name = if is_shouted { host.to_uppercase() } else { host.to_owned() };
        let bare = if port == 80 { name } else { format!("{name}:{port}") };
        Authority { text: more.unwrap_or("~").replace('~', &bare), meaning: more.is_none().then_some((host, port)) }
    })
}

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        select(vec![0, 1, 1 << 31, 1 << 32, (1 << 53) - 1, 1 << 63, u64::MAX]).prop_map(Value::from),
        r"(?s).{0,12}".prop_map(Value::from),
        r"(\.\./|/|src/a\.tsx|:|-1|0|7|4294967296|x|\x00|😀|```|\n---\n){0,6}".prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 16, 4, |inner| {
        let fields = prop::collection::vec(("file|line|column|raw|tagName|type|score", inner.clone()), 0..4);
        prop_oneof![prop::collection::vec(inner, 0..4).prop_map(Value::from), fields.prop_map(Value::from_iter)]
    })
}

/// A valid record with a few values replaced, and the keys of those.
fn damaged_record() -> impl Strategy<Value = (Value, Vec<&'static str>)> {
    let key = select(Vec::from_iter(KEYS.split(' ')));
    prop::collection::vec((key, any_json()), 1..3).prop_map(|changes| {
        let (mut record, keys) = (record_json("a"), changes.iter().map(|(key, _)| *key).collect());
        for (key, value) in changes {
            let path = format!("/{key}");
            let (parent, name) = path.rsplit_once('/').unwrap();
            if let Some(Value::Object(fields)) = record.pointer_mut(parent) {
                fields.insert(name.to_owned(), value);
            }
        }
        (record, keys)
    })
}

#[test]
fn a_record_is_refused_for_a_field_that_was_damaged_or_else_works_everywhere() {
    holds_both_ways(damaged_record(), |(record, damaged)| {
        let annotation = match validate::annotation(json::parse(record.to_string().into_bytes()).unwrap(), 1) {
            Ok(annotation) => annotation,
            Err(error) => {
                let is_named = |key: &&str| error.to_string().starts_with(&key.replace("/0", "[0]").replace('/', "."));
                prop_assert!(error.kind == ErrorKind::Invalid && damaged.iter().any(is_named), "{error}");
                return Ok(false);
            }
        };
        let (_folder, workspace) = scratch_workspace();
        records::put(&workspace.queue, annotation.clone(), None).unwrap();
        prop_assert_eq!(&workspace.queue.get(&annotation.id).unwrap(), &annotation);
        prop_assert!(ticket::is_about(&workspace.presenter.ticket(&annotation), &annotation.id));
        let search = Query { search: Some(annotation.comment.clone()), order: Order::Relevance, ..Query::default() };
        workspace.queue.list(&search).unwrap();
        let exported = export::document(&workspace.queue, &workspace.presenter, ExportFormat::Json, None).unwrap();
        prop_assert_eq!(StoreFile::parse(exported.into_bytes()).unwrap().annotations, [annotation]);
        Ok(true)
    });
}

#[test]
fn a_store_file_accounts_for_every_record() {
    holds_both_ways((damaged_record(), prop_oneof![any_json(), Just(json!({}))]), |((record, _), extras)| {
        let file = json!({ "annotations": [record_json("sound"), record], "extras": { "a": extras } });
        let read = StoreFile::parse(file.to_string().into_bytes()).unwrap();
        prop_assert_eq!(read.annotations.len() + read.skipped.len(), 2);
        prop_assert_eq!(read.annotations[0].id.as_str(), "sound");
        Ok(read.skipped.is_empty())
    });
}

#[test]
fn a_pages_action_is_understood_or_invalid() {
    let annotation = prop_oneof![damaged_record().prop_map(|(record, _)| record), any_json()];
    let field = ("rev|comment|previous|message|changes|reason|actorName|qualityCheck", any_json());
    holds_both_ways(
        ("create|edit|reply|compare|verify|dismiss", annotation, field),
        |(action, annotation, (key, value))| {
            let body = json!({ "action": action, "operationId": "1", "rev": 1, "annotation": annotation, key: value });
            let refusal =
                PageAction::parse(&AnnotationId::parse("a").unwrap(), body, None).err().map(|error| error.kind);
            prop_assert!(matches!(refusal, None | Some(ErrorKind::Invalid)));
            Ok(refusal.is_none())
        },
    );
}

fn is_allowed(authority: &str) -> bool {
    let pattern = OriginPattern::parse("http://localhost:*").unwrap();
    parse_origin(&format!("http://{authority}")).is_some_and(|origin| pattern.matches(&origin))
}

#[test]
fn an_origin_matches_exactly_when_a_browser_means_that_host() {
    holds_both_ways(authority(), |Authority { text, meaning }| {
        prop_assert_eq!(is_allowed(&text), matches!(meaning, Some(("localhost", _))));
        Ok(is_allowed(&text))
    });
}

#[test]
fn no_jumble_matches_another_host() {
    holds_both_ways(address(), |text| {
        let names_localhost = !text.contains("evil") && text.to_lowercase().contains("localhost");
        prop_assert!(names_localhost || !is_allowed(&text));
        Ok(is_allowed(&text))
    });
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_string_that_javascript_writes_is_read(units in prop::collection::vec(0xD7F0..0xE010_u16, 0..8)) {
        let escaped: String = units.iter().map(|unit| format!("\\u{unit:04x}")).collect();
        let read = json::parse(format!("\"{escaped}\"").into_bytes()).unwrap();
        prop_assert_eq!(read, String::from_utf16_lossy(&units));
    }
}
