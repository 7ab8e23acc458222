//! An editor's settings file, changed in one entry and nowhere else.

use super::entry::Entry;
use super::json_settings::JsonServers;
use super::servers::Servers;
use super::toml_settings::TomlServers;
use crate::core::base::Result;
use crate::core::base::text::BOM;

pub enum Format {
    Json,
    Toml,
}

pub struct Settings {
    servers: Box<dyn Servers>,
    has_bom: bool,
}

impl Settings {
    pub fn parse(format: Format, key: &'static str, text: &str) -> Result<Self, String> {
        let body = text.strip_prefix(BOM).unwrap_or(text);
        let servers: Box<dyn Servers> = match format {
            Format::Json => Box::new(JsonServers::parse(body, key)?),
            Format::Toml => Box::new(TomlServers::parse(body, key)?),
        };
        Ok(Self { servers, has_bom: body.len() < text.len() })
    }

    pub fn entry(&self, name: &str) -> Option<Entry> {
        self.servers.entry(name)
    }

    pub fn set(&mut self, name: &str, entry: &Entry) {
        self.servers.set(name, entry);
    }

    pub fn remove(&mut self, name: &str) {
        self.servers.remove(name);
    }

    pub fn text(&self) -> String {
        [if self.has_bom { BOM } else { "" }, &self.servers.text()].concat()
    }
}
