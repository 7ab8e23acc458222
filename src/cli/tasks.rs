use anyhow::ensure;
use serde_json::json;

use super::terminal::{note, printable, say, say_json};
use super::{Global, Output, render};
use crate::core::Core;
use crate::core::record::{AnnotationId, Status};
use crate::core::store::Query;
use crate::core::view::Brief;

/// List the backlog's tickets, or print one
///
/// Each pending or claimed annotation has a Markdown ticket in .remarq/tasks/, with all that an agent needs to fix it.
/// The folder is brought up to date first. In team mode there are no files, and a ticket is printed on request.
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
        global.with_core(|core| {
            core.repair_outputs()?;
            match &self.id {
                Some(id) => self.print_ticket(core, id),
                None => self.print_backlog(core),
            }
        })
    }

    fn print_ticket(&self, core: &Core, id: &str) -> anyhow::Result<()> {
        let annotation = core.find(id)?;
        let (id, status) = (&annotation.id, annotation.status);
        ensure!(status.is_actionable(), "{id} is {status}, so it has no ticket. See it with `remarq show {id}`.");
        let ticket = core.ticket(&annotation);
        if self.output.json {
            return Ok(say_json(&json!({ "id": id, "path": path_of(core, id), "ticket": ticket }))?);
        }
        Ok(say!("{}", printable(ticket.trim_end()))?)
    }

    fn print_backlog(&self, core: &Core) -> anyhow::Result<()> {
        let page = core.list(&Query::with_status(&Status::ACTIONABLE))?;
        let list = core.briefs(&page);
        if self.output.json {
            let mut backlog = json!(list);
            for (index, item) in list.annotations.iter().enumerate() {
                backlog["annotations"][index]["path"] = path_of(core, item.id).into();
            }
            say_json(&backlog)?;
        } else if list.total == 0 {
            note!("The backlog is empty. A ticket appears for each comment that is sent from a page.");
        } else {
            let ticket = |item: &Brief<'_>| match path_of(core, item.id) {
                Some(path) => render::from_here(&core.project, &path),
                None => format!("remarq tasks {}", render::short_id(item.id)),
            };
            say!("{}", render::table(&list.annotations, ("TICKET", ticket)))?;
        }
        Ok(())
    }
}

fn path_of(core: &Core, id: &AnnotationId) -> Option<String> {
    core.team().is_none().then(|| core.project.relative(&core.project.ticket_file(id)))
}
