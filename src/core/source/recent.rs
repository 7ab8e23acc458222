use std::time::{Duration, Instant};

use parking_lot::Mutex;

const MAX_REUSE: Duration = Duration::from_millis(500);

/// The result of a scan, which counts as recent for ten times as long as it took. So a burst of calls spends only a
/// small part of its time on scanning, and a small project is always fresh. Callers that arrive during a scan wait.
pub struct Recent<T>(Mutex<Option<(T, Instant)>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<T: Clone> Recent<T> {
    pub fn renew(&self, scan: impl FnOnce() -> T) -> T {
        let mut latest = self.0.lock();
        let started = Instant::now();
        let result = scan();
        *latest = Some((result.clone(), Instant::now() + (started.elapsed() * 10).min(MAX_REUSE)));
        result
    }

    pub fn reuse_or(&self, scan: impl FnOnce() -> T) -> T {
        let recent = self.0.lock().clone().filter(|(_, until)| Instant::now() < *until);
        recent.map_or_else(|| self.renew(scan), |(result, _)| result)
    }
}
