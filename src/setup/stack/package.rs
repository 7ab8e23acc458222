//! What a `package.json` says.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::core::base::text::BOM;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Package {
    dependencies: HashMap<String, IgnoredAny>,
    dev_dependencies: HashMap<String, IgnoredAny>,
    scripts: HashMap<String, String>,
}

impl Package {
    /// One that cannot be read says nothing, and the config files decide.
    pub fn in_folder(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join("package.json")).unwrap_or_default();
        serde_json::from_str(text.trim_start_matches(BOM)).unwrap_or_default()
    }

    pub fn uses(&self, package: &str) -> bool {
        self.dependencies.contains_key(package) || self.dev_dependencies.contains_key(package)
    }

    pub fn has_dev_script(&self) -> bool {
        self.dev_script().is_some()
    }

    /// The name and the text of the script that starts a dev server.
    pub fn dev_script(&self) -> Option<(&'static str, &str)> {
        let mut scripts =
            ["dev", "start", "serve"].into_iter().filter_map(|name| Some((name, &**self.scripts.get(name)?)));
        scripts.find(|(_, script)| !script.replace("rsbuild", "").contains("build"))
    }
}
