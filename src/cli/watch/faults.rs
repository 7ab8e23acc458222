//! Sitting out a full disk or a store that is away.

use std::time::Duration;

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::core::base::{ErrorKind, Result};

const PAUSE: Duration = Duration::from_secs(1);

/// Tries until it works, with one warning, and a last time after `give_up`. `what` reads as "claim an annotation".
pub async fn outlast<T, F: Future<Output = Result<T>>>(
    what: &str,
    give_up: &CancellationToken,
    attempt: impl Fn() -> F,
) -> Result<T> {
    let mut has_warned = false;
    loop {
        let result = attempt().await;
        let Err(error) = &result else { return result };
        if give_up.is_cancelled()
            || !matches!(error.kind, ErrorKind::Store | ErrorKind::Unwritable | ErrorKind::Outage | ErrorKind::File)
        {
            return result;
        }
        if !std::mem::replace(&mut has_warned, true) {
            tracing::warn!("cannot {what} yet, and will keep trying: {error}");
        }
        give_up.run_until_cancelled(sleep(PAUSE)).await;
    }
}
