//! One run of a worker's command. Users' text reaches it on standard input only.

use std::io::{self, Write};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::Child;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::cli::terminal::printable;
use crate::core::annotation::AnnotationId;
use crate::core::base::platform;

/// Under the limit of a reason, with room for a few words in front.
const TAIL_BYTES: usize = 1_500;
const GRACE: Duration = Duration::from_secs(2);
/// Something that the command left running may keep its output open.
const LAST_OUTPUT: Duration = Duration::from_millis(200);

pub enum Outcome {
    Done { summary: String },
    Failed { reason: String },
    Stopped,
}

pub async fn run(command: &str, folder: &Path, id: &AnnotationId, ticket: String, stop: &CancellationToken) -> Outcome {
    let mut shell = platform::shell(command);
    shell.current_dir(folder).env("REMARQ_ANNOTATION_ID", id.as_str());
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let supervised = async { supervise(shell.spawn()?, ticket, stop).await };
    supervised.await.unwrap_or_else(|cause| Outcome::Failed { reason: format!("the command could not run: {cause}") })
}

async fn supervise(mut child: Child, ticket: String, stop: &CancellationToken) -> io::Result<Outcome> {
    if let Some(mut input) = child.stdin.take() {
        // A command is free not to read its ticket.
        tokio::spawn(async move { input.write_all(ticket.as_bytes()).await.ok() });
    }
    let ended = CancellationToken::new();
    let output = tokio::spawn(relay(child.stdout.take(), ended.clone()));
    let errors = tokio::spawn(relay(child.stderr.take(), ended.clone()));
    let _ends_relays = ended.clone().drop_guard();

    let Some(status) = stop.run_until_cancelled(child.wait()).await.transpose()? else {
        if let Some(group) = child.id() {
            platform::stop_group(group);
            timeout(GRACE, child.wait()).await.ok();
            platform::kill_group(group);
        }
        return Ok(Outcome::Stopped);
    };
    ended.cancel();
    let (output, errors) = (output.await?, errors.await?);
    Ok(if status.success() {
        Outcome::Done { summary: output }
    } else {
        let last_words = if errors.is_empty() { output } else { errors };
        Outcome::Failed { reason: format!("the command failed ({status})\n{last_words}").trim_end().to_owned() }
    })
}

/// Passes a stream on to standard error, since standard output is the feed, and gives its end.
async fn relay(stream: Option<impl AsyncRead + Unpin>, ended: CancellationToken) -> String {
    let mut tail = Vec::new();
    let copy = async {
        let (mut stream, mut chunk) = (stream?, [0; 4 << 10]);
        while let Ok(length @ 1..) = stream.read(&mut chunk).await {
            // It may repeat the ticket, so it is no more trusted than a comment.
            io::stderr().write_all(printable(&String::from_utf8_lossy(&chunk[..length])).as_bytes()).ok();
            tail.extend_from_slice(&chunk[..length]);
            tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
        }
        Some(())
    };
    tokio::select! {
        _ = copy => {}
        () = async { ended.cancelled().await; sleep(LAST_OUTPUT).await } => {}
    }
    String::from_utf8_lossy(&tail).trim().to_owned()
}
