use anyhow::ensure;
use serde_json::json;

use super::options::{Global, Output};
use super::render;
use super::terminal::{note, printable, say, say_json};
use crate::core::Workspace;
use crate::core::annotation::{AnnotationId, Status};
use crate::core::base::{ErrorKind, Result};
use crate::core::outputs::Outputs;
use crate::core::present::Brief;
use crate::core::store::Query;

/// List the backlog's tickets, or print one
///
/// Each pending or claimed annotation has a Markdown ticket in .remarq/tasks/, with all that an agent needs to fix it.
/// The folder, or the one ticket, is brought up to date first. In team mode there are no files, and a
/// ticket is printed on request.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq tasks
  remarq tasks k3x9qa")]
pub struct Args {
    /// Print this annotation's ticket
    id: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        global.with_workspace(|workspace| match &self.id {
            Some(id) => self.print_ticket(workspace, id),
            None => self.print_backlog(workspace),
        })
    }

    fn print_ticket(&self, workspace: &Workspace, id: &str) -> anyhow::Result<()> {
        let annotation = workspace.queue.find(id)?;
        let (id, status) = (&annotation.id, annotation.status);
        ensure!(status.is_actionable(), "{id} is {status}, so it has no ticket. See it with `remarq show {id}`.");
        refresh(workspace, |outputs| outputs.repair_ticket(id))?;
        let ticket = workspace.presenter.ticket(&annotation);
        if self.output.json {
            return Ok(say_json(&json!({ "id": id, "path": path_of(workspace, id), "ticket": ticket }))?);
        }
        Ok(say!("{}", printable(ticket.trim_end()))?)
    }

    fn print_backlog(&self, workspace: &Workspace) -> anyhow::Result<()> {
        refresh(workspace, Outputs::repair)?;
        let page = workspace.queue.list(&Query::with_status(&Status::ACTIONABLE))?;
        let list = workspace.presenter.briefs(&page);
        if self.output.json {
            let mut backlog = json!(list);
            for (index, item) in list.annotations.iter().enumerate() {
                backlog["annotations"][index]["path"] = path_of(workspace, item.id).into();
            }
            say_json(&backlog)?;
        } else if list.total == 0 {
            note!("The backlog is empty. A ticket appears for each comment that is sent from a page.");
        } else {
            let ticket = |item: &Brief<'_>| match path_of(workspace, item.id) {
                Some(path) => render::from_here(&workspace.project, &path),
                None => format!("remarq tasks {}", render::short_id(item.id)),
            };
            say!("{}", render::table(&list.annotations, ("TICKET", ticket)))?;
        }
        Ok(())
    }
}

/// What is printed comes from the store, so a disk that cannot be written does not stop it.
fn refresh(workspace: &Workspace, repair: impl FnOnce(&Outputs) -> Result<()>) -> Result<()> {
    match workspace.outputs.as_deref().map_or(Ok(()), repair) {
        Err(error) if matches!(error.kind, ErrorKind::Unwritable | ErrorKind::File) => {
            tracing::warn!("the ticket files may be out of date: {error}");
            Ok(())
        }
        other => other,
    }
}

fn path_of(workspace: &Workspace, id: &AnnotationId) -> Option<String> {
    Some(workspace.project.relative(&workspace.outputs.as_ref()?.ticket_file(id)))
}
