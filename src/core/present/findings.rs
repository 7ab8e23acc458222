//! What a comparison may be said to show. `web/common/review/findings.js` words it the same way for people.

use crate::core::annotation::extras::StyleChange;

/// The row that says what was found unchanged (`after`), and what limited the comparison (`before`).
const SCOPE: &str = "(unchanged)";
/// The row that says whether the element has the values that were tried (`before`), and else what differs (`after`).
const ASKED: &str = "(asked)";
const ASPECTS: [&str; 4] = ["contents", "styles", "position", "picture"];
const UNSCOPED: &str = "No difference found in the element's own text and main styles. The rest was not compared.";
const NOTHING_CHANGED: &str = "Nothing changed: contents, styles, position and picture are the same.";

pub fn in_words(rows: &[StyleChange]) -> Vec<String> {
    let asked = rows.iter().find(|row| row.property == ASKED).map(|row| match row.before.as_str() {
        "yes" => "It has the values that were tried.".to_owned(),
        _ => format!("Not as asked: {}.", row.after),
    });
    asked.into_iter().chain(changes_in_words(rows)).collect()
}

fn changes_in_words(rows: &[StyleChange]) -> Vec<String> {
    let scope = rows.iter().find(|row| row.property == SCOPE);
    let mut lines: Vec<String> =
        rows.iter().filter(|row| row.property != SCOPE && row.property != ASKED).map(ToString::to_string).collect();
    if lines.is_empty() {
        return vec![scope.map_or(UNSCOPED.to_owned(), conclusion)];
    }
    lines.extend(scope.map(|scope| scope.before.clone()).filter(|limit| !limit.is_empty()));
    lines
}

fn conclusion(scope: &StyleChange) -> String {
    let is_named = |aspect: &&str| scope.after.split(", ").any(|named| named == *aspect);
    let (agreed, others): (Vec<&str>, Vec<&str>) = ASPECTS.into_iter().partition(is_named);
    if others.is_empty() && scope.before.is_empty() {
        return NOTHING_CHANGED.to_owned();
    }
    let mut sentences = Vec::new();
    if !agreed.is_empty() {
        sentences.push(format!("No difference found in {}.", agreed.join(", ")));
    }
    if !others.is_empty() {
        sentences.push(format!("Not compared: {}.", others.join(", ")));
    }
    if !scope.before.is_empty() {
        sentences.push(scope.before.clone());
    }
    sentences.join(" ")
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn words(rows: Value) -> Vec<String> {
        in_words(&serde_json::from_value::<Vec<StyleChange>>(rows).unwrap())
    }

    #[test]
    fn nothing_changed_takes_every_aspect_and_no_limit() {
        let scope = |limit: &str, agreed: &str| json!({ "property": SCOPE, "before": limit, "after": agreed });
        let all = "contents, styles, position, picture";
        assert_eq!(words(json!([scope("", all)])), [NOTHING_CHANGED]);
        assert_eq!(words(json!([])), [UNSCOPED]);
        assert_eq!(
            words(json!([scope("", "contents, position")])),
            ["No difference found in contents, position. Not compared: styles, picture."]
        );
        assert_eq!(words(json!([scope("Old page.", all)])), [format!("No difference found in {all}. Old page.")]);
        let change = json!({ "property": "color", "before": "#000000", "after": "#ff0000" });
        assert_eq!(words(json!([change, scope("Narrower.", all)])), ["color #000000 → #ff0000", "Narrower."]);
    }
}
