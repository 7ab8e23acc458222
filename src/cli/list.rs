use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use super::options::{Global, Output};
use super::render;
use super::terminal::{note, printable, say, say_json};
use crate::core::Workspace;
use crate::core::annotation::{Status, bucket_of};
use crate::core::present::{Brief, List};
use crate::core::project::Project;
use crate::core::store::{DEFAULT_LIMIT, Order, Query};

/// List annotations, oldest first
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq list --status pending --status in-progress
  remarq list --search padding --json")]
pub struct Args {
    /// Only this status; repeat it for several
    #[arg(long, value_name = "S", value_delimiter = ',', ignore_case = true, value_parser = status_parser())]
    status: Vec<Status>,
    /// Only this route: the URL's path and hash
    #[arg(long, value_name = "R")]
    route: Option<String>,
    /// Only source files whose path contains this
    #[arg(long, value_name = "F")]
    file: Option<String>,
    /// Only this viewport width, to the hundred
    #[arg(long, value_name = "N")]
    viewport: Option<u32>,
    /// Search comments, replies, element text, components and files; the best match comes first
    #[arg(long, value_name = "Q", allow_hyphen_values = true)]
    search: Option<String>,
    /// How many to show
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT as u32, value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,
    #[command(flatten)]
    output: Output,
}

fn status_parser() -> impl TypedValueParser<Value = Status> {
    let spellings =
        |name: &&'static str| PossibleValue::new(name).aliases(["-", " "].map(|gap| name.replace('_', gap)));
    PossibleValuesParser::new(Status::VARIANTS.iter().map(spellings))
        .try_map(|name| name.to_lowercase().replace(['-', ' '], "_").parse())
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        let query = Query {
            statuses: self.status,
            route: self.route,
            file: self.file,
            viewport_bucket: self.viewport.map(bucket_of),
            order: if self.search.is_some() { Order::Relevance } else { Order::Oldest },
            search: self.search,
            limit: Some(self.limit as usize),
            ..Query::default()
        };
        global.with_workspace(|workspace| {
            let page = workspace.queue.list(&query)?;
            let list = workspace.presenter.briefs(&page);
            if self.output.json {
                say_json(&list)?;
            } else if list.total > 0 {
                print(workspace, &list)?;
            } else if workspace.queue.list(&Query { limit: Some(0), ..Query::default() })?.total > 0 {
                note!("No annotation matches. `remarq list` alone shows them all.");
            } else if workspace.project.rescue_file().is_none() {
                note!("No annotations yet. Run `remarq preview <url|folder>`, click Annotate, and pick an element.");
            }
            note_rescue(&workspace.project);
            Ok(())
        })
    }
}

/// What was printed may lack most of the project's annotations.
pub fn note_rescue(project: &Project) {
    if let Some(file) = project.rescue_file() {
        let file = printable(&file.to_string_lossy());
        note!("The database was deleted while in use, and its annotations were saved in {file}.");
        note!("Restart your editor and dev server, run `remarq import` on that file, and then delete it.");
    }
}

pub fn print(workspace: &Workspace, list: &List<'_>) -> anyhow::Result<()> {
    let place = |item: &Brief<'_>| match &item.source {
        Some(source) if source.stale => format!("{} (stale)", render::place(&workspace.project, source)),
        Some(source) => render::place(&workspace.project, source),
        None => render::cut(&render::one_line(item.route), Some(40)),
    };
    say!("{}", render::table(&list.annotations, ("WHERE", place)))?;
    if list.total > list.annotations.len() {
        note!("\nShowing {} of {}. `remarq list --limit {1}` shows them all.", list.annotations.len(), list.total);
    }
    let mut open = list.annotations.iter().filter(|item| item.status.is_actionable());
    if let Some((id, branch)) = open.find_map(|item| Some((render::short_id(item.id), item.branch.as_ref()?))) {
        note!("\nFor {id}, {}.", render::one_line(&branch.to_string()));
    }
    let first = |has: fn(&&Brief<'_>) -> bool| list.annotations.iter().find(has).map(|item| render::short_id(item.id));
    if let Some(id) = first(|item| item.flags.awaiting_answer) {
        note!("\nAn agent has a question: `remarq show {id}`, then `remarq reply {id} \"…\"`.");
    }
    if let Some(id) = first(|item| item.flags.stalled) {
        note!(
            "\nA claim has stalled: `remarq release {id}` puts it back in the queue, `remarq release --stalled` all."
        );
    }
    if let Some(id) = first(|item| item.flags.failed) {
        note!("\nAn agent could not do one: `remarq show {id}` says why, and `remarq retry` offers all such again.");
    }
    Ok(())
}
