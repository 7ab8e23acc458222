use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::captured::Captured;

/// What the page captured about an element. Its keys are kept as sent, unknown ones too, and read only through [`Captured`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint(Map<String, Value>);

impl Fingerprint {
    pub fn captured(&self) -> Captured<'_> {
        Captured::of(&self.0)
    }

    pub fn note_branch(&mut self, branch: String) {
        self.0.entry(Captured::BRANCH).or_insert(branch.into());
    }

    pub fn note_upstream(&mut self, origin: &str) {
        self.0.entry(Captured::UPSTREAM).or_insert(origin.into());
    }

    pub fn note_foreign(&mut self) {
        self.0.insert(Captured::FOREIGN.to_owned(), true.into());
    }

    /// Each element is read by itself, so each gets it.
    pub fn note_app(&mut self, folder: &str) {
        let others = self.0.get_mut(Captured::OTHERS).and_then(Value::as_array_mut);
        for other in others.into_iter().flatten().filter_map(Value::as_object_mut) {
            other.entry(Captured::APP).or_insert(folder.into());
        }
        self.0.entry(Captured::APP).or_insert(folder.into());
    }
}
