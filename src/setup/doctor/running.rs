//! The project's running processes, their endpoint, and who is connected.

use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use reqwest::blocking::{Client, RequestBuilder};
use serde_json::Value;

use crate::core::Workspace;
use crate::core::base::text::count;
use crate::core::base::{Finding, VERSION, now_ms, tls};
use crate::core::peers::Process;
use crate::core::project::{Config, owner};

const REQUEST_TIMEOUT: Duration = Duration::from_secs(3);
const RECENT_MS: u64 = 15 * 60 * 1000;
const NOT_RUNNING: &str = "the endpoint is not running";

pub fn all(workspace: &Workspace, config: Option<&Config>) -> Vec<Finding> {
    let processes = workspace.presence.processes();
    let mut checks = vec![agreement(workspace, &processes)];
    checks.extend(endpoint(workspace, config, &processes));
    checks.extend([refused_origin(config, &processes), pages(config, &processes), agents(workspace, &processes)]);
    let obstacles = processes.iter().flat_map(|process| &process.obstacles);
    checks.extend(obstacles.map(|(problem, advice)| Finding::blocked("preview", problem, advice)));
    checks
}

fn agreement(workspace: &Workspace, processes: &[Process]) -> Finding {
    const ID: &str = "processes";
    let name = |process: &Process| format!("{} (pid {})", process.role, process.pid);
    if let Some(other) = processes.iter().find(|process| process.store != workspace.presence.store()) {
        let detail = format!("{} uses another store, {}", name(other), other.store.display());
        Finding::fail(ID, detail, "Give it and this shell the same REMARQ_DATA_FILE and team settings, and restart it.")
    } else if let Some(other) = processes.iter().find(|process| process.version != VERSION) {
        let detail = format!("{} is version {}, and this is {VERSION}", name(other), other.version);
        Finding::blocked(ID, detail, "Restart it, or the editor or dev server that started it.")
    } else if processes.is_empty() {
        Finding::skipped(ID, "none is running")
    } else {
        Finding::ok(ID, processes.iter().map(name).collect::<Vec<_>>().join(", "))
    }
}

fn endpoint(workspace: &Workspace, config: Option<&Config>, processes: &[Process]) -> [Finding; 3] {
    let alone = |check| [check, Finding::skipped("token", NOT_RUNNING), Finding::skipped("origin", NOT_RUNNING)];
    if let Err(error) = owner::refuse_if_web_remarq_runs(&workspace.project) {
        return alone(Finding::fail("endpoint", error.to_string(), "Stop web-remarq's server, then restart remarq."));
    }
    let Some(config) = config else { return alone(Finding::skipped("endpoint", "it needs a valid config")) };
    let own_store = processes.iter().filter(|process| process.store == workspace.presence.store());
    // The token goes only to a port that one of this project's processes says it holds.
    let Some((pid, port)) = own_store.into_iter().find_map(|process| Some((process.pid, process.port?))) else {
        return alone(without_owner(workspace, config));
    };
    tls::prepare();
    let probe = || {
        let client = Client::builder().no_proxy().timeout(REQUEST_TIMEOUT).build()?;
        let request = || client.get(format!("http://127.0.0.1:{port}/connections"));
        Ok::<_, reqwest::Error>([token(request(), config)?, origin(request(), config)?])
    };
    match probe() {
        Ok([token, origin]) => [Finding::ok("endpoint", format!("pid {pid} serves port {port}")), token, origin],
        Err(_) => {
            let detail = format!("pid {pid} holds port {port} and does not answer");
            alone(Finding::fail(
                "endpoint",
                detail,
                format!("Resume it, or stop it with `kill {pid}`; another takes over."),
            ))
        }
    }
}

fn without_owner(workspace: &Workspace, config: &Config) -> Finding {
    let is_taken = |port: &u16| TcpListener::bind((Ipv4Addr::LOCALHOST, *port)).is_err();
    match config.chosen_port().ok().flatten().filter(is_taken) {
        Some(port) => Finding::fail(
            "endpoint",
            format!("port {port} is held by another program or project"),
            "Stop that program, or choose another port with REMARQ_PORT or `port` in .remarq/config.json.",
        ),
        None if workspace.project.config_file().exists() => Finding::blocked(
            "endpoint",
            "nothing is running",
            "Restart your editor, or run `remarq preview` or `remarq serve`.",
        ),
        None => Finding::skipped("endpoint", "nothing is running"),
    }
}

