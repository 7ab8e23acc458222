//! JSON with comments and trailing commas.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use serde_json::Value;

use super::entry::Entry;
use super::servers::Servers;
use crate::core::base::Result;

pub struct JsonServers {
    root: CstRootNode,
    key: &'static str,
}

impl JsonServers {
    pub fn parse(text: &str, key: &'static str) -> Result<Self, String> {
        // No more than editors accept themselves.
        let options = ParseOptions {
            allow_comments: true,
            allow_trailing_commas: true,
            allow_loose_object_property_names: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            ..ParseOptions::default()
        };
        let root = CstRootNode::parse(text, &options).map_err(|error| error.to_string())?;
        if root.value().is_some_and(|value| value.as_object().is_none()) {
            return Err("it must hold an object".into());
        }
        let servers = root.object_value().and_then(|object| object.get(key));
        if servers.is_some_and(|servers| servers.object_value().is_none()) {
            return Err(format!("its {key:?} must be an object"));
        }
        Ok(Self { root, key })
    }

    fn servers(&self) -> Option<CstObject> {
        self.root.object_value()?.object_value(self.key)
    }
}

impl Servers for JsonServers {
    fn entry(&self, name: &str) -> Option<Entry> {
        let fields = self.servers()?.get(name)?.value()?.to_serde_value()?;
        Some(serde_json::from_value(fields).unwrap_or_default())
    }

    fn set(&mut self, name: &str, entry: &Entry) {
        let object = self.root.object_value_or_set().object_value_or_set(self.key).object_value_or_set(name);
        for (key, value) in serde_json::json!(entry).as_object().into_iter().flatten() {
            match object.get(key) {
                Some(property) => property.set_value(input(value)),
                None => drop(object.append(key, input(value))),
            }
        }
    }

    fn remove(&mut self, name: &str) {
        if let Some(property) = self.servers().and_then(|servers| servers.get(name)) {
            property.remove();
        }
    }

    fn text(&self) -> String {
        self.root.to_string()
    }
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => {
            CstInputValue::Object(fields.iter().map(|(key, value)| (key.clone(), input(value))).collect())
        }
    }
}
