//! Whether editors can start the server, and whether it answers.

use std::process::Stdio;
use std::time::Duration;

use anyhow::Context;
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::process::Command;

use crate::core::base::text::count;
use crate::core::base::{Finding, Result, platform};
use crate::core::project::Project;
use crate::core::store::team::Settings;
use crate::setup::editors::{self, Editor, Entry};
use crate::setup::store_choice::StoreChoice;

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);

pub fn entries(project: &Project) -> Vec<Finding> {
    let mut checks: Vec<_> = Editor::all().filter_map(|editor| entry(editor, project)).collect();
    if checks.is_empty() {
        checks.push(Finding::blocked("editors", "no editor of this project starts remarq", "Run `remarq init`."));
    }
    checks
}

fn entry(editor: Editor, project: &Project) -> Option<Finding> {
    let (id, file) = (format!("editor-{editor}"), editor.profile().file);
    let repair = format!("Run `remarq init --editor {editor}`, then restart the editor.");
    Some(match editors::registered(editor, project) {
        Err(error) => Finding::fail(&id, error.to_string(), "Correct the file; the editor cannot read it either."),
        _ if editors::has_predecessor(editor, project) => {
            Finding::fail(&id, format!("{file} starts web-remarq"), repair)
        }
        Ok(Some(entry)) if let Some(finding) = other_store(&id, &entry, file, project) => finding,
        Ok(entry) => match entry?.fault(editor, project) {
            Some(fault) => Finding::fail(&id, format!("the entry in {file} does not work: {fault}"), repair),
            None => Finding::ok(&id, format!("registered in {file}")),
        },
    })
}

fn other_store(id: &str, entry: &Entry, file: &str, project: &Project) -> Option<Finding> {
    let of_pages = Settings::of(project).ok()?;
    let choice = match StoreChoice::of(entry, file, project) {
        Ok(choice) => choice?,
        Err(error) => return Some(Finding::fail(id, error.to_string(), "Correct that entry.")),
    };
    let (problem, remedy) = choice.mismatch(file, of_pages.as_ref())?;
    // The others may agree with variables that only the dev server has.
    let is_certain = matches!(choice, StoreChoice::Team(_));
    Some(if is_certain { Finding::fail(id, problem, remedy) } else { Finding::blocked(id, problem, remedy) })
}

pub fn handshake() -> Finding {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let timed = async { tokio::time::timeout(HANDSHAKE_TIMEOUT, list_tools()).await.context("it did not answer")? };
    match runtime.map_err(anyhow::Error::from).and_then(|runtime| runtime.block_on(timed)) {
        Ok(tools) => Finding::ok("handshake", format!("the MCP server answers, with {}", count(tools, "tool"))),
        Err(cause) => Finding::fail(
            "handshake",
            format!("the MCP server does not start: {cause:#}"),
            "Check that the temporary folder is writable, and run `remarq serve-mcp -v` to see more.",
        ),
    }
}

/// Starts this very binary on a scratch project.
async fn list_tools() -> anyhow::Result<usize> {
    let scratch = tempfile::tempdir().context("cannot make a scratch project")?;
    let mut server = Command::new(std::env::current_exe()?)
        .args(["serve-mcp".as_ref(), "--project".as_ref(), scratch.path().as_os_str()])
        .env_clear()
        .envs(platform::VITAL_VARIABLES.iter().filter_map(|name| Some((name, std::env::var_os(name)?))))
        .env("REMARQ_PORT", "0")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .kill_on_drop(true)
        .spawn()?;
    let hello = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "doctor", "version": "1" } });
    let messages = [
        json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello }),
        json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }),
        json!({ "jsonrpc": "2.0", "id": 2, "method": "tools/list" }),
    ];
    let input = messages.map(|message| format!("{message}\n")).concat();
    server.stdin.take().context("it has no input")?.write_all(input.as_bytes()).await?;
    let output = server.wait_with_output().await?;
    let mut answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map_while(Result::ok);
    answers.find_map(|answer| Some(answer["result"]["tools"].as_array()?.len())).context("it listed no tools")
}
