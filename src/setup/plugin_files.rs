//! The build plugins, which an app gets from the binary each time it starts, so that the two cannot drift apart.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use serde_json::json;
use tempfile::TempDir;
use xxhash_rust::xxh3::Xxh3;

use super::stack::STORYBOOK_FOLDER;
use crate::core::base::{Error, Result, platform};
use crate::core::project::Project;

#[derive(rust_embed::Embed)]
#[folder = "web/plugins/"]
struct Plugins;

/// Gives the folder that holds them. It is inside the app, since Turbopack takes no loader from elsewhere, and it is
/// named for its content, so a running dev server's files never change.
pub fn install(project: &Project, app: &Path) -> Result<PathBuf> {
    let package = app.parent().filter(|_| app.ends_with(STORYBOOK_FOLDER)).unwrap_or(app);
    let cache = package.join("node_modules/.cache/remarq");
    let write = || {
        let settings = json!({ "binary": env::current_exe()?.to_str(), "root": project.root().to_str() });
        let embedded = Plugins::iter().filter_map(|name| Some((name.clone(), Plugins::get(&name)?.data)));
        let mut files: Vec<_> = embedded.filter(|(name, _)| name != "tsconfig.json").collect();
        files.push(("settings.json".into(), settings.to_string().into_bytes().into()));
        files.sort();

        let mut hash = Xxh3::new();
        files.iter().for_each(|(_, content)| hash.update(content));
        let folder = cache.join(format!("{:016x}", hash.digest()));
        if !folder.exists() {
            fs::create_dir_all(&cache)?;
            let staged = TempDir::new_in(&cache)?;
            files.iter().try_for_each(|(name, content)| fs::write(staged.path().join(&**name), content))?;
            // Another process may be first, with the same files.
            platform::rename(&staged, &folder).or_else(|cause| if folder.exists() { Ok(()) } else { Err(cause) })?;
        }
        io::Result::Ok(folder)
    };
    write().map_err(Error::file("write the plugins to", &cache))
}
