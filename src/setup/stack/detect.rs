//! Finds the apps of a project.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use ignore::WalkBuilder;
use serde::Deserialize;
use serde::de::IgnoredAny;
use strum::VariantArray;

use super::app::App;
use super::bundler::Bundler;
use super::shim;
use crate::core::base::text::BOM;
use crate::core::base::{Error, Result};
use crate::core::project::Project;

/// Enough for `products/shop/apps/web/package.json`.
const MAX_DEPTH: usize = 5;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Package {
    dependencies: HashMap<String, IgnoredAny>,
    dev_dependencies: HashMap<String, IgnoredAny>,
    scripts: HashMap<String, String>,
}

impl Package {
    /// One that cannot be read says nothing, and the config files decide.
    fn in_folder(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join("package.json")).unwrap_or_default();
        serde_json::from_str(text.trim_start_matches(BOM)).unwrap_or_default()
    }

    fn uses(&self, package: &str) -> bool {
        self.dependencies.contains_key(package) || self.dev_dependencies.contains_key(package)
    }

    fn has_dev_script(&self) -> bool {
        ["dev", "start"].iter().filter_map(|name| self.scripts.get(*name)).any(|script| !script.contains("build"))
    }
}

/// Each package that has a dev server, by path. A library has none, though it may have a build config.
pub fn apps(project: &Project) -> Vec<App> {
    let mut walk = WalkBuilder::new(project.root());
    walk.max_depth(Some(MAX_DEPTH)).sort_by_file_name(Ord::cmp);
    walk.filter_entry(|entry| entry.file_name() != "node_modules");
    let is_sign = |entry: &ignore::DirEntry| entry.file_name() == "package.json" || entry.file_name() == shim::FILE;
    let signs = walk.build().flatten().filter(is_sign);
    let mut folders: Vec<_> = signs.filter_map(|entry| Some(entry.path().parent()?.to_owned())).collect();
    folders.sort();
    folders.dedup();
    let app_in = |folder: &Path| {
        let package = Package::in_folder(folder);
        let is_set_up = folder.join(shim::FILE).exists();
        candidates(project, folder, &package).into_iter().find(|app| is_set_up || has_pages(app, folder, &package))
    };
    folders.iter().filter_map(|folder| app_in(folder)).collect()
}

/// The app in a folder that the person named.
pub fn app_at(project: &Project, given: &Path) -> Result<App> {
    let refuse = |why: &str| Error::invalid(format!("cannot set up {}: {why}", given.display()));
    let folder = given.canonicalize().or_else(|_| project.root().join(given).canonicalize());
    let folder = folder.ok().filter(|folder| folder.is_dir()).ok_or_else(|| refuse("there is no such folder"))?;
    if !folder.starts_with(project.root()) {
        return Err(refuse("it is outside the project. Pass --project for a folder that holds it."));
    }
    let first = candidates(project, &folder, &Package::in_folder(&folder)).into_iter().next();
    first.ok_or_else(|| refuse("it has no Vite, Next, Nuxt or webpack app. For any other, use `remarq preview URL`."))
}

/// Likeliest first: a config file says more than a dependency, which a test runner may have brought.
fn candidates(project: &Project, folder: &Path, package: &Package) -> Vec<App> {
    let app = |&bundler: &Bundler| {
        let config = bundler.config_names().into_iter().find(|name| folder.join(name).is_file());
        // webpack's defaults make no dev server.
        let works_without_config = bundler != Bundler::Webpack && package.uses(bundler.package());
        (config.is_some() || works_without_config).then(|| App { folder: project.relative(folder), bundler, config })
    };
    let mut apps: Vec<_> = Bundler::VARIANTS.iter().filter_map(app).collect();
    apps.sort_by_key(|app| app.config.is_none() && app.bundler == Bundler::Vite);
    apps
}

fn has_pages(app: &App, folder: &Path, package: &Package) -> bool {
    let has_any = |names: &[&str]| names.iter().any(|name| folder.join(name).exists());
    match app.bundler {
        Bundler::Next => has_any(&["app", "pages", "src/app", "src/pages"]),
        Bundler::Nuxt => app.config.is_some() || has_any(&["app.vue", "app", "pages"]),
        Bundler::Vite => has_any(&["index.html", "src/app.html"]) || app.config.is_some() && package.has_dev_script(),
        Bundler::Webpack => package.uses("webpack-dev-server") || package.has_dev_script(),
    }
}
