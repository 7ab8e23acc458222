//! The name of a file in the project.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

/// A relative path with forward slashes that cannot leave the project. It says nothing of links, or of what exists.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ProjectPath(String);

impl ProjectPath {
    /// Takes either kind of slash, from anyone.
    pub fn parse(text: &str) -> Option<Self> {
        Self::from_relative(Path::new(&with_slashes(text)))
    }

    /// `path` as seen from `root`, if it is below that.
    pub fn within(root: &Path, path: &Path) -> Option<Self> {
        Self::from_relative(path.strip_prefix(root).ok()?)
    }

    fn from_relative(path: &Path) -> Option<Self> {
        let mut names = Vec::new();
        for part in path.components() {
            match part {
                Component::Normal(name) => names.push(name.to_str()?),
                Component::CurDir => {}
                Component::ParentDir | Component::RootDir | Component::Prefix(_) => return None,
            }
        }
        (!names.is_empty()).then(|| Self(names.join("/")))
    }

    pub fn under(&self, root: &Path) -> PathBuf {
        root.join(&self.0)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// A path from any system, as remarq writes paths.
pub fn with_slashes(path: &str) -> String {
    path.replace('\\', "/")
}

impl Deref for ProjectPath {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for ProjectPath {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for ProjectPath {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or_else(|| format!("{text:?} is not a path inside the project"))
    }
}

impl fmt::Display for ProjectPath {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_file_has_one_name() {
        for spelling in ["src/a.tsx", "./src//a.tsx", "src\\a.tsx", "src/./a.tsx"] {
            assert_eq!(ProjectPath::parse(spelling).as_deref(), Some("src/a.tsx"), "{spelling}");
        }
    }

    #[test]
    fn no_name_leaves_the_project() {
        for spelling in ["", ".", "..", "../a", "src/../../a", "src\\..\\a", "/etc/passwd", "\\\\host\\a"] {
            assert_eq!(ProjectPath::parse(spelling), None, "{spelling}");
        }
        assert!(serde_json::from_str::<ProjectPath>("\"../a\"").is_err());
    }
}
