//! Who did what, from the change log, so that neither a burst nor a slow reader loses anything.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use owo_colors::OwoColorize;
use serde_json::{Value, json};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::cli::render;
use crate::cli::spool::Stream;
use crate::cli::terminal::{say, say_json};
use crate::core::Workspace;
use crate::core::annotation::{Annotation, EventKind};
use crate::core::base::now_ms;
use crate::core::queue::waiting;
use crate::core::store::{Change, Cursor};

/// How long the reader has for the rest after a request to stop.
const LAST_CALL: Duration = Duration::from_secs(1);

pub struct Feed {
    workspace: Arc<Workspace>,
    cursor: Cursor,
    as_json: bool,
}

struct Entry<'a> {
    fields: Value,
    what: String,
    words: Option<&'a str>,
}

impl Feed {
    pub async fn start(workspace: &Arc<Workspace>, as_json: bool) -> anyhow::Result<Self> {
        // What a first start imports is not news.
        let cursor = workspace.run(|workspace| workspace.queue.head()).await?;
        Ok(Self { workspace: Arc::clone(workspace), cursor, as_json })
    }

    /// Ends only with an error. It may be dropped at any point, and loses nothing by that.
    pub async fn follow(&mut self) -> anyhow::Result<Infallible> {
        let mut wakeups = self.workspace.queue.wakeups();
        loop {
            self.catch_up().await?;
            wakeups.next().await;
        }
    }

    /// Prints the rest, or says that it could not.
    pub async fn finish(mut self, stop: &CancellationToken) -> anyhow::Result<()> {
        let last_call = async {
            stop.cancelled().await;
            sleep(LAST_CALL).await;
        };
        tokio::select! {
            result = self.catch_up() => return result,
            () = last_call => {}
        }
        tracing::warn!("the feed ends before its last changes were printed; `remarq list` shows where things stand");
        Ok(())
    }

    async fn catch_up(&mut self) -> anyhow::Result<()> {
        loop {
            let cursor = self.cursor;
            let (changes, records) =
                self.workspace.run(move |workspace| waiting::changes_with_records(&workspace.queue, cursor)).await?;
            if changes.is_empty() {
                return Ok(Stream::Results.delivered().await?);
            }
            for change in changes {
                Stream::Results.has_room().await;
                self.print(&change, records.get(&change.id))?;
                self.cursor = change.cursor;
            }
        }
    }

    fn print(&self, change: &Change, annotation: Option<&Annotation>) -> std::io::Result<()> {
        for Entry { mut fields, what, words } in entries(change, annotation, self.as_json) {
            if self.as_json {
                fields["id"] = json!(change.id);
                fields["status"] = json!(change.status);
                fields["annotation"] = json!(annotation.map(|annotation| self.workspace.presenter.brief(annotation)));
                say_json(&fields)?;
            } else {
                let words = words.map(|words| format!(": {}", render::cut(&render::one_line(words), Some(200))));
                let time = jiff::ZonedDateTime::now().strftime("%H:%M:%S").to_string();
                say!(
                    "{}  {}  {what}{}",
                    time.dimmed(),
                    render::short_id(&change.id).cyan(),
                    words.unwrap_or_default()
                )?;
            }
        }
        Ok(())
    }
}

fn entries<'a>(change: &'a Change, annotation: Option<&'a Annotation>, is_complete: bool) -> Vec<Entry<'a>> {
    let events = change.events.iter().filter(|event| is_complete || !event.is_answer()).map(|event| {
        let comment = annotation.filter(|_| event.kind == EventKind::Created).map(|annotation| &*annotation.comment);
        Entry { fields: json!(event), what: render::deed(event), words: comment.or(event.words()) }
    });
    let replies = change.replies.iter().map(|reply| {
        let mut fields = json!(reply);
        fields["type"] = (if reply.question { "question" } else { "reply" }).into();
        Entry { fields, what: render::headline(reply), words: Some(&reply.message) }
    });
    let mut entries: Vec<_> = events.chain(replies).collect();
    if entries.is_empty() {
        let kind = if change.status.is_some() { "updated" } else { "deleted" };
        entries.push(Entry {
            fields: json!({ "type": kind, "timestamp": now_ms() }),
            what: kind.to_owned(),
            words: None,
        });
    }
    entries
}
