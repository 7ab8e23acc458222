//! Another process, on Windows.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};

use windows_sys::Win32::Foundation::WAIT_TIMEOUT;
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_SYNCHRONIZE, PROCESS_TERMINATE, TerminateProcess, WaitForSingleObject,
};

/// How long a process that was terminated may take to let go of its files.
const DYING_MS: u32 = 2_000;

pub fn is_running(pid: u32) -> bool {
    match Process::open(pid, PROCESS_SYNCHRONIZE) {
        Ok(process) => process.outlives(0),
        // It is another user's.
        Err(cause) => cause.kind() == io::ErrorKind::PermissionDenied,
    }
}

pub(super) struct Process(OwnedHandle);

impl Process {
    pub fn to_terminate(pid: u32) -> Option<Self> {
        Self::open(pid, PROCESS_TERMINATE | PROCESS_SYNCHRONIZE).ok()
    }

    /// Says whether it still ran.
    pub fn terminate(&self) -> bool {
        // SAFETY: the handle is open.
        let was_reached = self.outlives(0) && unsafe { TerminateProcess(self.0.as_raw_handle(), 1) } != 0;
        self.outlives(DYING_MS);
        was_reached
    }

    fn open(pid: u32, rights: u32) -> io::Result<Self> {
        // SAFETY: it takes only numbers.
        let handle = unsafe { OpenProcess(rights, 0, pid) };
        if handle.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the handle is new, so nothing else closes it.
        Ok(Self(unsafe { OwnedHandle::from_raw_handle(handle) }))
    }

    fn outlives(&self, milliseconds: u32) -> bool {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.0.as_raw_handle(), milliseconds) == WAIT_TIMEOUT }
    }
}
