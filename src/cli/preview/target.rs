//! What to preview, and which project that belongs to.

use std::path::Path;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use url::{Position, Url};

use crate::cli::options::Global;
use crate::cli::terminal::{note, printable};
use crate::core::base::{Error, platform};
use crate::core::project::{self, Project};
use crate::http::preview::Target;
use crate::setup::dev_server::{self, DevServer};
use crate::setup::stack::Start;

const NOT_IN_A_PATH: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'?').add(b'%').add(b'\\');

/// The project's running dev server, or else its static site.
pub fn find(project: &Project) -> anyhow::Result<String> {
    let here = platform::real_path(".")?;
    let describe = |DevServer { process, .. }: &DevServer| {
        let folder = Some(project.relative(&process.folder)).filter(|folder| !folder.is_empty());
        let place = folder.map(|folder| format!(", in {folder}")).unwrap_or_default();
        printable(&format!("{}, pid {}{place}", process.program, process.pid))
    };
    let hint = match (&*dev_server::find(project, &here), Start::find(project, &here)) {
        ([server], _) => {
            note!("Found this project's dev server at {} ({}).", server.url, describe(server));
            return Ok(server.url.clone());
        }
        ([], Some(Start::Static(folder))) => {
            note!("Found this project's pages in {}.", printable(&folder.join("").to_string_lossy()));
            return Ok(folder.to_string_lossy().into_owned());
        }
        ([], Some(start)) => format!("To see it, {start}. Name the address too if it runs in a container."),
        ([], None) => "Start it and run this again, or name it: `remarq preview URL|FOLDER`.".to_owned(),
        (servers, _) => {
            let commands = servers.iter().map(|it| format!("\n  remarq preview {}  # {}", it.url, describe(it)));
            let hint = format!("Choose one:{}", commands.collect::<String>());
            return Err(Error::invalid("this project has several servers running").with_hint(hint).into());
        }
    };
    Err(Error::invalid("found no dev server that runs in this project").with_hint(hint).into())
}

/// Also gives the path to open first.
pub fn parse(text: &str) -> anyhow::Result<(Target, String)> {
    if let Ok(path) = platform::real_path(text) {
        let (folder, page) = match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) if path.is_file() => (folder, name.to_string_lossy()),
            _ => (path.as_path(), "".into()),
        };
        return Ok((Target::Folder(folder.to_owned()), format!("/{}", utf8_percent_encode(&page, NOT_IN_A_PATH))));
    }
    let address = match text.parse::<u16>() {
        Ok(port) => format!("http://localhost:{port}"),
        Err(_) if !text.contains("://") && text.contains(':') => format!("http://{text}"),
        Err(_) => text.to_owned(),
    };
    let url = Url::parse(&address).ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(|| {
        Error::invalid(format!("{text:?} is neither a folder that exists nor an address such as http://localhost:5173"))
    })?;
    let first_page = url[Position::BeforePath..].to_owned();
    Ok((Target::Server(url), first_page))
}

/// A folder that is not part of the project here brings its own.
pub fn project_of(global: &Global, target: &Target) -> anyhow::Result<Project> {
    let here = global.own_project()?;
    let is_elsewhere = |folder: &Path| !folder.starts_with(here.root()) || project::is_catch_all(here.root());
    Ok(match target {
        Target::Folder(folder) if global.project.is_none() && is_elsewhere(folder) => Project::around(folder)?,
        _ => here,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_address_of_a_page_leads_to_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let page = folder.path().join("draft #2 at 100%.html");
        std::fs::write(&page, "").unwrap();
        assert_eq!(super::parse(page.to_str().unwrap()).unwrap().1, "/draft%20%232%20at%20100%25.html");
    }
}
