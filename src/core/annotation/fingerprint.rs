use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::source::Position;

/// What the page captured about an element. It is kept as sent, unknown keys too, and none of it is trusted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint(Map<String, Value>);

impl Fingerprint {
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key).filter(|value| !value.is_null())
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str().filter(|text| !text.is_empty())
    }

    pub fn list(&self, key: &str) -> &[Value] {
        self.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    pub fn tag_name(&self) -> &str {
        self.text("tagName").unwrap_or_default()
    }

    pub fn classes(&self) -> Vec<&str> {
        self.list("stableClasses").iter().filter_map(Value::as_str).collect()
    }

    /// A build stamp wins over what was detected at run time.
    pub fn source(&self) -> Option<Source> {
        self.stamp().or_else(|| Source::parse(self.text("detectedSource")?, self.text("detectedComponent")))
    }

    pub fn stamp(&self) -> Option<Source> {
        Source::parse(self.text("sourceLocation")?, self.text("componentName"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Source {
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 0, in UTF-16 units.
    pub column: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub component: Option<String>,
    /// The position is as it was captured, and the file no longer confirms it.
    #[serde(skip_serializing_if = "Not::not")]
    pub stale: bool,
}

impl Source {
    pub fn at(file: &str, Position { line, column }: Position, component: Option<&str>) -> Self {
        Self { file: file.to_owned(), line, column, component: component.map(str::to_owned), stale: false }
    }

    /// Reads `file:line:column` from the right, since the file may contain colons.
    fn parse(location: &str, component: Option<&str>) -> Option<Self> {
        let mut parts = location.rsplitn(3, ':');
        let column = parts.next()?.parse().ok()?;
        let line = parts.next()?.parse().ok().filter(|&line| line > 0)?;
        let file = parts.next().filter(|file| !file.is_empty())?.replace('\\', "/");
        Some(Self::at(&file, Position { line, column }, component))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.file, self.line, self.column)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn source_of(fields: Value) -> Option<String> {
        let source = serde_json::from_value::<Fingerprint>(fields).unwrap().source()?;
        Some(format!("{source} {:?}", source.component))
    }

    #[test]
    fn a_stamp_wins_and_keeps_its_own_component() {
        let fields =
            json!({"sourceLocation": "C:\\a.tsx:2:0", "detectedSource": "b.tsx:3:1", "detectedComponent": "B"});
        assert_eq!(source_of(fields).unwrap(), "C:/a.tsx:2:0 None");
    }

    #[test]
    fn a_location_that_is_not_one_gives_no_line() {
        for location in ["a.tsx", "a.tsx:3", "a.tsx:0:0", ":1:1", "a.tsx:x:1", "a.tsx:99999999999:1"] {
            assert_eq!(source_of(json!({ "sourceLocation": location })), None, "{location}");
        }
    }
}
