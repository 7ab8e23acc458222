//! One run of a worker's command. Users' text reaches it on standard input only.

use std::io;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, Command};
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::keeper::{self, GRACE, Order};
use super::transcript::Transcript;
use crate::cli::spool::Stream;
use crate::core::base::platform::{self, Family};
use crate::core::base::text;

/// Under the limit of a reason, with room for a few words around it.
const LAST_WORDS: usize = 1_500;
/// Something that the command left running may keep its output open.
const LAST_OUTPUT: Duration = Duration::from_millis(200);
/// How programs say that they found no terminal.
const TERMINAL_WORDS: [&str; 5] = ["/dev/tty", "a tty", "no tty", "a terminal", "raw mode"];
const NO_TERMINAL: &str = "A worker's command has no terminal: use a mode that asks nothing, such as `claude -p`.";

pub enum Outcome {
    Done {
        summary: String,
    },
    Failed {
        reason: String,
    },
    Stopped,
    /// The claim ended while the command ran.
    TakenAway,
}

/// Why a command is ended before its time.
pub enum Interruption {
    Stopped,
    TakenAway,
    TimedOut(Duration),
}

pub struct Job<'a> {
    pub order: Order,
    pub folder: &'a Path,
    pub variables: [(&'a str, &'a str); 2],
}

impl Job<'_> {
    /// Returns when the command is gone.
    pub async fn run(self, interruption: impl Future<Output = Interruption>) -> Outcome {
        let outcome = self.supervise(interruption).await;
        outcome.unwrap_or_else(|cause| Outcome::Failed { reason: format!("the command could not run: {cause}") })
    }

    async fn supervise(self, interruption: impl Future<Output = Interruption>) -> io::Result<Outcome> {
        let mut keeper = self.start_keeper()?;
        let ended = CancellationToken::new();
        let _ends_relays = ended.clone().drop_guard();
        let output = tokio::spawn(relay(keeper.stdout.take(), ended.clone()));
        let errors = tokio::spawn(relay(keeper.stderr.take(), ended.clone()));

        let end = wait(keeper, &self.order, interruption).await?;
        ended.cancel();
        let (output, errors) = (output.await?, errors.await?);
        let failed = |how: String| Outcome::Failed { reason: reason(&how, &output, &errors) };
        Ok(match end {
            Ok(status) if status.success() => Outcome::Done { summary: output.ending(LAST_WORDS) },
            Ok(status) => failed(format!("the command failed ({status})")),
            Err(Interruption::TimedOut(limit)) => {
                let limit = jiff::SignedDuration::try_from(limit).unwrap_or_default();
                failed(format!("the command timed out after {limit:#} (--timeout)"))
            }
            Err(Interruption::Stopped) => Outcome::Stopped,
            Err(Interruption::TakenAway) => Outcome::TakenAway,
        })
    }

    fn start_keeper(&self) -> io::Result<Child> {
        let mut keeper = Command::new(platform::own_program()?);
        keeper.arg(keeper::SUBCOMMAND).current_dir(self.folder).envs(self.variables);
        keeper.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
    }
}

async fn wait(
    mut keeper: Child,
    order: &Order,
    interruption: impl Future<Output = Interruption>,
) -> io::Result<Result<ExitStatus, Interruption>> {
    let family = keeper.id().map(Family::left_by);
    let mut lifeline = keeper.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
    // A keeper that does not listen has ended, and its status says how.
    lifeline.write_all(format!("{}\n", serde_json::to_string(order)?).as_bytes()).await.ok();
    let end = tokio::select! {
        // Work that is finished counts, whatever else happened in that moment.
        biased;
        status = keeper.wait() => Ok(status?),
        interruption = interruption => Err(interruption),
    };
    if end.is_err() {
        lifeline.write_all(b"\n").await.ok();
        timeout(2 * GRACE, keeper.wait()).await.ok();
    }
    let was_killed = keeper.try_wait()?.is_some_and(|status| status.code().is_none());
    if let Some(family) = family.filter(|_| was_killed) {
        spawn_blocking(move || family.end(GRACE)).await?;
    }
    Ok(end)
}

/// Either stream may hold the cause, so each gets half of the room, and what the other leaves.
fn reason(how: &str, output: &Transcript, errors: &Transcript) -> String {
    let room_beside = |other: &Transcript| LAST_WORDS - text::length(&other.ending(LAST_WORDS / 2));
    let (output, errors) = (output.ending(room_beside(errors)), errors.ending(room_beside(output)));
    let said = format!("{output}\n{errors}").to_lowercase();
    let advice = if TERMINAL_WORDS.iter().any(|words| said.contains(words)) { NO_TERMINAL } else { "" };
    let parts = [how, &output, &errors, advice].into_iter().filter(|part| !part.is_empty());
    Vec::from_iter(parts).join("\n")
}

/// Passes a stream on to standard error, since standard output is the feed.
async fn relay(stream: Option<impl AsyncRead + Unpin>, ended: CancellationToken) -> Transcript {
    let mut transcript = Transcript::default();
    let copy = async {
        let (mut stream, mut chunk) = (stream?, vec![0; 16 << 10]);
        while let Ok(length @ 1..) = stream.read(&mut chunk).await {
            // It may repeat the ticket, so it is no more trusted than a comment.
            Stream::Messages.write(text::printable(&transcript.add(&chunk[..length]))).ok();
            ended.run_until_cancelled(Stream::Messages.has_room_or_no_reader()).await;
        }
        Some(())
    };
    tokio::select! {
        biased;
        _ = copy => {}
        () = async { ended.cancelled().await; sleep(LAST_OUTPUT).await } => {}
    }
    transcript
}
