use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};
use owo_colors::OwoColorize;
use serde_json::json;

use super::options::{Global, Output};
use super::running;
use super::terminal::{note, printable, say, say_json};
use crate::core::Workspace;
use crate::core::base::Result;
use crate::core::base::platform;
use crate::core::locate::{Entry, ManifestQuery, ManifestStats, SourceQuery};
use crate::core::queue::inspect::{self, AtSource, SourceLocation};

/// Look up elements in the project's source
///
/// The manifest lists every element and component use in the project's JSX, Vue, Svelte and HTML. It needs no dev
/// server. Without a filter, this prints its size.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq manifest --file src/App.tsx
  remarq manifest --tag Button           Where <Button> is used
  remarq manifest --at src/App.tsx:24    Live props and state from the open page")]
pub struct Args {
    /// Elements in this file, or in files whose path contains this
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath)]
    file: Option<String>,
    /// Elements written in this component
    #[arg(long, value_name = "NAME")]
    component: Option<String>,
    /// Elements with this tag, or uses of this component
    #[arg(long, value_name = "NAME")]
    tag: Option<String>,
    /// The element with this data-ds value; may be repeated
    #[arg(long, conflicts_with_all = ["file", "component", "tag"])]
    id: Vec<String>,
    /// The element that starts on this line, with what an open page shows for it
    #[arg(long, value_name = "FILE:LINE[:COLUMN]", value_parser = parse_place)]
    #[arg(conflicts_with_all = ["file", "component", "tag", "id"])]
    at: Option<SourceQuery>,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        let (workspace, as_json) = (Workspace::open(global.project()?)?, self.output.json);
        if let Some(query) = self.at {
            return show_live(&workspace, query, as_json);
        }
        let stats = index(&workspace)?;
        if !self.id.is_empty() {
            let results = workspace.locator.catalog().resolve(&self.id);
            if as_json {
                return Ok(say_json(&json!({ "results": results }))?);
            }
            print_entries(results.iter().filter_map(|result| result.entry.as_ref()))?;
            let missing = self.id.iter().zip(&results).find(|(_, result)| !result.found);
            return missing.map_or(Ok(()), |(id, _)| anyhow::bail!("no element has the id {id:?}"));
        }
        if self.file.is_none() && self.component.is_none() && self.tag.is_none() {
            return if as_json { Ok(say_json(&stats)?) } else { print_stats(&stats) };
        }

        let (file, component_name, tag_name) = (self.file.map(from_here), self.component, self.tag);
        let query = ManifestQuery { file, component_name, tag_name, ..ManifestQuery::default() };
        let found = workspace.locator.catalog().query(&query, usize::MAX)?;
        if found.total == 0 && !as_json {
            note!("No element matches.");
        }
        if as_json { Ok(say_json(&found)?) } else { print_entries(found.entries.iter()) }
    }
}

fn parse_place(text: &str) -> Result<SourceQuery, &'static str> {
    let split =
        |text: &'_ str| text.rsplit_once(':').and_then(|(rest, last)| Some((rest.to_owned(), last.parse().ok()?)));
    let (rest, last) = split(text).ok_or("give a file and a line, such as src/App.tsx:24")?;
    let (file, line, column) = split(&rest).map_or((rest, last, None), |(file, line)| (file, line, Some(last)));
    Ok(SourceQuery { file: from_here(file), line, column, tolerance: None, include_runtime: None })
}

/// At a terminal a path counts from the current folder, if something is there.
fn from_here(path: String) -> String {
    platform::real_path(&path).map_or(path, |real| real.to_string_lossy().into_owned())
}

/// The bar draws only on a terminal.
fn index(workspace: &Workspace) -> anyhow::Result<ManifestStats> {
    let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template("Indexing {bar:30} {pos}/{len} files")?);
    let stats = workspace.locator.catalog().index(&|done, total| {
        bar.set_length(total);
        bar.set_position(done);
    });
    bar.finish_and_clear();
    Ok(stats)
}

fn show_live(workspace: &Arc<Workspace>, query: SourceQuery, as_json: bool) -> anyhow::Result<()> {
    let answer =
        running::block_on(async { Ok(inspect::at_source(&workspace.locator, &workspace.pages, query).await?) })?;
    if as_json {
        return Ok(say_json(&answer)?);
    }
    let AtSource { source_location, runtime, notice, .. } = answer;
    let notice = notice.unwrap_or_default();
    let Some(SourceLocation { file, position, component_name, tag_name }) = source_location else {
        anyhow::bail!(notice)
    };
    let place = format!("{file}:{}:{}", position.line, position.column);
    say!("{}  {}", printable(&place).cyan(), describe(&tag_name, component_name.as_deref()))?;
    match runtime {
        Some(runtime) => say!("{}", printable(&format!("{runtime:#}")))?,
        None => note!("{notice}"),
    }
    Ok(())
}

fn print_stats(stats: &ManifestStats) -> anyhow::Result<()> {
    let ManifestStats { entry_count, file_count, component_count, .. } = stats;
    for (name, count) in [("Files", file_count), ("Components", component_count), ("Elements", entry_count)] {
        say!("{:12}{count}", name.dimmed())?;
    }
    Ok(())
}

fn print_entries<'a>(entries: impl Iterator<Item = &'a Entry> + Clone) -> anyhow::Result<()> {
    let place = |Entry { file, start, .. }: &Entry| printable(&format!("{file}:{}:{}", start.line, start.column));
    let width = entries.clone().map(|entry| place(entry).chars().count()).max().unwrap_or(0);
    for entry in entries {
        let what = describe(&entry.tag_name, entry.component_name.as_deref());
        say!("{}  {:width$}  {what}", entry.id.dimmed(), place(entry).cyan())?;
    }
    Ok(())
}

fn describe(tag: &str, component: Option<&str>) -> String {
    printable(&component.map_or_else(|| format!("<{tag}>"), |component| format!("<{tag}> in {component}")))
}
