//! The style rules that won on an element, as the page recorded them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::source::Source;

const MOST_RULES: usize = 100;
const MOST_UTILITIES: usize = 200;
/// Far more than a page records for one rule.
const MAX_RULE_BYTES: usize = 8 << 10;
const MAX_NAME_BYTES: usize = 400;

#[derive(Default)]
pub struct CapturedCascade {
    pub sheets: Vec<CapturedSheet>,
    pub rules: Vec<CapturedRule>,
    /// The rules that define the custom properties which those use.
    pub tokens: Vec<CapturedRule>,
    /// The rules that draw the nearest box around the element, and their tokens.
    pub container_rules: Vec<CapturedRule>,
    pub container_tokens: Vec<CapturedRule>,
    /// The element's classes that look generated.
    pub utilities: Vec<String>,
}

#[derive(Default, Deserialize)]
pub struct CapturedSheet {
    pub kind: SheetKind,
    pub name: Option<String>,
    pub library: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SheetKind {
    /// The dev server named its file.
    File,
    /// It has an address.
    Link,
    /// A CSS-in-JS library fills it.
    Script,
    /// A `style` attribute.
    Attribute,
    #[default]
    #[serde(other)]
    Element,
}

/// Whom a rule styles, when that is not the element itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Styled {
    Parent,
    Ancestor,
    Child,
    Container,
    /// Such as `::before`.
    #[serde(untagged)]
    #[strum(transparent)]
    PseudoElement(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct CapturedRule {
    pub sheet: usize,
    pub selector: String,
    /// Each winning property with its value, as the browser spells them.
    pub won: BTreeMap<String, String>,
    /// The longhands of those that won in part.
    pub only: BTreeMap<String, Vec<String>>,
    /// Among the sheet's rules with this selector and property: which it is, from 0, and how many there are.
    pub twins: BTreeMap<String, (usize, usize)>,
    /// Its other properties, when they are known.
    pub rest: Option<Vec<String>>,
    pub queries: Vec<String>,
    /// When a build made the selector local: the name of its CSS module, or empty.
    pub scoped: Option<String>,
    pub on: Option<Styled>,
    pub when: Option<String>,
    pub matches: Option<u32>,
    /// Of the element that it styles.
    stamp: Option<String>,
    /// The keys of the `sx` props that reached that element.
    pub sx: Vec<String>,
    /// The parts of a library's components that it styles, such as `MuiCard-root`, the most special last.
    pub parts: Vec<String>,
    pub library: Option<String>,
    /// For a token: the browser did not tell that it is used.
    pub guessed: bool,
    /// A sheet that the page could not read may override it.
    pub unsure: bool,
}

impl CapturedRule {
    pub fn stamp(&self) -> Option<Source> {
        Source::parse(self.stamp.as_deref()?, None)
    }
}

impl CapturedCascade {
    pub(super) fn of(value: &Value) -> Self {
        let list = |key: &str, most| value[key].as_array().into_iter().flatten().take(most);
        let is_small = |item: &&Value, limit| item.to_string().len() <= limit;
        let rules = |key| {
            let small = list(key, MOST_RULES).filter(|rule| is_small(rule, MAX_RULE_BYTES));
            small.filter_map(|rule| CapturedRule::deserialize(rule).ok()).collect()
        };
        // Rules name their sheets by number, so one that is junk keeps its place.
        let sheet =
            |item: &Value| is_small(&item, 2 * MAX_NAME_BYTES).then(|| CapturedSheet::deserialize(item).ok())?;
        let names = list("utilities", MOST_UTILITIES).filter_map(Value::as_str);
        Self {
            sheets: list("sheets", MOST_RULES).map(|item| sheet(item).unwrap_or_default()).collect(),
            rules: rules("rules"),
            tokens: rules("tokens"),
            container_rules: rules("containerRules"),
            container_tokens: rules("containerTokens"),
            utilities: names.filter(|name| name.len() <= MAX_NAME_BYTES).map(str::to_owned).collect(),
        }
    }
}
