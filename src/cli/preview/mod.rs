mod target;

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use owo_colors::OwoColorize;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::options::Global;
use super::running;
use super::terminal::{is_interactive, note, open_browser, say};
use crate::core::Workspace;
use crate::core::base::{Error, ErrorKind};
use crate::core::peers::Role;
use crate::core::peers::pairing::PairingCode;
use crate::core::project::{Config, Project};
use crate::http::listener::Listener;
use crate::http::preview;
use crate::http::{PREFIX, endpoint};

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
        let named = self.target.clone().map_or_else(|| target::find(&global.own_project()?), Ok)?;
        let (target, first_page) = target::parse(&named)?;
        running::run_as(Role::Preview, target::project_of(global, &target)?, async |workspace| {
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
