use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc;
use std::thread;

use anyhow::Context;
use serde::Deserialize;
use serde_json::json;
use tokio::sync::oneshot;

use super::options::Global;
use super::running;
use super::terminal::say;
use crate::core::base::with_slashes;
use crate::core::peers::Role;
use crate::core::project::{Config, Project};
use crate::core::source::{self, Element, PARSER_STACK, Stamped};
use crate::http::endpoint;
use crate::http::plugin::{self, Address};
use crate::setup::plugin_files;

const NO_ANSWER: &str = "null\n";

/// What the build plugins run
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Copy the plugins into the app in the current folder, and print where they are
    Install,
    /// Answer a plugin's requests until standard input ends
    Run,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    /// Its code follows as `bytes` bytes. Escaping it as JSON, there and back, would take as long as parsing it.
    Stamp {
        file: String,
        bytes: u64,
    },
    /// Lists the elements of a file that takes no stamps in its text, such as Markdown. That text follows likewise.
    Elements {
        file: String,
        bytes: u64,
    },
    Serve {},
}

/// Asks the main thread to serve. It does so until `ended` resolves.
struct Serve {
    started: mpsc::Sender<Address>,
    ended: oneshot::Receiver<()>,
}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<()> {
        let project = global.own_project()?;
        match self.step {
            Step::Install => Ok(say!("{}", plugin_files::install(&project, &std::env::current_dir()?)?.display())?),
            Step::Run => run(project),
        }
    }
}

/// A child that only stamps, as in a build, never opens the store.
fn run(project: Project) -> anyhow::Result<()> {
    let (serve, asked_to_serve) = mpsc::channel();
    thread::Builder::new().stack_size(PARSER_STACK).spawn(move || answer_requests(&serve))?;
    let Ok(Serve { started, ended }) = asked_to_serve.recv() else { return Ok(()) };
    running::run_as(Role::Plugin, project, async |workspace| {
        Config::load_or_create(&workspace.project)?;
        started.send(plugin::start(workspace).await.context("cannot listen for the dev server")?)?;
        endpoint::host_or_stand_by(workspace).await;
        ended.await.ok();
        Ok(())
    })
}

fn answer_requests(serve: &mpsc::Sender<Serve>) -> io::Result<()> {
    let mut serving = None;
    let (mut input, mut head) = (io::stdin().lock(), Vec::new());
    while input.read_until(b'\n', &mut head)? > 0 {
        let answer = match serde_json::from_slice(&head) {
            Ok(Request::Stamp { file, bytes }) => stamp(&file, &io::read_to_string((&mut input).take(bytes))?),
            Ok(Request::Elements { file, bytes }) => elements(&file, &io::read_to_string((&mut input).take(bytes))?),
            Ok(Request::Serve {}) => format!("{}\n", json!(serving.get_or_insert_with(|| start_serving(serve)).0)),
            Err(_) => NO_ANSWER.to_owned(),
        };
        io::stdout().write_all(answer.as_bytes())?;
        head.clear();
    }
    Ok(())
}

fn stamp(file: &str, code: &str) -> String {
    // Mappings need no escaping. The last line end lets the whole answer leave in one write.
    let frame =
        |Stamped { code, mappings }| format!("{{\"mappings\":\"{mappings}\",\"bytes\":{}}}\n{code}\n", code.len() + 1);
    source::stamp_module(file, code).map_or_else(|| NO_ANSWER.to_owned(), frame)
}

fn elements(file: &str, text: &str) -> String {
    let file = with_slashes(file);
    let describe = |Element { tag, start, id, .. }: &Element| {
        let source = format!("{file}:{}:{}", start.line, start.column);
        json!({ "tag": tag.as_str(), "line": start.line, "source": source, "id": id })
    };
    let elements = source::parse(&file, text.as_bytes()).unwrap_or_default();
    format!("{}\n", json!(elements.iter().map(describe).collect::<Vec<_>>()))
}

/// Serving lasts until the sender is dropped.
fn start_serving(serve: &mpsc::Sender<Serve>) -> (Option<Address>, oneshot::Sender<()>) {
    let ((started, address), (keep_serving, ended)) = (mpsc::channel(), oneshot::channel());
    serve.send(Serve { started, ended }).ok();
    (address.recv().ok(), keep_serving)
}
