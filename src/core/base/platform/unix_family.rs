//! A command and all that it starts, on Linux, macOS and their kin.

use std::collections::HashSet;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use rustix::process::{Pid, Signal, getpid, kill_process, setsid};

use super::unix::pid_of;

const POLL: Duration = Duration::from_millis(10);
/// Shells give this plus a signal's number as the code of what the signal ended.
const SIGNALLED: i32 = 128;

/// The processes of one session, and their descendants. A process group would miss what `timeout` or job control starts.
#[derive(Clone, Copy)]
pub struct Family {
    leader: u32,
}

impl Family {
    /// Makes this process the leader of a session, and runs a command line in it. The session has no terminal, so a
    /// command that asks for one gets an error, where in a background group it would be suspended for good.
    pub fn start(command: &str) -> io::Result<(Self, Child)> {
        setsid()?;
        system::adopt_orphans();
        let shell = Command::new("/bin/sh").arg("-c").arg(command).process_group(0).stdin(Stdio::piped()).spawn()?;
        Ok((Self { leader: std::process::id() }, shell))
    }

    /// What is left of the family that another process started.
    pub fn left_by(leader: u32) -> Self {
        Self { leader }
    }

    /// Asks all to end, kills those that outlast `grace`, and returns when they are gone.
    pub fn end(self, grace: Duration) {
        let deadline = Instant::now() + grace;
        if !grace.is_zero() {
            self.signal(Signal::TERM);
        }
        while Instant::now() < deadline && !self.members().is_empty() {
            thread::sleep(POLL);
        }
        while self.signal(Signal::KILL) > 0 {
            thread::sleep(POLL);
        }
    }

    /// Lets those that still run outlive this process, as they do anyway.
    pub fn release(self) {}

    /// How many it reached.
    fn signal(self, signal: Signal) -> usize {
        self.members().into_iter().filter(|member| kill_process(*member, signal).is_ok()).count()
    }

    /// Parents first, so that none lives to start something in place of a child that ended.
    fn members(self) -> Vec<Pid> {
        let living = system::living();
        let in_session = || living.iter().filter(|process| process.session == self.leader);
        let pids: HashSet<u32> = in_session().map(|process| process.pid).collect();
        let eldest = in_session().filter(|process| !pids.contains(&process.parent));
        let mut members: Vec<u32> = eldest.map(|process| process.pid).collect();
        let mut visited = 0;
        while let Some(&member) = members.get(visited) {
            let children = living.iter().filter(|process| process.parent == member && !members.contains(&process.pid));
            members.extend(Vec::from_iter(children.map(|process| process.pid)));
            visited += 1;
        }
        members.into_iter().filter_map(pid_of).filter(|member| *member != getpid()).collect()
    }
}

/// Waits for the shell of [`Family::start`].
pub fn exit_code(shell: Child) -> io::Result<i32> {
    let status = system::wait(shell)?;
    Ok(status.code().unwrap_or_else(|| SIGNALLED + status.signal().unwrap_or(0)))
}

/// Starts this very program again. Linux's link holds through an upgrade, and `killall remarq` does not match its name.
pub fn own_program() -> io::Result<PathBuf> {
    let link = PathBuf::from("/proc/self/exe");
    if link.exists() { Ok(link) } else { env::current_exe() }
}

struct Process {
    pid: u32,
    parent: u32,
    session: u32,
}

impl Process {
    /// From a listing's words. `None` for one that has ended and only waits to be collected.
    fn living(pid: &str, state: &str, parent: &str, session: u32) -> Option<Self> {
        let process = Self { pid: pid.parse().ok()?, parent: parent.parse().ok()?, session };
        (!state.starts_with(['Z', 'X'])).then_some(process)
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs;

    use rustix::io::{Errno, retry_on_intr};
    use rustix::process::{WaitOptions, set_child_subreaper};

    use super::*;

    /// So that a daemon stays a descendant.
    pub fn adopt_orphans() {
        set_child_subreaper(Some(getpid())).ok();
    }

    /// Adopted processes are collected on the way.
    pub fn wait(shell: Child) -> io::Result<ExitStatus> {
        loop {
            let (pid, status) = retry_on_intr(|| rustix::process::wait(WaitOptions::empty()))?.ok_or(Errno::CHILD)?;
            if pid == Pid::from_child(&shell) {
                return Ok(ExitStatus::from_raw(status.as_raw()));
            }
        }
    }

    pub fn living() -> Vec<Process> {
        let read = |entry: fs::DirEntry| {
            let stat = fs::read(entry.path().join("stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            // The name, in brackets, may hold anything.
            let (pid, rest) = (stat.split_once(' ')?.0, stat.rsplit_once(')')?.1);
            let [state, parent, _group, session, ..] = Vec::from_iter(rest.split_whitespace())[..] else { return None };
            Process::living(pid, state, parent, session.parse().ok()?)
        };
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let is_process = |entry: &fs::DirEntry| entry.file_name().as_encoded_bytes().iter().all(u8::is_ascii_digit);
        entries.filter(is_process).filter_map(read).collect()
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use super::*;

    /// Only Linux offers that.
    pub fn adopt_orphans() {}

    pub fn wait(mut shell: Child) -> io::Result<ExitStatus> {
        shell.wait()
    }

    pub fn living() -> Vec<Process> {
        let listing = Command::new("/bin/ps").args(["-A", "-o", "pid=", "-o", "state=", "-o", "ppid="]).output();
        let listing = listing.map(|listing| listing.stdout).unwrap_or_default();
        let read = |line: &str| {
            let [pid, state, parent] = Vec::from_iter(line.split_whitespace())[..] else { return None };
            let session = rustix::process::getsid(Some(pid_of(pid.parse().ok()?)?)).ok()?;
            Process::living(pid, state, parent, session.as_raw_nonzero().get().unsigned_abs())
        };
        String::from_utf8_lossy(&listing).lines().filter_map(read).collect()
    }
}
