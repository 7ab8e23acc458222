//! The options that several commands take.

use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice};

use crate::core::Workspace;
use crate::core::project::Project;

#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// The project's folder [default: the nearest one upward with .remarq/ or .git]
    #[arg(long, global = true, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// Log to standard error
    #[arg(short, long, global = true)]
    pub verbose: bool,
}

impl Global {
    /// The project whose queue to use.
    pub fn project(&self) -> anyhow::Result<Project> {
        Ok(match &self.project {
            Some(folder) => Project::at(folder)?.or_main_checkout(folder, Project::at)?,
            None => Project::for_agent_in(".".as_ref())?,
        })
    }

    /// For what sets a project up or serves its pages. That gives a worktree a queue of its own.
    pub fn own_project(&self) -> anyhow::Result<Project> {
        Ok(self.project.as_deref().map_or_else(|| Project::around(".".as_ref()), Project::at)?)
    }

    /// Runs a short command on the store, and leaves the tickets and the JSON file current.
    pub fn with_workspace<T>(&self, work: impl FnOnce(&Arc<Workspace>) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let workspace = Workspace::open(self.project()?)?;
        let result = work(&workspace);
        workspace.close();
        result
    }
}

#[derive(Args)]
pub struct Output {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

/// Parses one of the core's enums, and lists its names in help and completions.
pub fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantNames + std::str::FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}
