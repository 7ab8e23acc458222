//! The editors, and where each keeps its MCP servers.

use std::env;

use strum::{EnumString, VariantArray, VariantNames};

use crate::core::project::Project;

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
    pub(super) key: &'static str,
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
            Self::Zed      => ("Zed",         ".zed/settings.json",     "context_servers", &[".zed", ".config/zed", "AppData/Roaming/Zed"]),
            Self::Windsurf => ("Windsurf",    ".devin/mcp_config.json", "mcpServers",      &[".devin", ".windsurf", ".config/devin", ".codeium/windsurf"]),
        };
        Profile { title, file, key, traces }
    }

    /// What starts the `watch` prompt there. The others offer no prompts, or only from a menu.
    pub const fn watch_command(self) -> Option<&'static str> {
        match self {
            Self::Claude => Some("/mcp__remarq__watch"),
            Self::VsCode => Some("/mcp.remarq.watch"),
            Self::Gemini => Some("/watch"),
            Self::Cursor | Self::Codex | Self::Zed | Self::Windsurf => None,
        }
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
}
