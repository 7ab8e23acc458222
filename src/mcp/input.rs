//! Standard input, on a thread of its own so that its end is noticed while calls wait.

use std::io::{self, BufRead, Cursor, Read};

use tokio::io::AsyncRead;
use tokio::sync::mpsc;
use tokio_util::io::StreamReader;
use tokio_util::sync::CancellationToken;

use crate::core::base::json;

pub const MAX_LINE_BYTES: usize = 1 << 20;

pub fn read_stdin(ended: CancellationToken) -> impl AsyncRead + Send + Unpin {
    let (sender, mut receiver) = mpsc::channel(4);
    std::thread::spawn(move || {
        let _ends_waits = ended.drop_guard();
        let mut stdin = io::stdin().lock();
        loop {
            // A longer line goes on in pieces, and the transport refuses it.
            let mut line = Vec::new();
            let Ok(1..) = (&mut stdin).take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line) else { break };
            json::mend_surrogates(&mut line);
            if sender.blocking_send(io::Result::Ok(Cursor::new(line))).is_err() {
                break;
            }
        }
    });
    StreamReader::new(futures_util::stream::poll_fn(move |context| receiver.poll_recv(context)))
}
