//! One app of the project, and how much of the plugin it has.

use std::fmt;
use std::path::Path;

use super::bundler::{Bundler, Hook, STORYBOOK_FOLDER};
use super::start::for_shell;
use super::{config, shim};
use crate::core::base::Result;
use crate::setup::plan::Plan;

const EMPTY_CONFIG: &str = "export default {};\n";
/// Of a config that `init` makes.
const MADE_EXTENSION: &str = "mjs";

#[derive(Clone, Debug)]
pub struct App {
    /// From the project's root; empty for the root itself.
    pub folder: String,
    pub(super) bundler: Bundler,
    /// The name of its build config, if it has one.
    pub(super) config: Option<String>,
}

/// How much of the plugin an app has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Installed {
    No,
    /// The config imports a shim that is missing, or that another release wrote.
    WithoutShim,
    /// The shim is there, and the config does not call it.
    WithoutCall,
    Yes,
}

impl App {
    pub fn config_file(&self) -> String {
        self.path(&self.config.clone().unwrap_or_else(|| self.bundler.config_name(MADE_EXTENSION)))
    }

    /// The folder of its package, which an app shares with its Storybook.
    pub fn home(&self) -> &str {
        let beside = self.folder.strip_suffix(STORYBOOK_FOLDER).filter(|_| self.bundler == Bundler::Storybook);
        beside.map_or(&self.folder, |folder| folder.trim_end_matches('/'))
    }

    /// Whether `init` may have written this file for it.
    pub fn owns(&self, file: &str) -> bool {
        [self.config_file(), self.path(shim::FILE), self.path(shim::TYPES_FILE)].iter().any(|own| own == file)
    }

    pub fn installed(&self, plan: &Plan) -> Result<Installed> {
        let is_called = plan.read(&self.config_file())?.is_some_and(|text| config::calls_plugin(&text));
        Ok(match (is_called, plan.read(&self.path(shim::FILE))?) {
            (true, Some(code)) if shim::works(&code, self.bundler) => Installed::Yes,
            (true, _) => Installed::WithoutShim,
            (false, Some(_)) => Installed::WithoutCall,
            (false, None) => Installed::No,
        })
    }

    /// The config with the plugin in it. `None` when it is too unusual to edit.
    pub fn edited_config(&self, plan: &Plan) -> Result<Option<String>> {
        let text = plan.read(&self.config_file())?.unwrap_or_else(|| EMPTY_CONFIG.to_owned());
        Ok(if config::calls_plugin(&text) { Some(text) } else { config::add(&text, self.bundler.hook()) })
    }

    pub fn install(&self, plan: &mut Plan) -> Result<()> {
        let is_typed = self.config_file().ends_with("ts");
        let types = is_typed.then(|| (shim::TYPES_FILE, shim::types(self.bundler)));
        for (name, text) in [(shim::FILE, shim::code(self.bundler))].into_iter().chain(types) {
            if !plan.read(&self.path(name))?.is_some_and(|present| shim::is_same(&present, &text)) {
                plan.write(&self.path(name), Some(text))?;
            }
        }
        match self.edited_config(plan)? {
            Some(text) => plan.write(&self.config_file(), Some(text))?,
            None => plan.notes.push(format!(
                "{} is not a config that remarq can edit. {}",
                self.config_file(),
                self.by_hand()
            )),
        }
        Ok(())
    }

    pub fn uninstall(&self, plan: &mut Plan) -> Result<()> {
        let file = self.config_file();
        plan.restore(|path| path == file)?;
        if let Some(text) = plan.read(&file)?.filter(|text| text.contains(shim::FILE)) {
            let Some(text) = config::remove(&text, self.bundler.hook()) else {
                // The shim stays, or the config would no longer load.
                plan.problems.push(format!("cannot take remarq out of {file}. Do that by hand, then run this again."));
                return Ok(());
            };
            let was_made = file.ends_with(MADE_EXTENSION) && shim::is_same(&text, EMPTY_CONFIG);
            plan.write(&file, (!was_made).then_some(text))?;
        }
        [shim::FILE, shim::TYPES_FILE].iter().try_for_each(|name| plan.write(&self.path(name), None))
    }

    /// The edit, for a person to make.
    pub fn by_hand(&self) -> String {
        let call = match self.bundler.hook() {
            Hook::List(keys) => format!("add `remarq()` to `{}`", keys.join(".")),
            Hook::Wrapper => "export `remarq(config)` in place of `config`".to_owned(),
        };
        format!("Add `import {{ remarq }} from './{}'`, and {call}.", shim::FILE)
    }

    pub fn init_command(&self) -> String {
        if self.folder.is_empty() {
            "remarq init".to_owned()
        } else {
            format!("remarq init --app {}", for_shell(Path::new(&self.folder)))
        }
    }

    /// Whether its dev server serves the project's files unless told not to.
    pub fn serves_every_file(&self) -> bool {
        matches!(self.bundler, Bundler::Astro | Bundler::Vite | Bundler::Nuxt | Bundler::Storybook)
    }

    pub fn stamps_builds(&self, plan: &Plan) -> bool {
        plan.read(&self.config_file()).ok().flatten().is_some_and(|text| text.contains("stampBuild"))
    }

    /// The folders that hold its production build, if it has been built.
    pub fn build_folders(&self, root: &Path) -> Vec<String> {
        let names: &[&str] = match self.bundler {
            // A dev server can write here too, but leaves no build id.
            Bundler::Next if root.join(self.path(".next/BUILD_ID")).exists() => &[".next/static", ".next/server"],
            Bundler::Next => &[],
            Bundler::Astro => &["dist"],
            Bundler::Nuxt => &[".output"],
            Bundler::Vite | Bundler::Rsbuild | Bundler::Rspack | Bundler::Webpack => &["dist", "build"],
            Bundler::Storybook => &["storybook-static"],
        };
        names.iter().map(|name| join(self.home(), name)).filter(|folder| root.join(folder).is_dir()).collect()
    }

    fn path(&self, name: &str) -> String {
        join(&self.folder, name)
    }
}

fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

impl fmt::Display for App {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the {} app", self.bundler)?;
        if self.home().is_empty() { Ok(()) } else { write!(formatter, " in {}", self.home()) }
    }
}
