//! Registers the MCP server with editors.

mod editor;
mod entry;
mod json_settings;
mod servers;
mod settings;
mod toml_settings;

pub use editor::Editor;
pub use entry::{Entry, expand};
use settings::{Format, Settings};

use super::plan::{Edit, Plan, read_text};
use crate::core::base::{Error, ErrorKind, Result};
use crate::core::project::Project;
use editor::Profile;

const SERVER: &str = "remarq";
const PREDECESSOR: &str = "web-remarq";

/// The entry that the project has now.
pub fn registered(editor: Editor, project: &Project) -> Result<Option<Entry>> {
    Ok(on_disk(editor, project)?.entry(SERVER))
}

pub fn has_predecessor(editor: Editor, project: &Project) -> bool {
    on_disk(editor, project).is_ok_and(|settings| settings.entry(PREDECESSOR).is_some())
}

/// An entry that works is left as it is, with whatever the person added to it.
pub fn register(editor: Editor, project: &Project, replace_predecessor: bool, plan: &mut Plan) -> Result<()> {
    let Profile { title, file, .. } = editor.profile();
    let wanted = Entry::wanted(editor, project)?;
    let edited = plan.read(file).and_then(|text| parse(editor, text)).map(|mut settings| {
        let predecessor = settings.entry(PREDECESSOR).filter(|_| replace_predecessor);
        let current = settings.entry(SERVER);
        // Its variables are remarq's too, and may say where the store is.
        let has_own = current.as_ref().is_some_and(|current| current.env.is_some());
        let env = predecessor.as_ref().filter(|_| !has_own).and_then(|entry| entry.env.clone());
        let working = current.filter(|current| current.fault(editor, project).is_none());
        if working.is_none() || env.is_some() {
            settings.set(SERVER, &Entry { env, ..working.unwrap_or_else(|| wanted.clone()) });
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
            let mut snippet = parse(editor, None)?;
            snippet.set(SERVER, &wanted);
            let snippet = snippet.text();
            plan.problems
                .push(format!("{cause}\nIt was left as it is. Correct it, or add this for {title}:\n\n{snippet}"));
        }
    }
    Ok(())
}

/// remarq's entry, once the plan is carried out.
pub fn planned_entry(editor: Editor, plan: &Plan) -> Option<Entry> {
    plan.read(editor.profile().file).and_then(|text| parse(editor, text)).ok()?.entry(SERVER)
}

pub fn unregister(editor: Editor, plan: &mut Plan) -> Result<()> {
    let file = editor.profile().file;
    match plan.read(file).and_then(|text| parse(editor, text)) {
        Ok(mut settings) if settings.entry(SERVER).is_some() => {
            settings.remove(SERVER);
            plan.write(file, Some(settings.text()).filter(|text| !is_bare(text)))?;
        }
        Ok(_) => {}
        Err(cause) => {
            plan.problems.push(format!("{cause}\nIt was left as it is. Remove any `{SERVER}` entry by hand."))
        }
    }
    Ok(())
}

/// Whether nothing is left but the key that held the servers.
fn is_bare(text: &str) -> bool {
    let words = text.split(|c: char| c.is_whitespace() || "{}[]:,\"".contains(c)).filter(|word| !word.is_empty());
    words.count() <= 1 && !text.contains(['/', '#'])
}

/// An edit of an editor's file as the entries that it changes, since any line of the file may hold a key.
pub fn own_part(path: &str, edit: &Edit) -> Edit {
    let Some(editor) = Editor::all().find(|editor| editor.profile().file == path) else { return edit.clone() };
    let entries = |text: &Option<String>| {
        let settings = parse(editor, text.clone()).ok()?;
        let line = |name| settings.entry(name).map(|it| format!("{name}: {} {}\n", it.command, it.args.join(" ")));
        Some([PREDECESSOR, SERVER].into_iter().filter_map(line).collect())
    };
    Edit { before: entries(&edit.before), after: entries(&edit.after) }
}

fn on_disk(editor: Editor, project: &Project) -> Result<Settings> {
    parse(editor, read_text(&project.root().join(editor.profile().file))?)
}

fn parse(editor: Editor, text: Option<String>) -> Result<Settings> {
    let Profile { file, key, .. } = editor.profile();
    let format = if editor == Editor::Codex { Format::Toml } else { Format::Json };
    Settings::parse(format, key, &text.unwrap_or_default())
        .map_err(|cause| Error::new(ErrorKind::Settings, format!("{file} cannot be parsed: {}", cause.trim_end())))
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

/// How to make each editor's agent wait for comments. Each line starts with its line break.
pub fn duty_lines(editors: &[Editor]) -> String {
    let way = |editor: &Editor| Some(format!("\n  or, in {}: {}", editor.profile().title, editor.watch_command()?));
    let opening = editors.first().map(|_| "\nTo put the agent on duty, tell it: watch remarq".to_owned());
    opening.into_iter().chain(editors.iter().filter_map(way)).collect()
}
