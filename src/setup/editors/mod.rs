//! Registers the MCP server with editors.

mod entry;
mod json_settings;
mod settings;
mod toml_settings;

use std::env;

pub use entry::Entry;
use settings::{Format, Settings};
use strum::{EnumString, VariantArray, VariantNames};

use super::plan::{Edit, Plan, read_text};
use crate::core::project::Project;
use crate::core::{Error, Result};

const SERVER: &str = "remarq";
const PREDECESSOR: &str = "web-remarq";

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Editor {
    Claude,
    Cursor,
    VsCode,
    Codex,
    Gemini,
    Zed,
    Windsurf,
}

pub struct Profile {
    pub title: &'static str,
    pub file: &'static str,
    key: &'static str,
    /// Its presence in the project or the home folder shows that the editor is in use.
    traces: &'static [&'static str],
}

impl Editor {
    #[rustfmt::skip]
    pub const fn profile(self) -> Profile {
        let (title, file, key, traces): (_, _, _, &[&str]) = match self {
            Self::Claude   => ("Claude Code", ".mcp.json",              "mcpServers",      &[".mcp.json", ".claude", "CLAUDE.md"]),
            Self::Cursor   => ("Cursor",      ".cursor/mcp.json",       "mcpServers",      &[".cursor"]),
            Self::VsCode   => ("VS Code",     ".vscode/mcp.json",       "servers",         &[".vscode"]),
            Self::Codex    => ("Codex",       ".codex/config.toml",     "mcp_servers",     &[".codex"]),
            Self::Gemini   => ("Gemini CLI",  ".gemini/settings.json",  "mcpServers",      &[".gemini"]),
            Self::Zed      => ("Zed",         ".zed/settings.json",     "context_servers", &[".zed", ".config/zed"]),
            Self::Windsurf => ("Windsurf",    ".devin/mcp_config.json", "mcpServers",      &[".devin", ".windsurf", ".config/devin", ".codeium/windsurf"]),
        };
        Profile { title, file, key, traces }
    }

    /// Those that the project uses, or else those that this person does.
    pub fn detect(project: &Project) -> Vec<Self> {
        let used_in = |folder: std::path::PathBuf| {
            let has_trace = |editor: &Self| editor.profile().traces.iter().any(|trace| folder.join(trace).exists());
            Some(Self::all().filter(has_trace).collect::<Vec<_>>()).filter(|found| !found.is_empty())
        };
        used_in(project.root().to_owned()).or_else(|| used_in(env::home_dir()?)).unwrap_or_default()
    }

    pub fn all() -> impl Iterator<Item = Self> {
        <Self as VariantArray>::VARIANTS.iter().copied()
    }

    /// The entry that the project has now.
    pub fn registered(self, project: &Project) -> Result<Option<Entry>> {
        Ok(self.on_disk(project)?.entry(SERVER))
    }

    pub fn has_predecessor(self, project: &Project) -> bool {
        self.on_disk(project).is_ok_and(|settings| settings.entry(PREDECESSOR).is_some())
    }

    /// An entry that works is left as it is, with whatever the person added to it.
    pub fn register(self, project: &Project, replace_predecessor: bool, plan: &mut Plan) -> Result<()> {
        let Profile { title, file, .. } = self.profile();
        let wanted = Entry::wanted(self, project)?;
        let edited = plan.read(file).and_then(|text| self.parse(text)).map(|mut settings| {
            let predecessor = settings.entry(PREDECESSOR).filter(|_| replace_predecessor);
            let current = settings.entry(SERVER);
            if current.as_ref().is_none_or(|current| current.fault(self, project).is_some()) {
                // Its variables are remarq's too, and may say where the store is.
                let env = predecessor.as_ref().filter(|_| current.is_none()).and_then(|entry| entry.env.clone());
                settings.set(SERVER, &Entry { env, ..wanted.clone() });
            }
            if predecessor.is_some() {
                settings.remove(PREDECESSOR);
            } else if settings.entry(PREDECESSOR).is_some() {
                plan.notes.push(format!(
                    "{file} also starts web-remarq. Remove that entry: only one of them can have the store."
                ));
            }
            settings.text()
        });
        match edited {
            Ok(text) => plan.write(file, Some(text))?,
            Err(cause) => {
                let mut snippet = self.parse(None)?;
                snippet.set(SERVER, &wanted);
                let snippet = snippet.text();
                plan.problems
                    .push(format!("{cause}\nIt was left as it is. Correct it, or add this for {title}:\n\n{snippet}"));
            }
        }
        Ok(())
    }

    pub fn unregister(self, plan: &mut Plan) -> Result<()> {
        let file = self.profile().file;
        match plan.read(file).and_then(|text| self.parse(text)) {
            Ok(mut settings) if settings.entry(SERVER).is_some() => {
                settings.remove(SERVER);
                plan.write(file, Some(settings.text()))?;
            }
            Ok(_) => {}
            Err(cause) => {
                plan.problems.push(format!("{cause}\nIt was left as it is. Remove any `{SERVER}` entry by hand."))
            }
        }
        Ok(())
    }

    /// An edit of an editor's file as the entries that it changes, since any line of the file may hold a key.
    pub fn own_part(path: &str, edit: &Edit) -> Edit {
        let Some(editor) = Self::all().find(|editor| editor.profile().file == path) else { return edit.clone() };
        let entries = |text: &Option<String>| {
            let settings = editor.parse(text.clone()).ok()?;
            let line = |name| settings.entry(name).map(|it| format!("{name}: {} {}\n", it.command, it.args.join(" ")));
            Some([PREDECESSOR, SERVER].into_iter().filter_map(line).collect())
        };
        Edit { before: entries(&edit.before), after: entries(&edit.after) }
    }

    fn on_disk(self, project: &Project) -> Result<Settings> {
        self.parse(read_text(&project.root().join(self.profile().file))?)
    }

    fn parse(self, text: Option<String>) -> Result<Settings> {
        let Profile { file, key, .. } = self.profile();
        let format = if self == Self::Codex { Format::Toml } else { Format::Json };
        Settings::parse(format, key, &text.unwrap_or_default())
            .map_err(|cause| Error::Storage(format!("{file} cannot be parsed: {}", cause.trim_end())))
    }
}

/// Names the files that got an entry which works on this machine only.
pub fn note_on_sharing(editors: &[Editor], project: &Project, plan: &Plan) -> Result<Option<String>> {
    let mut files = Vec::new();
    for &editor in editors.iter().filter(|editor| plan.edits.contains_key(editor.profile().file)) {
        files.extend((!Entry::wanted(editor, project)?.is_portable()).then_some(editor.profile().file));
    }
    let advice = "names paths on this machine, so do not commit it: each teammate runs `remarq init`.";
    Ok((!files.is_empty()).then(|| format!("remarq's entry in {} {advice}", files.join(", "))))
}
