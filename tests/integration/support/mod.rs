//! Gives each test its own project, home and port, and ends whatever it started.

mod agent;
mod doctor;
mod http;
mod picked;
mod process;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub use agent::Agent;
pub use http::{Client, Reply};
pub use picked::picked;
pub use process::{Process, Terminal};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_remarq");
/// Generous, since a test that passes never waits this long.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// Where [`record`] says that its element is: line 2, column 9.
const FORM: &str =
    "export function Form() {\n  return <button className=\"btn\" data-testid=\"save\">Save</button>;\n}\n";

pub struct Project {
    pub root: PathBuf,
    pub home: PathBuf,
    variables: Vec<(String, String)>,
    sandbox: TempDir,
}

impl Project {
    pub fn new() -> Self {
        let sandbox = TempDir::new().unwrap();
        let home = sandbox.path().canonicalize().unwrap().join("home");
        let project = Self { root: home.join("shop"), home, variables: Vec::new(), sandbox };
        fs::create_dir_all(project.root.join(".git")).unwrap();
        fs::write(project.home.join(".gitconfig"), "[user]\n\tname = Tester\n").unwrap();
        project
    }

    /// A project with these records in its store, and the source file that they point at.
    pub fn with(records: impl IntoIterator<Item = Value>) -> Self {
        let project = Self::new();
        project.write("src/Form.tsx", FORM);
        // Older than the records, as if they were picked from it.
        fs::File::open(project.path("src/Form.tsx")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        project.import(records);
        project
    }

    pub fn import(&self, records: impl IntoIterator<Item = Value>) {
        let file = self.sandbox.path().join("seed.json");
        fs::write(&file, json!({ "version": 1, "annotations": Vec::from_iter(records) }).to_string()).unwrap();
        assert_eq!(self.json(&["import", file.to_str().unwrap()])["skipped"], json!([]));
    }

    /// Sets a variable for everything started from now on.
    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.variables.push((name.to_owned(), value.to_string()));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn token(&self) -> String {
        self.read_json(".remarq/config.json")["token"].as_str().unwrap().to_owned()
    }

    pub fn configure(&self, key: &str, value: Value) {
        self.ok(&["pair-token"]);
        let mut config = self.read_json(".remarq/config.json");
        config[key] = value;
        self.write(".remarq/config.json", config.to_string());
    }

    /// Any program, in the project and with its environment.
    pub fn program(&self, program: impl AsRef<Path>, args: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(args).current_dir(&self.root).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.env("HOME", &self.home).env("REMARQ_PORT", "0").envs(self.variables.iter().cloned());
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        self.program(BINARY, args)
    }

    /// The binary under one of the shell's `ulimit`s.
    pub fn limited(&self, limit: &str, args: &[&str]) -> Command {
        let script = format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" \"$@\"");
        self.program("sh", &[&["-c", &script, BINARY], args].concat())
    }

    #[track_caller]
    pub fn shell(&self, script: &str) -> String {
        let output = Output::of(self.program("sh", &["-c", script]), "");
        assert_eq!(output.code, 0, "{script}: {}", output.stderr);
        output.stdout
    }

    pub fn run(&self, args: &[&str]) -> Output {
        Output::of(self.command(args), "")
    }

    pub fn ok(&self, args: &[&str]) -> String {
        let output = self.run(args);
        assert_eq!(output.code, 0, "{args:?}: {}", output.stderr);
        output.stdout
    }

    pub fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.ok(&[args, &["--json"]].concat())).unwrap()
    }

    pub fn status(&self, id: &str) -> String {
        self.json(&["show", id])["status"].as_str().unwrap().to_owned()
    }

    /// Commands with their output and exit codes, for a snapshot.
    pub fn transcript(&self, calls: &[&[&str]]) -> String {
        let entry = |args: &&[&str]| {
            let Output { code, stdout, stderr } = self.run(args);
            let stderr: String = stderr.lines().map(|line| format!("! {line}").trim_end().to_owned() + "\n").collect();
            let exit = if code == 0 { String::new() } else { format!("[exit {code}]\n") };
            format!("$ remarq {}\n{stdout}{stderr}{exit}", args.join(" "))
        };
        let text = calls.iter().map(entry).collect::<Vec<_>>().join("\n");
        text.replace(self.root.to_str().unwrap(), "[PROJECT]").replace(BINARY, "[REMARQ]")
    }

    pub fn spawn(&self, args: &[&str]) -> Process {
        Process::start(self.command(args))
    }

    pub fn terminal(&self, args: &[&str]) -> Terminal {
        Terminal::start(self.command(args))
    }

    pub fn agent(&self) -> Agent {
        Agent::start(self.command(&["serve-mcp"]))
    }

    pub fn serve(&self) -> (Process, Client) {
        self.listening(self.spawn(&["serve"]), "")
    }

    /// The client's paths start at the preview's root.
    pub fn preview(&self, target: &str) -> (Process, Client) {
        self.listening(self.spawn(&["preview", target, "--port", "0"]), "")
    }

    pub fn listening(&self, mut process: Process, prefix: &str) -> (Process, Client) {
        let port = url::Url::parse(&process.line()).unwrap().port().unwrap();
        (process, Client::new(port, prefix, &self.token()))
    }

    /// A client for whichever process serves the endpoint.
    pub fn endpoint(&self) -> Client {
        let port = self.read_json(".remarq/server.lock")["port"].as_u64().unwrap();
        Client::new(port.try_into().unwrap(), "", &self.token())
    }
}

#[derive(Debug)]
pub struct Output {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn of(command: Command, input: &str) -> Self {
        let output = assert_cmd::Command::from_std(command).write_stdin(input).timeout(PATIENCE).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().expect("it hung"), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn fails(&self, code: i32, cause: &str) {
        assert!(self.code == code && self.stderr.contains(cause), "wanted exit {code} and {cause:?}: {self:#?}");
    }
}

/// A pending annotation from three hours ago. All have one timestamp, so they stay in the order they were stored in.
pub fn record(id: &str) -> Value {
    static TIMESTAMP: LazyLock<i64> = LazyLock::new(|| jiff::Timestamp::now().as_millisecond() - 3 * 3_600_000);
    let timestamp = *TIMESTAMP;
    json!({
        "id": id,
        "comment": "More padding",
        "fingerprint": {
            "tagName": "button", "domPath": "main > button.btn", "siblingIndex": 0, "stableClasses": ["btn"],
            "dataTestId": "save", "textContent": "Save", "sourceLocation": "src/Form.tsx:2:9", "componentName": "Form",
        },
        "route": "/",
        "viewport": "1280x720",
        "viewportBucket": 1200,
        "timestamp": timestamp,
        "status": "pending",
        "lifecycle": [{ "type": "created", "actor": "designer", "actorName": "Designer", "timestamp": timestamp }],
    })
}

/// [`record`], with some keys replaced.
pub fn record_with(id: &str, changes: Value) -> Value {
    let mut record = record(id);
    record.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    record
}

pub fn ids(list: &Value) -> Vec<&str> {
    list["annotations"].as_array().unwrap().iter().map(|item| item["id"].as_str().unwrap()).collect()
}

#[track_caller]
pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "timed out waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
