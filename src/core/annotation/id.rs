use std::fmt;

use serde::{Deserialize, Serialize};

use crate::core::base::{Error, Result};

/// Counts the changes of a record or a deck, from 1.
pub type Rev = u64;

/// An id that is safe as a file name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct AnnotationId(String);

impl AnnotationId {
    pub const RULE: &str = "1 to 128 letters, digits, `.`, `_` or `-`, starting with a letter or digit";

    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::try_from(text.to_owned())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for AnnotationId {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        let is_valid = text.len() <= 128
            && text.starts_with(|c: char| c.is_ascii_alphanumeric())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '-'));
        if is_valid { Ok(Self(text)) } else { Err(Error::invalid(format!("id must be {}", Self::RULE))) }
    }
}

impl fmt::Display for AnnotationId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
