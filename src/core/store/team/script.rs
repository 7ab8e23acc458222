//! The migration. Its limits and its lifecycle are filled in from the core's, so the two cannot drift apart.

use std::fmt::Display;

use strum::{VariantArray, VariantNames};

use super::answers::PAGE;
use crate::core::annotation::claim::SILENCE_MS;
use crate::core::annotation::lifecycle::Action;
use crate::core::annotation::{AnnotationId, Score, Status, extras, limits, validate};
use crate::core::base::{VERSION, json};
use crate::core::store::query::NAMELESS;

/// The `:line:column` that ends a source location.
pub const POSITION: &str = ":0*[1-9][0-9]{0,8}:[0-9]{1,9}$";

const PARTS: [&str; 10] = [
    include_str!("sql/0_guard.sql"),
    include_str!("sql/1_tables.sql"),
    include_str!("sql/2_derived.sql"),
    include_str!("sql/3_log.sql"),
    include_str!("sql/4_reading.sql"),
    include_str!("sql/5_writing.sql"),
    include_str!("sql/6_views.sql"),
    include_str!("sql/7_checks.sql"),
    include_str!("sql/8_actions.sql"),
    include_str!("sql/9_access.sql"),
];

/// Safe to repeat, on an empty database and on one that web-remarq provisioned.
///
/// It is one statement, so that a client which goes on after an error cannot get past the guard.
pub fn script() -> String {
    let values: [(&str, &dyn ToString); _] = [
        ("TABLES", &literals(created("create table if not exists ").map(first_word))),
        ("INDEXES", &literals(created("create index if not exists ").map(index_name))),
        ("FUNCTIONS", &literals(created("create or replace function ").map(first_word))),
        ("TRIGGERS", &literals(created("create or replace trigger ").map(first_word))),
        ("STEPS", &steps()),
        ("STATUSES", &literals(<Status as VariantNames>::VARIANTS.iter().copied())),
        ("SCORES", &literals(Score::VARIANTS.iter().copied())),
        ("FINGERPRINT_TEXTS", &literals(validate::NULLABLE_FINGERPRINT_TEXT)),
        ("ID_PATTERN", &"^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$"),
        ("ID_RULE", &AnnotationId::RULE),
        ("POSITION", &POSITION),
        ("NAMELESS", &NAMELESS),
        ("PAGE", &PAGE),
        ("SILENCE_MS", &SILENCE_MS),
        ("MAX_DEPTH", &json::MAX_DEPTH),
        ("MAX_ACTOR_NAME", &limits::MAX_ACTOR_NAME),
        ("MAX_COMMENT", &limits::MAX_COMMENT),
        ("MAX_INTEGER", &json::MAX_INTEGER),
        ("MAX_OPERATION_ID", &limits::MAX_OPERATION_ID),
        ("MAX_REASON", &limits::MAX_REASON),
        ("MAX_TEXT", &limits::MAX_TEXT),
        ("MAX_AMENDMENTS", &extras::MAX_AMENDMENTS),
        ("MAX_FORMER_COMMENTS", &extras::MAX_FORMER_COMMENTS),
        ("MAX_IMAGES", &extras::MAX_IMAGES),
        ("MAX_IMAGE_BYTES", &extras::MAX_IMAGE_BYTES),
        ("MAX_IMAGE_ID", &extras::MAX_IMAGE_ID),
        ("MAX_REMOVED_IMAGES", &extras::MAX_REMOVED_IMAGES),
        ("MAX_REPLIES", &extras::MAX_REPLIES),
        ("MAX_STYLE_CHANGES", &extras::MAX_STYLE_CHANGES),
    ];
    let fill = |sql: String, (name, value): &(&str, &dyn ToString)| {
        sql.replace(&format!("{{{{{name}}}}}"), &value.to_string())
    };
    let body = values.iter().fold(PARTS.join("\n"), fill);
    let title = format!("-- remarq {VERSION}: team mode. Run this in Supabase's SQL editor. It is safe to repeat.");
    format!("{title}\n\ndo $remarq$ begin\nset local client_min_messages = warning;\n\n{body}\nend $remarq$;\n")
}

/// The rest of each line that starts with these words. The guard learns its names this way, so none is forgotten.
fn created(opening: &'static str) -> impl Iterator<Item = &'static str> {
    let lines = PARTS.into_iter().flat_map(str::lines);
    lines.filter_map(move |line| line.strip_prefix(opening))
}

fn first_word(text: &str) -> &str {
    text.split([' ', '(']).next().unwrap_or(text)
}

/// Takes `NAME on SCHEMA.TABLE`. An index lies in the schema of its table.
fn index_name(definition: &str) -> String {
    let (name, table) = definition.split_once(" on ").unwrap_or_default();
    let (schema, _) = table.split_once('.').unwrap_or_default();
    format!("{schema}.{name}")
}

fn steps() -> String {
    let row = |action: &Action| {
        let (name, rule): (&str, _) = (action.into(), action.rule());
        let needs = literals(rule.from);
        format!(
            "('{name}', array[{needs}], '{}', '{}', {}, {})",
            rule.to,
            rule.event,
            action.room(),
            action.is_verdict()
        )
    };
    Action::VARIANTS.iter().filter(|action| action.is_for_reviewers()).map(row).collect::<Vec<_>>().join(",\n    ")
}

fn literals(names: impl IntoIterator<Item = impl Display>) -> String {
    names.into_iter().map(|name| format!("'{name}'")).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_blank_is_filled() {
        let script = super::script();
        assert_eq!(script.lines().find(|line| line.contains("{{")), None);
        assert!(script.contains("('reject', array['fixed_unverified'], 'pending', 'rejected', 500, true)"));
    }
}
