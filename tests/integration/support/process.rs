use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use rexpect::process::WaitStatus;
use rexpect::session::PtySession;
use rustix::process::{Pid, Signal, kill_process};

use super::{PATIENCE, until};

/// A running child. Dropping it is `kill -9`.
pub struct Process {
    pub child: Child,
    stdout: Receiver<String>,
    stderr: Receiver<String>,
}

impl Process {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (stdout, stderr) = (lines(child.stdout.take().unwrap()), lines(child.stderr.take().unwrap()));
        Self { child, stdout, stderr }
    }

    /// `None` at the end of the output.
    pub fn next_line(&mut self) -> Option<String> {
        match self.stdout.recv_timeout(PATIENCE) {
            Err(std::sync::mpsc::RecvTimeoutError::Timeout) => panic!("no output in time"),
            line => line.ok(),
        }
    }

    #[track_caller]
    pub fn line(&mut self) -> String {
        self.next_line().unwrap_or_else(|| panic!("it ended: {:?}", self.stderr.iter().collect::<Vec<_>>()))
    }

    /// Waits for a line on standard error that has this text.
    #[track_caller]
    pub fn says(&mut self, text: &str) -> String {
        let mut lines = std::iter::from_fn(|| self.stderr.recv_timeout(PATIENCE).ok());
        lines.find(|line| line.contains(text)).unwrap_or_else(|| panic!("it never said {text:?}"))
    }

    /// The rest of standard error, once the process has ended.
    pub fn everything_said(&self) -> String {
        self.stderr.iter().collect::<Vec<_>>().join("\n")
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn exit_code(&mut self) -> i32 {
        until("it exits", || self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().code().expect("a signal ended it")
    }

    pub fn interrupt(&mut self) {
        self.signal(Signal::INT);
        assert_eq!(self.exit_code(), 0);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn lines(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = channel();
    thread::spawn(move || BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    receiver
}

/// A child in a real pseudo-terminal.
pub struct Terminal(PtySession);

impl Terminal {
    pub fn start(mut command: Command) -> Self {
        command.env("NO_COLOR", "1").env("TERM", "xterm");
        Self(rexpect::session::spawn_command(command, Some(PATIENCE.as_millis() as u64)).unwrap())
    }

    /// Waits for the text, and gives what came before it.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    pub fn press(&mut self, keys: &str) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
    }

    /// The rest of the output, and the exit code.
    pub fn finish(mut self) -> (String, i32) {
        let rest = self.0.exp_eof().unwrap();
        let WaitStatus::Exited(_, code) = self.0.process().wait().unwrap() else { panic!("a signal ended it") };
        (rest, code)
    }
}
