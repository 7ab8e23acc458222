//! Literals to search the source for, when no line is known or the line has moved.

use serde::Serialize;

use crate::core::annotation::Captured;

const MARKUP: &str = "*.{html,jsx,tsx,js,ts,vue,svelte}";
const CSS_MODULES: &str = "*.module.{css,scss,less}";

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SearchHints<'a> {
    pub grep_queries: Vec<GrepQuery>,
    pub dom_context: &'a str,
    pub tag_name: &'a str,
    pub classes: Vec<&'a str>,
}

#[derive(Debug, Serialize)]
pub struct GrepQuery {
    pub query: String,
    pub glob: &'static str,
    pub confidence: Confidence,
}

#[derive(Clone, Copy, Debug, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Confidence {
    High,
    Medium,
    Low,
}

impl<'a> SearchHints<'a> {
    pub fn of(captured: Captured<'a>) -> Self {
        use Confidence::{High, Low, Medium};
        let mut grep_queries = Vec::new();
        let mut add = |query: Option<String>, glob, confidence| {
            grep_queries.extend(query.map(|query| GrepQuery { query, glob, confidence }));
        };
        let attribute = |name: &str, value: Option<&str>| Some(format!("{name}=\"{}\"", value?));

        add(attribute("data-annotate", captured.annotate_id()), MARKUP, High);
        add(attribute("data-testid", captured.test_id()), MARKUP, High);
        add(attribute("id", captured.id()), MARKUP, High);
        add(attribute("aria-label", captured.label()), MARKUP, High);
        add(captured.text().and_then(longest_literal), MARKUP, Medium);
        add(attribute("role", captured.role()), MARKUP, Medium);
        for name in captured.module_classes().take(3) {
            add(Some(format!(".{name}")), CSS_MODULES, Medium);
        }
        let classes = captured.classes();
        for class in classes.iter().take(3) {
            add(Some((*class).to_owned()), MARKUP, Low);
        }
        let dom_context = captured.dom_path().unwrap_or_default();
        Self { grep_queries, dom_context, tag_name: captured.tag_name(), classes }
    }
}

/// The longest stretch of text that source would spell the same way: no line break, nothing that markup escapes, and
/// no half of a character that was cut.
fn longest_literal(text: &str) -> Option<String> {
    let stretches = text.split(['\n', '\r', '\u{fffd}', '\u{a0}', '…', '&', '<', '>']).map(str::trim);
    stretches.rev().max_by_key(|stretch| stretch.len()).filter(|stretch| !stretch.is_empty()).map(str::to_owned)
}
