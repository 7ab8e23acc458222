//! Finds the apps of a project.

use std::fs;
use std::path::Path;

use ignore::WalkBuilder;
use strum::VariantArray;

use super::app::App;
use super::bundler::{Bundler, STORYBOOK_FOLDER};
use super::package::Package;
use super::shim;
use crate::core::base::{Error, Result, platform};
use crate::core::project::Project;

/// Enough for `products/shop/apps/web/package.json`.
const MAX_DEPTH: usize = 5;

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
    let with_storybook = |folder: &Path| {
        let app = app_in(folder);
        // Storybook loads a Vite app's config, and gets the plugin from there.
        let is_covered = app.as_ref().is_some_and(|app| app.bundler == Bundler::Vite);
        let own = folder.join(STORYBOOK_FOLDER);
        let storybook = storybook(project, &own).filter(|_| !is_covered || own.join(shim::FILE).exists());
        app.into_iter().chain(storybook)
    };
    folders.iter().flat_map(|folder| with_storybook(folder)).collect()
}

/// The app in a folder that the person named.
pub fn app_at(project: &Project, given: &Path) -> Result<App> {
    let refuse = |why: &str| Error::invalid(format!("cannot set up {}: {why}", given.display()));
    let folder = platform::real_path(given).or_else(|_| platform::real_path(project.root().join(given)));
    let folder = folder.ok().filter(|folder| folder.is_dir()).ok_or_else(|| refuse("there is no such folder"))?;
    if !folder.starts_with(project.root()) {
        return Err(refuse("it is outside the project. Pass --project for a folder that holds it."));
    }
    let first = candidates(project, &folder, &Package::in_folder(&folder)).into_iter().next();
    let app =
        first.or_else(|| storybook(project, &folder)).or_else(|| storybook(project, &folder.join(STORYBOOK_FOLDER)));
    app.ok_or_else(|| refuse("it has no app that takes a plugin. For any other, use `remarq preview`."))
}

/// The Storybook whose config is in this folder, if Vite builds it.
fn storybook(project: &Project, folder: &Path) -> Option<App> {
    let bundler = folder.ends_with(STORYBOOK_FOLDER).then_some(Bundler::Storybook)?;
    let read = |name: String| Some((fs::read_to_string(folder.join(&name)).ok()?, name));
    let (text, config) = bundler.config_names().into_iter().find_map(read)?;
    let is_on_vite = ["-vite'", "-vite\"", "@storybook/sveltekit"].iter().any(|framework| text.contains(framework));
    is_on_vite.then(|| App { folder: project.relative(folder), bundler, config: Some(config) })
}

/// Likeliest first: a config file says more than a dependency, which a test runner may have brought.
fn candidates(project: &Project, folder: &Path, package: &Package) -> Vec<App> {
    let app = |&bundler: &Bundler| {
        let config = bundler.config_names().into_iter().find(|name| folder.join(name).is_file());
        let works_without_config = bundler.works_without_config() && package.uses(bundler.package());
        (config.is_some() || works_without_config).then(|| App { folder: project.relative(folder), bundler, config })
    };
    let builders = Bundler::VARIANTS.iter().filter(|bundler| **bundler != Bundler::Storybook);
    let mut apps: Vec<_> = builders.filter_map(app).collect();
    apps.sort_by_key(|app| app.config.is_none() && app.bundler == Bundler::Vite);
    apps
}

fn has_pages(app: &App, folder: &Path, package: &Package) -> bool {
    let has_any = |names: &[&str]| names.iter().any(|name| folder.join(name).exists());
    match app.bundler {
        Bundler::Next => has_any(&["app", "pages", "src/app", "src/pages"]),
        Bundler::Astro => app.config.is_some() || has_any(&["src/pages"]),
        Bundler::Nuxt => app.config.is_some() || has_any(&["app.vue", "app", "pages"]),
        Bundler::Vite => has_any(&["index.html", "src/app.html"]) || app.config.is_some() && package.has_dev_script(),
        Bundler::Rsbuild => app.config.is_some() || package.has_dev_script(),
        Bundler::Rspack => package.uses("@rspack/dev-server") || package.has_dev_script(),
        Bundler::Storybook => true,
        Bundler::Webpack => package.uses("webpack-dev-server") || package.has_dev_script(),
    }
}
