use super::error::{Error, ErrorKind, Result};

/// Runs work where it may block, since a write waits for the disk and for other writers.
pub async fn run<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let finished = tokio::task::spawn_blocking(work).await;
    finished.map_err(|cause| Error::new(ErrorKind::System, format!("the operation did not finish: {cause}")))?
}
