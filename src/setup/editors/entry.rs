//! How an editor starts the server. Editors start it in any folder and with a bare `PATH`, so an entry names both the
//! binary and the project: through the editor's variables where it has them, so that a team can commit the file.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::editor::Editor;
use crate::core::base::{Error, ErrorKind, Result, platform};
use crate::core::project::Project;

const USER_HOME: &str = "${userHome}";
const WORKSPACE: &str = "${workspaceFolder}";
/// Where, below the home folder, each teammate's binary is likely to be too.
const USUAL_FOLDERS: [&str; 2] = [".cargo/bin", ".local/bin"];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub transport: Option<String>,
    pub command: String,
    pub args: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub env: Option<BTreeMap<String, serde_json::Value>>,
}

impl Entry {
    pub(super) fn wanted(editor: Editor, project: &Project) -> Result<Self> {
        let binary = env::current_exe()
            .map_err(|cause| Error::new(ErrorKind::System, format!("cannot find remarq's own path: {cause}")))?;
        let (home_variable, folder) = match editor {
            // It names the project in CLAUDE_PROJECT_DIR.
            Editor::Claude => (Some(home_for_claude()), None),
            Editor::Cursor | Editor::VsCode => (Some(USER_HOME.to_owned()), Some(WORKSPACE.to_owned())),
            _ => (None, Some(project.root().to_string_lossy().into_owned())),
        };
        let below_home = env::home_dir().and_then(|home| Some(binary.strip_prefix(home).ok()?.to_owned()));
        let usual = below_home.filter(|path| USUAL_FOLDERS.iter().any(|folder| path.starts_with(folder)));
        let command = home_variable.zip(usual).map_or(binary.clone(), |(home, path)| Path::new(&home).join(path));
        let project_arguments = folder.into_iter().flat_map(|folder| ["--project".to_owned(), folder]);
        Ok(Self {
            transport: (editor == Editor::VsCode).then(|| "stdio".to_owned()),
            command: command.to_string_lossy().into_owned(),
            args: ["serve-mcp".to_owned()].into_iter().chain(project_arguments).collect(),
            env: None,
        })
    }

    pub(super) fn is_portable(&self) -> bool {
        self.command.starts_with("${")
            || self.command.starts_with("/usr/") && !self.args.iter().any(|it| it.starts_with('/'))
    }

    /// Why this entry would not start a server for this project.
    pub fn fault(&self, editor: Editor, project: &Project) -> Option<&'static str> {
        let named = self.args.iter().skip_while(|argument| *argument != "--project").nth(1);
        if which::which(expand(&self.command, project)).is_err() {
            Some("its command is not a program on this machine")
        } else if !self.args.iter().any(|argument| argument == "serve-mcp") {
            Some("its arguments lack serve-mcp")
        } else if named.is_some_and(|folder| {
            platform::real_path(project.root().join(expand(folder, project))).ok().as_deref() != Some(project.root())
        }) {
            Some("its --project is another folder")
        } else if named.is_none() && !matches!(editor, Editor::Claude | Editor::Cursor | Editor::VsCode) {
            Some("it lacks --project, and this editor may start it in any folder")
        } else {
            None
        }
    }
}

/// A path with the editor's variables filled in.
pub fn expand(text: &str, project: &Project) -> PathBuf {
    let home = env::home_dir().unwrap_or_default();
    let text = text.replace(WORKSPACE, &project.root().to_string_lossy());
    [&home_for_claude(), USER_HOME].iter().fold(text, |text, name| text.replace(name, &home.to_string_lossy())).into()
}

/// Claude Code expands any variable of the environment, and has none of its own for this.
fn home_for_claude() -> String {
    format!("${{{}}}", platform::HOME_VARIABLE)
}
