use std::sync::Arc;

use super::boundary::Store;
use super::sqlite::{Mirror, SqliteStore};
use super::team::{Settings, TeamStore};
use crate::core::base::Result;
use crate::core::project::Project;

#[derive(Clone, Copy)]
pub enum Choice {
    /// The team's store if the project has settings for one, else the local store.
    Configured,
    Local,
    Team,
}

pub struct Opened {
    pub store: Arc<dyn Store>,
    /// What the output files are written from, for a store that has them.
    pub mirror: Option<Mirror>,
}

/// Reads the settings and nothing else. The store itself opens on first use.
pub fn open(project: &Project, choice: Choice) -> Result<Opened> {
    let settings = match choice {
        Choice::Configured => Settings::of(project)?,
        Choice::Local => None,
        Choice::Team => Some(Settings::required(project)?),
    };
    let on_team = |settings| Opened { store: Arc::new(TeamStore::new(settings)), mirror: None };
    Ok(settings.map_or_else(|| open_local(project), on_team))
}

pub fn open_local(project: &Project) -> Opened {
    Opened { store: Arc::new(SqliteStore::new(project)), mirror: Some(Mirror::new(project)) }
}
