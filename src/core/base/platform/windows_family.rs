//! A command and all that it starts, on Windows.

use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, io, ptr, thread};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation,
    QueryInformationJobObject, SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, GetCurrentProcess};

use super::windows_process::Process;

const POLL: Duration = Duration::from_millis(10);
/// How many members one look lists. The next look lists more.
const LISTED: usize = 256;

/// The processes of one job object. It holds them after their parents have ended, where `taskkill /T` loses them.
#[derive(Clone, Copy)]
pub struct Family {
    /// The handle, which stays open for the life of this process.
    job: Option<usize>,
}

impl Family {
    /// Puts this process in a job that dies with it, and runs a command line there, out of the reach of Ctrl-C.
    pub fn start(command: &str) -> io::Result<(Self, Child)> {
        // SAFETY: null asks for the default attributes and no name.
        let job = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        succeeded(!job.is_null())?;
        set_limits(job, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE)?;
        // SAFETY: both handles are open.
        succeeded(unsafe { AssignProcessToJobObject(job, GetCurrentProcess()) } != 0)?;

        let mut shell = Command::new("cmd");
        // With /S, cmd takes off the outer quotes and leaves the rest as it was typed.
        shell.args(["/D", "/S", "/C"]).raw_arg(format!("\"{command}\"")).creation_flags(CREATE_NEW_PROCESS_GROUP);
        Ok((Self { job: Some(job as usize) }, shell.stdin(Stdio::piped()).spawn()?))
    }

    /// Nothing is left, since the system ends a job with the process that started it.
    pub fn left_by(_leader: u32) -> Self {
        Self { job: None }
    }

    /// Returns when all are gone. Windows has no request to end that every program hears, so there is no grace.
    pub fn end(self, _grace: Duration) {
        while self.members().iter().filter(|member| member.terminate()).count() > 0 {
            thread::sleep(POLL);
        }
    }

    /// Lets those that still run outlive this process.
    pub fn release(self) {
        if let Some(job) = self.job {
            set_limits(job as HANDLE, 0).ok();
        }
    }

    fn members(self) -> Vec<Process> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room.
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            pids: [usize; LISTED],
        }
        let Some(job) = self.job else { return Vec::new() };
        let mut list = List { assigned: 0, listed: 0, pids: [0; LISTED] };
        let (place, size) = ((&raw mut list).cast(), size_of::<List>() as u32);
        // SAFETY: the handle is open, and `size` bytes at `place` are writable. With more members, it fills them too.
        unsafe { QueryInformationJobObject(job as HANDLE, JobObjectBasicProcessIdList, place, size, ptr::null_mut()) };
        let pids = list.pids.iter().take(list.listed as usize).map(|pid| *pid as u32);
        pids.filter(|pid| *pid != std::process::id()).filter_map(Process::to_terminate).collect()
    }
}

fn set_limits(job: HANDLE, flags: u32) -> io::Result<()> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = flags;
    let (place, size) = ((&raw const limits).cast(), size_of_val(&limits) as u32);
    // SAFETY: the handle is open, and `place` has `size` bytes of the type that this class takes.
    succeeded(unsafe { SetInformationJobObject(job, JobObjectExtendedLimitInformation, place, size) } != 0)
}

fn succeeded(did: bool) -> io::Result<()> {
    if did { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Waits for the shell of [`Family::start`].
pub fn exit_code(mut shell: Child) -> io::Result<i32> {
    Ok(shell.wait()?.code().unwrap_or(1))
}

/// Starts this very program again.
pub fn own_program() -> io::Result<PathBuf> {
    env::current_exe()
}
