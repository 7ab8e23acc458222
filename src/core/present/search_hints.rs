//! Literals to search the source for, when no line is known or the line has moved.

use serde::Serialize;

use super::record::Fingerprint;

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
    pub fn of(fingerprint: &'a Fingerprint) -> Self {
        use Confidence::{High, Low, Medium};
        let mut grep_queries = Vec::new();
        let mut add = |query: Option<String>, glob, confidence| {
            grep_queries.extend(query.map(|query| GrepQuery { query, glob, confidence }));
        };
        let attribute = |name: &str, key: &str| Some(format!("{name}=\"{}\"", fingerprint.text(key)?));

        add(attribute("data-annotate", "dataAnnotate"), MARKUP, High);
        add(attribute("data-testid", "dataTestId"), MARKUP, High);
        add(attribute("id", "id"), MARKUP, High);
        add(attribute("aria-label", "ariaLabel"), MARKUP, High);
        add(fingerprint.text("textContent").and_then(longest_literal), MARKUP, Medium);
        add(attribute("role", "role"), MARKUP, Medium);
        for module in fingerprint.list("cssModules").iter().take(3) {
            add(module["localName"].as_str().map(|name| format!(".{name}")), CSS_MODULES, Medium);
        }
        let classes = fingerprint.classes();
        for class in classes.iter().take(3) {
            add(Some((*class).to_owned()), MARKUP, Low);
        }
        let dom_context = fingerprint.text("domPath").unwrap_or_default();
        Self { grep_queries, dom_context, tag_name: fingerprint.tag_name(), classes }
    }
}

/// The longest stretch of text that source would spell the same way: no line break, nothing that markup escapes, and
/// no half of a character that was cut.
fn longest_literal(text: &str) -> Option<String> {
    let stretches = text.split(['\n', '\r', '\u{fffd}', '\u{a0}', '…', '&', '<', '>']).map(str::trim);
    stretches.rev().max_by_key(|stretch| stretch.len()).filter(|stretch| !stretch.is_empty()).map(str::to_owned)
}
