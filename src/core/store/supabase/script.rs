//! The migration. Its limits and its lifecycle are filled in from the core's, so the two cannot drift apart.

use strum::{VariantArray, VariantNames};

use crate::core::claim::SILENCE_MS;
use crate::core::lifecycle::Action;
use crate::core::record::{AnnotationId, Score, Status, extras, validate};
use crate::core::{VERSION, json};

/// The `:line:column` that ends a source location.
pub const POSITION: &str = ":0*[1-9][0-9]{0,8}:[0-9]{1,9}$";

const PARTS: [&str; 9] = [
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
pub fn script() -> String {
    let values: [(&str, &dyn ToString); _] = [
        ("STEPS", &steps()),
        ("STATUSES", &literals(<Status as VariantNames>::VARIANTS.iter().copied())),
        ("SCORES", &literals(Score::VARIANTS.iter().copied())),
        ("FINGERPRINT_TEXTS", &literals(validate::NULLABLE_FINGERPRINT_TEXT)),
        ("ID_PATTERN", &"^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$"),
        ("ID_RULE", &AnnotationId::RULE),
        ("POSITION", &POSITION),
        ("PAGE", &super::PAGE),
        ("SILENCE_MS", &SILENCE_MS),
        ("MAX_DEPTH", &json::MAX_DEPTH),
        ("MAX_ACTOR_NAME", &validate::MAX_ACTOR_NAME),
        ("MAX_COMMENT", &validate::MAX_COMMENT),
        ("MAX_INTEGER", &validate::MAX_INTEGER),
        ("MAX_OPERATION_ID", &validate::MAX_OPERATION_ID),
        ("MAX_REASON", &validate::MAX_REASON),
        ("MAX_TEXT", &validate::MAX_TEXT),
        ("MAX_FORMER_COMMENTS", &extras::MAX_FORMER_COMMENTS),
        ("MAX_IMAGES", &extras::MAX_IMAGES),
        ("MAX_IMAGE_BYTES", &extras::MAX_IMAGE_BYTES),
        ("MAX_REPLIES", &extras::MAX_REPLIES),
        ("MAX_STYLE_CHANGES", &extras::MAX_STYLE_CHANGES),
    ];
    let fill = |sql: String, (name, value): &(&str, &dyn ToString)| {
        sql.replace(&format!("{{{{{name}}}}}"), &value.to_string())
    };
    let body = values.iter().fold(PARTS.join("\n"), fill);
    let title = format!("-- remarq {VERSION}: team mode. Run this in Supabase's SQL editor. It is safe to repeat.");
    format!("{title}\n\nbegin;\nset local client_min_messages = warning;\n\n{body}\ncommit;\n")
}

fn steps() -> String {
    let row = |action: &Action| {
        let (name, rule): (&str, _) = (action.into(), action.rule());
        let needs = literals(rule.from.iter().map(Into::into));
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

fn literals(names: impl IntoIterator<Item = &'static str>) -> String {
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
