//! A file's name as git gives it: any bytes, from the project's folder.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};
use serde::{Deserialize, Serialize};

use crate::core::base::platform;

const ESCAPED: &AsciiSet = &CONTROLS.add(b'%');

/// Percent-encoded, so that JSON can hold it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Name(String);

impl Name {
    pub fn new(bytes: &[u8]) -> Self {
        Self(percent_encode(bytes, ESCAPED).to_string())
    }

    pub fn bytes(&self) -> Cow<'_, [u8]> {
        percent_decode_str(&self.0).into()
    }

    pub fn under(&self, root: &Path) -> PathBuf {
        root.join(platform::path_from_bytes(&self.bytes()))
    }

    /// Whether it is that file, or lies in that folder.
    pub fn is_within(&self, other: &Self) -> bool {
        let rest = self.0.strip_prefix(other.0.trim_end_matches('/'));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    pub fn is_folder(&self) -> bool {
        self.0.ends_with('/')
    }

    pub fn has_part(&self, part: &str) -> bool {
        self.0.split('/').any(|own| own == part)
    }

    /// Takes a name from inside this folder.
    pub fn join(&self, inner: &Self) -> Self {
        Self(format!("{}/{}", self.0.trim_end_matches('/'), inner.0))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        String::from_utf8_lossy(&self.bytes()).fmt(out)
    }
}
