use super::entry::Entry;

/// The table of MCP servers in a document.
pub trait Servers {
    fn entry(&self, name: &str) -> Option<Entry>;
    /// Keeps the entry's other keys.
    fn set(&mut self, name: &str, entry: &Entry);
    fn remove(&mut self, name: &str);
    fn text(&self) -> String;
}
