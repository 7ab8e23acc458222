use std::net::{IpAddr, Ipv4Addr};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use owo_colors::OwoColorize;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use url::{Position, Url};

use super::options::Global;
use super::running;
use super::terminal::{is_interactive, note, open_browser, printable, say};
use crate::core::Workspace;
use crate::core::base::{Error, ErrorKind, platform};
use crate::core::peers::Role;
use crate::core::peers::pairing::PairingCode;
use crate::core::project::{self, Config, Project};
use crate::http::listener::Listener;
use crate::http::preview::{self, Target};
use crate::http::{PREFIX, endpoint};
use crate::setup::dev_server::{self, DevServer};
use crate::setup::stack::Start;

/// Open a dev server or a folder with the overlay added
///
/// Nothing in your project is edited. A folder's HTML is stamped with its source lines, and the page refreshes when a
/// file changes. A dev server is proxied, hot reload included.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  remarq preview
  remarq preview http://localhost:5173
  remarq preview ./public --lan")]
pub struct Args {
    /// The address of a running dev server, or a folder of HTML [default: this project's]
    #[arg(value_name = "URL|FOLDER", value_hint = clap::ValueHint::DirPath)]
    target: Option<String>,
    /// The port to serve on; 0 for any free one [default: the same for a project each time]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    /// Let devices on your network open the page, and show a QR code that pairs one
    #[arg(long)]
    lan: bool,
    /// For this run, let the composer's Apply write tried words and styles into your files
    #[arg(long)]
    apply: bool,
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        let named = self.target.clone().map_or_else(|| find_target(&global.own_project()?), Ok)?;
        let (target, first_page) = parse_target(&named)?;
        running::run_as(Role::Preview, project_for(global, &target)?, async |workspace| {
            Config::load_or_create(&workspace.project)?;
            let lan = if self.lan { lan_addresses()? } else { Vec::new() };
            let router = preview::router(Arc::clone(workspace), &target, lan.clone(), self.apply)?;
            let listener = self.bind(&workspace.project).await?;
            endpoint::host_or_stand_by(workspace).await;

            let url = format!("http://127.0.0.1:{}{first_page}", listener.port);
            say!("{}", url.cyan().bold())?;
            note!("Open that address, click {}, and pick an element. Ctrl-C stops the preview.", "Annotate".bold());
            if self.apply {
                note!("Apply is on: any script on that page can change words and styles in your files.");
            }
            if workspace.presence.agents().connected == 0 {
                note!(
                    "No agent is connected yet. {} adds remarq to your editor; then restart it.",
                    "remarq init".bold()
                );
            }
            if is_interactive() && !self.no_open {
                open_browser(&url);
            }
            let origin = lan.first().map(|address| format!("http://{address}:{}", listener.port));
            tokio::spawn(listener.serve(router));
            match origin {
                Some(origin) => offer_pairing(workspace, &origin).await,
                None => std::future::pending().await,
            }
        })
    }

    async fn bind(&self, project: &Project) -> anyhow::Result<Listener> {
        let address = if self.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST }.into();
        let ports = self.port.map_or_else(|| preview::default_ports(project).collect(), |port| vec![port]);
        let taken = |cause| {
            let problem = format!("cannot listen on port {}: {cause}", self.port.unwrap_or(0));
            Error::new(ErrorKind::Port, problem).with_hint("choose another with --port")
        };
        Ok(Listener::bind(address, ports).await.map_err(taken)?)
    }
}

/// The project's running dev server, or else its static site.
fn find_target(project: &Project) -> anyhow::Result<String> {
    let here = platform::real_path(".")?;
    let describe = |DevServer { process, .. }: &DevServer| {
        let folder = Some(project.relative(&process.folder)).filter(|folder| !folder.is_empty());
        let place = folder.map(|folder| format!(", in {folder}")).unwrap_or_default();
        printable(&format!("{}, pid {}{place}", process.program, process.pid)).to_string()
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
fn parse_target(text: &str) -> anyhow::Result<(Target, String)> {
    if let Ok(path) = platform::real_path(text) {
        let (folder, page) = match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) if path.is_file() => (folder, name.to_string_lossy()),
            _ => (path.as_path(), "".into()),
        };
        return Ok((Target::Folder(folder.to_owned()), format!("/{}", page.replace(' ', "%20"))));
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
fn project_for(global: &Global, target: &Target) -> anyhow::Result<Project> {
    let here = global.own_project()?;
    let is_elsewhere = |folder: &Path| !folder.starts_with(here.root()) || project::is_catch_all(here.root());
    Ok(match target {
        Target::Folder(folder) if global.project.is_none() && is_elsewhere(folder) => Project::around(folder)?,
        _ => here,
    })
}

/// The likeliest first: home networks before those of containers and VPNs.
fn lan_addresses() -> anyhow::Result<Vec<IpAddr>> {
    let interfaces = if_addrs::get_if_addrs().context("cannot list this machine's addresses")?;
    let mut addresses: Vec<_> =
        interfaces.iter().map(|it| it.ip()).filter(|ip| ip.is_ipv4() && !ip.is_loopback()).collect();
    addresses.sort_by_key(|address| !address.to_string().starts_with("192.168."));
    ensure!(!addresses.is_empty(), "this machine has no network address; connect it to a network, or leave out --lan");
    Ok(addresses)
}

/// Shows a new code whenever the last was used or has expired.
async fn offer_pairing(workspace: &Workspace, origin: &str) -> anyhow::Result<()> {
    loop {
        let code = PairingCode::issue(&workspace.project)?;
        let url = format!("{origin}{PREFIX}/pair/#code={}", code.text);
        let picture =
            QrCode::new(&url).ok().context("the pairing link does not fit a QR code")?.render::<Dense1x2>().build();
        note!();
        picture.lines().for_each(|line| note!("{}", line.black().on_bright_white()));
        note!("Scan this to pair a phone. It works once, for five minutes.\n{url}");
        while code.is_usable() {
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
        code.withdraw();
    }
}
