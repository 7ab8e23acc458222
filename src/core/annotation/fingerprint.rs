use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::captured::Captured;

/// What the page captured about an element. It is kept as sent, unknown keys too, and read only through [`Captured`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint(Map<String, Value>);

impl Fingerprint {
    pub fn captured(&self) -> Captured<'_> {
        Captured::of(&self.0)
    }
}