fn token(request: RequestBuilder, config: &Config) -> reqwest::Result<Finding> {
    let answer: Value = request.bearer_auth(config.token.reveal()).send()?.json()?;
    let mut connections = answer["connections"].as_array().into_iter().flatten();
    Ok(if connections.any(|connection| connection["accountId"] == config.project_id.as_str()) {
        Finding::ok("token", "accepted, for this project")
    } else {
        Finding::fail(
            "token",
            "the endpoint does not accept this project's token",
            "Restart the process that serves it.",
        )
    })
}

fn origin(request: RequestBuilder, config: &Config) -> reqwest::Result<Finding> {
    let hint = "Add your page's origin, such as \"http://localhost:*\", to allowedOrigins in .remarq/config.json.";
    let Some(allowed) = config.allowed_origins.first() else {
        return Ok(Finding::fail("origin", "no origin is allowed", hint));
    };
    let answer = request.header("origin", allowed.to_string().replace('*', "3000")).send()?;
    Ok(if answer.headers().contains_key("access-control-allow-origin") {
        Finding::ok("origin", format!("{allowed} is accepted"))
    } else {
        Finding::fail("origin", format!("{allowed} is refused"), "Restart the process that serves the endpoint.")
    })
}

fn refused_origin(config: Option<&Config>, processes: &[Process]) -> Finding {
    const ID: &str = "refused-origin";
    let mut refusals = processes.iter().filter_map(|process| process.refused_origin.as_ref());
    let stands = |(origin, at): &&(String, u64)| {
        now_ms().abs_diff(*at) < RECENT_MS && !config.is_some_and(|it| it.allows(origin))
    };
    match refusals.find(stands) {
        Some((origin, _)) => Finding::blocked(
            ID,
            format!("a page at {origin} was turned away"),
            format!("If that page is yours, add \"{origin}\" to allowedOrigins in .remarq/config.json."),
        ),
        None if processes.is_empty() => Finding::skipped(ID, NOT_RUNNING),
        None => Finding::ok(ID, "no page was turned away lately"),
    }
}

fn pages(config: Option<&Config>, processes: &[Process]) -> Finding {
    let mut stranded = processes.iter().filter_map(|process| process.stranded_page.as_ref());
    if let Some((origin, _)) = stranded.find(|(_, at)| now_ms().abs_diff(*at) < RECENT_MS) {
        let hint = if config.is_some_and(|config| config.allows(origin)) {
            "Pair it: click the overlay's state there. A proxy in between must forward WebSockets.".to_owned()
        } else {
            format!("If it is yours, add \"{origin}\" to allowedOrigins in .remarq/config.json, then pair it.")
        };
        return Finding::fail("pages", format!("a page at {origin} has the overlay, and is not connected"), hint);
    }
    match processes.iter().map(|process| process.pages as usize).sum() {
        _ if processes.is_empty() => Finding::skipped("pages", NOT_RUNNING),
        0 => Finding::blocked(
            "pages",
            "no page is connected",
            "Open your app with `remarq preview URL`, or through its plugin.",
        ),
        pages => Finding::ok("pages", format!("{} connected", count(pages, "page"))),
    }
}

fn agents(workspace: &Workspace, processes: &[Process]) -> Finding {
    let agents = workspace.presence.agents();
    match (agents.connected, agents.waiting) {
        _ if processes.is_empty() => Finding::skipped("agents", NOT_RUNNING),
        (0, _) => {
            Finding::blocked("agents", "no agent is connected", "Restart your editor, and approve the remarq server.")
        }
        (_, 0) => Finding::blocked(
            "agents",
            "an agent is connected, but not waiting",
            "Ask it to run remarq's `watch` prompt.",
        ),
        (_, waiting) => Finding::ok("agents", format!("{} waiting", count(waiting as usize, "agent"))),
    }
}
