//! Codex's TOML.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, value};

use super::entry::Entry;
use super::servers::Servers;
use crate::core::base::Result;

/// Longer than `watch_annotations` can wait.
const TOOL_TIMEOUT_SECONDS: i64 = 150;

pub struct TomlServers {
    document: DocumentMut,
    key: &'static str,
    /// toml_edit writes LF whatever it read.
    uses_crlf: bool,
}

impl TomlServers {
    pub fn parse(text: &str, key: &'static str) -> Result<Self, String> {
        // The library's own message quotes the line, which may hold another server's key.
        let document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
            format!("{} on line {} column {column}", error.message(), before.matches('\n').count() + 1)
        })?;
        if document.get(key).is_some_and(|servers| !servers.is_table_like()) {
            return Err(format!("its {key} must be a table"));
        }
        Ok(Self { document, key, uses_crlf: text.contains("\r\n") })
    }
}

impl Servers for TomlServers {
    fn entry(&self, name: &str) -> Option<Entry> {
        let fields = self.document.get(self.key)?.get(name)?;
        let arguments = fields.get("args").and_then(Item::as_array).into_iter().flatten();
        let env = fields.get("env").and_then(Item::as_table_like);
        Some(Entry {
            transport: None,
            command: fields.get("command").and_then(Item::as_str).unwrap_or_default().to_owned(),
            args: arguments.filter_map(|argument| argument.as_str().map(str::to_owned)).collect(),
            env: env.map(|env| env.iter().map(|(name, text)| (name.to_owned(), text.as_str().into())).collect()),
        })
    }

    fn set(&mut self, name: &str, entry: &Entry) {
        let servers = self.document.entry(self.key).or_insert_with(|| {
            let mut headless = Table::new();
            headless.set_implicit(true);
            headless.into()
        });
        if !servers.get(name).is_some_and(Item::is_table_like) {
            servers[name] = if servers.is_table() { Table::new().into() } else { value(InlineTable::new()) };
        }
        let fields = &mut servers[name];
        fields["command"] = value(&entry.command);
        fields["args"] = value(entry.args.iter().collect::<Array>());
        fields["tool_timeout_sec"].or_insert(value(TOOL_TIMEOUT_SECONDS));
        if let Some(env) = &entry.env {
            fields["env"] =
                value(env.iter().filter_map(|(name, text)| Some((name, text.as_str()?))).collect::<InlineTable>());
        }
    }

    fn remove(&mut self, name: &str) {
        if let Some(servers) = self.document.get_mut(self.key).and_then(Item::as_table_like_mut) {
            servers.remove(name);
        }
    }

    fn text(&self) -> String {
        let text = self.document.to_string();
        if self.uses_crlf { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }
    }
}
