//! Finds a project's running dev server by where its process works. No other port is ever asked.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::thread;
use std::time::Duration;

use reqwest::blocking::Client;
use reqwest::header::{ACCEPT, CONTENT_TYPE};
use reqwest::redirect::Policy;

use crate::core::base::platform::{self, Listening};
use crate::core::base::tls;
use crate::core::project::{self, Project, STATE_FOLDER};

const PATIENCE: Duration = Duration::from_secs(3);
/// People start these in a project's folder, and none is its site. Some lead to another machine.
#[rustfmt::skip]
const OTHER_PROGRAMS: &[&str] = &[
    "remarq", "ssh", "autossh", "kubectl", "socat", "ngrok", "cloudflared", "cloud", "postgres", "mysqld", "mariadbd",
    "redis", "mongod", "memcached", "mailpit", "mailhog", "jupyter", "chrome", "chromium", "firefox", "code", "cursor",
    "windsurf", "zed", "idea", "nvim", "claude", "codex", "opencode", "esbuild", "dlv", "adb",
];
/// Those of Node, Chrome, Python, PHP and Java. A debugger may take any caller for its client.
const DEBUGGER_PORTS: [u16; 6] = [9229, 9230, 9222, 5678, 9003, 5005];

pub struct DevServer {
    pub url: String,
    pub process: Listening,
}

/// What a server gives for `/`, from the least like a site to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    Data,
    /// It may be compiling its first page.
    NoneYet,
    ErrorPage,
    Page,
}

/// Those most like a site; of several, the ones that run in `here` if any does.
pub fn find(project: &Project, here: &Path) -> Vec<DevServer> {
    if project::is_catch_all(project.root()) {
        return Vec::new();
    }
    let mut sockets = platform::listening_in(project.root());
    sockets.retain(|socket| may_be_site(socket, project));
    sockets.sort_by_key(|socket| (socket.address.port(), socket.address.is_ipv6()));
    sockets.dedup_by_key(|socket| socket.address.port());

    let answered: Vec<_> = thread::scope(|scope| {
        let asking: Vec<_> = sockets.into_iter().map(|socket| scope.spawn(|| ask(socket))).collect();
        asking.into_iter().filter_map(|thread| thread.join().ok()?).collect()
    });
    let rank = |(answer, server): &(Answer, DevServer)| {
        (*answer > Answer::Data, server.process.folder.starts_with(here), *answer)
    };
    let best = answered.iter().map(rank).max();
    answered.into_iter().filter(|one| Some(rank(one)) == best).map(|(_, server)| server).collect()
}

fn may_be_site(socket: &Listening, project: &Project) -> bool {
    let program = socket.program.split(['-', ' ', '_']).next().unwrap_or_default().to_lowercase();
    // A repository inside this one is a project of its own.
    let mut between = socket.folder.ancestors().take_while(|folder| *folder != project.root());
    let is_own = !between.any(|folder| folder.join(".git").exists() || folder.join(STATE_FOLDER).is_dir());
    is_own && !OTHER_PROGRAMS.contains(&&*program) && !DEBUGGER_PORTS.contains(&socket.address.port())
}

fn ask(process: Listening) -> Option<(Answer, DevServer)> {
    tls::prepare();
    // A dev server's certificate is its own, and nothing is sent that needs one.
    let client = Client::builder().no_proxy().redirect(Policy::none()).tls_danger_accept_invalid_certs(true);
    let client = client.timeout(PATIENCE).build().ok()?;
    let address = reachable(process.address);
    let by_scheme = |scheme: &str| {
        let url = format!("{scheme}://{address}");
        let answer = match client.get(&url).header(ACCEPT, "text/html").send() {
            Ok(response) => {
                let is_html =
                    response.headers().get(CONTENT_TYPE).is_some_and(|it| it.as_bytes().starts_with(b"text/html"));
                match response.status() {
                    status if status.is_redirection() || is_html && status.is_success() => Answer::Page,
                    _ if is_html => Answer::ErrorPage,
                    _ => Answer::Data,
                }
            }
            Err(error) => error.is_timeout().then_some(Answer::NoneYet)?,
        };
        Some((answer, url))
    };
    let (answer, url) = ["http", "https"].into_iter().find_map(by_scheme)?;
    Some((answer, DevServer { url, process }))
}

/// By number, since `localhost` may lead to another program on the same port of the other family.
fn reachable(bound: SocketAddr) -> SocketAddr {
    let host: IpAddr = match bound.ip() {
        host if !host.is_unspecified() => host,
        IpAddr::V6(_) if TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok() => Ipv6Addr::LOCALHOST.into(),
        _ => Ipv4Addr::LOCALHOST.into(),
    };
    SocketAddr::new(host, bound.port())
}
