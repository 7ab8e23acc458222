//! `remarq preview`: a folder or a dev server, with the overlay added and nothing in the project edited.

mod addresses;
mod astro;
mod folder;
mod inject;
mod navigation;
mod notice;
mod obstacles;
mod policy;
mod proxy;
mod upstream;

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::middleware::map_request_with_state;
use url::Url;

use self::navigation::Workers;
use self::obstacles::Obstacles;
use super::reloads::Reloads;
use super::routes;
use super::site::{Mount, Site};
use crate::core::Workspace;
use crate::core::base::Result;
use crate::core::project::Project;

const FIRST_PORT: u16 = 18_200;
const PORTS: u16 = 800;

pub enum Target {
    /// A canonical path.
    Folder(PathBuf),
    Server(Url),
}

pub fn router(workspace: Arc<Workspace>, target: &Target, lan: Vec<IpAddr>, applies: bool) -> Result<Router> {
    let (site, pages) = match target {
        Target::Folder(root) => {
            let reloads = Reloads::start(root.clone())?;
            let pages = folder::router(root.clone(), workspace.project.clone(), Arc::clone(&reloads));
            (Site { reloads: Some(reloads), ..Site::new(workspace, Mount::Page { lan }) }, pages)
        }
        Target::Server(url) => {
            let upstream = Some(url.origin().ascii_serialization());
            let pages = proxy::router(url, Obstacles(Arc::clone(&workspace.presence)), Arc::clone(&workspace.locator))?;
            (Site { upstream, ..Site::of_dev_server(workspace, lan) }, pages)
        }
    };
    let pages = pages.layer(map_request_with_state(Workers::default(), navigation::mark));
    Ok(routes::router(&Site { applies, ..site }, Some(pages)))
}

/// The same for a project each time, since a browser keeps unsent comments by origin.
pub fn default_ports(project: &Project) -> impl Iterator<Item = u16> + use<> {
    let hash = xxhash_rust::xxh3::xxh3_64(project.root().as_os_str().as_encoded_bytes());
    let first = FIRST_PORT + (hash % u64::from(PORTS)) as u16;
    (first..first + 10).chain([0])
}
