//! Standard output and standard error, for a process that must go on when nobody reads them.
//!
//! A short command writes directly. After [`start`], text waits in memory and a thread for each stream writes it.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use tokio::sync::Notify;

/// Whoever can wait does so once this many bytes are waiting.
const ROOM: usize = 256 << 10;
/// Past this, messages are counted and left out. Results never are.
const MAX_MESSAGE_BYTES: usize = 4 * ROOM;
/// Both streams often show on one screen, so text waits this long for older text of the other.
const TURN: Duration = Duration::from_millis(100);
/// A write that takes this long has no reader.
const PATIENCE: Duration = Duration::from_secs(1);

static IS_STARTED: AtomicBool = AtomicBool::new(false);
static BACKLOGS: Mutex<[Backlog; 2]> = Mutex::new([Backlog::EMPTY; 2]);
static CHANGED: Condvar = Condvar::new();
static WRITTEN: Notify = Notify::const_new();

#[derive(Clone, Copy, PartialEq)]
pub enum Stream {
    Results,
    Messages,
}

struct Backlog {
    /// Each with the time it came. The one being written keeps its place.
    texts: VecDeque<(Instant, String)>,
    bytes: usize,
    lines_left_out: usize,
    writing_since: Option<Instant>,
    failure: Option<io::Error>,
}

impl Backlog {
    const EMPTY: Self =
        Self { texts: VecDeque::new(), bytes: 0, lines_left_out: 0, writing_since: None, failure: None };

    fn push(&mut self, text: String) {
        self.bytes += text.len();
        self.texts.push_back((Instant::now(), text));
    }

    fn oldest(&self) -> Option<Instant> {
        self.texts.front().map(|(came, _)| *came)
    }

    fn is_unread(&self) -> bool {
        self.writing_since.is_some_and(|since| since.elapsed() >= PATIENCE)
    }

    fn check(&self) -> io::Result<()> {
        self.failure.as_ref().map_or(Ok(()), |failure| Err(io::Error::new(failure.kind(), failure.to_string())))
    }

    fn note_written(&mut self, bytes: usize, result: io::Result<()>) {
        self.texts.pop_front();
        self.bytes -= bytes;
        self.writing_since = None;
        self.failure = self.failure.take().or(result.err());
        if self.lines_left_out > 0 && self.bytes < ROOM {
            let count = std::mem::take(&mut self.lines_left_out);
            self.push(format!("\nwarning: nobody was reading, so {count} lines of messages were left out here\n"));
        }
    }
}

impl Stream {
    /// Once spooled it never waits, and the error is that of an earlier write.
    pub fn write(self, text: String) -> io::Result<()> {
        if !IS_STARTED.load(Ordering::Relaxed) {
            return self.write_now(&text);
        }
        let backlog = &mut BACKLOGS.lock()[self as usize];
        if self == Self::Messages && (backlog.lines_left_out > 0 || backlog.bytes >= MAX_MESSAGE_BYTES) {
            backlog.lines_left_out += text.lines().count();
        } else {
            backlog.push(text);
            CHANGED.notify_all();
        }
        backlog.check()
    }

    pub async fn has_room(self) {
        self.until(|backlog| backlog.bytes < ROOM).await;
    }

    /// Like [`Self::has_room`], but does not wait for a reader who has stopped reading.
    pub async fn has_room_or_no_reader(self) {
        let may_go_on = |backlog: &Backlog| backlog.bytes < ROOM || backlog.is_unread();
        while tokio::time::timeout(TURN, self.until(may_go_on)).await.is_err() {}
    }

    pub async fn delivered(self) -> io::Result<()> {
        self.until(|backlog| backlog.texts.is_empty()).await;
        BACKLOGS.lock()[self as usize].check()
    }

    async fn until(self, holds: impl Fn(&Backlog) -> bool) {
        loop {
            let written = WRITTEN.notified();
            if holds(&BACKLOGS.lock()[self as usize]) {
                return;
            }
            written.await;
        }
    }

    fn write_now(self, text: &str) -> io::Result<()> {
        match self {
            Self::Results => anstream::stdout().write_all(text.as_bytes()),
            Self::Messages => anstream::stderr().write_all(text.as_bytes()),
        }
    }

    fn write_for_good(self) {
        loop {
            let text = self.next_text();
            let result = self.write_now(&text);
            BACKLOGS.lock()[self as usize].note_written(text.len(), result);
            CHANGED.notify_all();
            WRITTEN.notify_waiters();
        }
    }

    fn next_text(self) -> String {
        let mut backlogs = BACKLOGS.lock();
        loop {
            let Some(came) = backlogs[self as usize].oldest() else {
                CHANGED.wait(&mut backlogs);
                continue;
            };
            let oldest = backlogs.iter().filter_map(Backlog::oldest).min().unwrap_or(came);
            if oldest < came && oldest.elapsed() < TURN {
                CHANGED.wait_until(&mut backlogs, oldest + TURN);
                continue;
            }
            let own = &mut backlogs[self as usize];
            own.writing_since = Some(Instant::now());
            return std::mem::take(&mut own.texts[0].1);
        }
    }
}

pub fn start() -> io::Result<()> {
    for stream in [Stream::Results, Stream::Messages] {
        thread::Builder::new().spawn(move || stream.write_for_good())?;
    }
    IS_STARTED.store(true, Ordering::Relaxed);
    Ok(())
}

/// Gives readers a moment for what is left, before the process ends.
pub fn finish() {
    let is_moving = |backlog: &Backlog| !backlog.texts.is_empty() && !backlog.is_unread();
    CHANGED.wait_while_for(&mut BACKLOGS.lock(), |backlogs| backlogs.iter().any(is_moving), PATIENCE);
}
