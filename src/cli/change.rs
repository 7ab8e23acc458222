//! `diff` and `undo`: what a fix did to the code.

use std::io::{self, IsTerminal, Write};

use serde_json::json;

use super::options::{Global, Output};
use super::render;
use super::terminal::{note, printable, say, say_json};
use crate::core::changes::Undone;
use crate::core::queue::fixes;

/// Print what a fix changed in the code, as a patch for `git apply`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq diff k3x9qa
  remarq diff k3x9qa > fix.patch")]
pub struct DiffArgs {
    /// The id, or a part of it that matches one annotation
    id: String,
    #[command(flatten)]
    output: Output,
}

impl DiffArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        global.with_workspace(|workspace| {
            let annotation = workspace.queue.find(&self.id)?;
            fixes::catch_up(&workspace.queue)?;
            let patch = workspace.changes.patch(&annotation)?;
            let change = workspace.changes.of(&annotation).ok();
            if self.output.json {
                return Ok(say_json(&json!({ "change": change, "diff": String::from_utf8_lossy(&patch) }))?);
            }
            change.iter().flat_map(|change| change.remarks()).for_each(|remark| note!("{remark}"));
            if !io::stdout().is_terminal() {
                // A patch must keep every byte.
                io::stdout().write_all(&patch)?;
            } else if !patch.is_empty() {
                say!("{}", render::patch(&patch).join("\n"))?;
            }
            Ok(())
        })
    }
}

/// Take a fix out of the working files again
///
/// Your edits from before the claim stay, and so do later ones. If later ones overlap the fix, nothing is touched and
/// the exit code is 3. The annotation's status does not move.
#[derive(clap::Args)]
#[command(after_help = "Example:
  remarq undo k3x9qa")]
pub struct UndoArgs {
    /// The id, or a part of it that matches one annotation
    id: String,
    #[command(flatten)]
    output: Output,
}

impl UndoArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        global.with_workspace(|workspace| {
            let undone = fixes::undo(&workspace.queue, &workspace.queue.find(&self.id)?.id)?;
            Ok(if self.output.json { say_json(&undone) } else { print_undone(&undone) }?)
        })
    }
}

pub fn print_undone(undone: &Undone) -> io::Result<()> {
    undone.files.iter().try_for_each(|file| say!("undone: {}", render::one_line(file)))?;
    undone.left.iter().try_for_each(|file| say!("not undone, since it is over 5 MiB: {}", render::one_line(file)))?;
    if undone.files.is_empty() {
        say!("Nothing of this fix is in the files.")?;
    }
    if let Some(redo) = &undone.redo {
        say!("{}", printable(&format!("To bring it back, run this in {}:\n  {redo}", undone.root.display())))?;
    }
    Ok(())
}
