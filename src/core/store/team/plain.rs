//! A database with only web-remarq's tables. It can be listed and stepped through the lifecycle, and no more.

use jiff::Timestamp;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::answers::Part;
use super::client::{Client, Request};
use super::fault::Fault;
use super::rows::{self, Identity, Row};
use super::script;
use crate::core::annotation::{Annotation, AnnotationId, Status};
use crate::core::base::{Result, now_ms};
use crate::core::store::change::{Pulse, Swap};
use crate::core::store::query::{Order, Query};

const STAMP: &str = "fingerprint->>sourceLocation";

/// Every row passes this filter. A table from before that column refuses it, where its rows would pass for malformed.
fn select() -> Request {
    Request::select().with("rev", "not.is.null")
}

/// Row security shows a wrong key an empty project, so an empty answer has to be checked.
pub fn check_key(client: &Client) -> Result<(), Fault> {
    let project = client.send::<Option<IgnoredAny>>(&Request::call("current_project_id", json!({})))?.body;
    project.map(drop).ok_or(Fault::ProjectKey)
}

pub fn row(client: &Client, id: &AnnotationId) -> Result<Option<Row>, Fault> {
    let row = client.send::<Vec<Row>>(&select().with("id", format!("eq.{id}")))?.body.pop();
    if row.is_none() {
        check_key(client)?;
    }
    Ok(row)
}

pub fn pulse(client: &Client) -> Result<Pulse, Fault> {
    let request = select().with("select", "id").with("status", "eq.pending").with("limit", 1).once();
    Ok(Pulse { cursor: now_ms(), has_pending: !client.send::<Vec<IgnoredAny>>(&request)?.body.is_empty() })
}

pub fn part(client: &Client, query: &Query, after: Option<&Value>, limit: usize) -> Result<Part, Fault> {
    let needs_listing = query.author.is_some() || query.claimed_by.is_some() || query.awaiting_answer;
    if needs_listing || query.search.is_some() || query.order != Order::Oldest {
        return Err(Fault::Migration);
    }
    let mut request = filtered(query, after).with("order", "timestamp_ms,id").with("limit", limit).counted();
    let skipped = if after.is_some() { 0 } else { query.offset };
    if skipped > 0 {
        request = request.with("offset", skipped);
    }
    let answer = client.send::<Vec<Row>>(&request)?;
    if answer.total == 0 {
        check_key(client)?;
    }
    // The row cap cuts an answer without saying so. Only the count tells that more follow.
    let last = answer.body.last().filter(|_| skipped + answer.body.len() < answer.total).and_then(Identity::of);
    let next = last.map(|last| json!([last.timestamp_ms, last.id]));
    Ok(Part { rows: answer.body, total: answer.total, next, head: None, standing: None })
}

fn filtered(query: &Query, after: Option<&Value>) -> Request {
    let mut statuses: Vec<&str> = query.statuses.iter().map(Into::into).collect();
    statuses.extend(query.statuses.contains(&Status::Verified).then_some("resolved"));
    let from = |after: &Value| {
        let (time, id) = (&after[0], quoted(after[1].as_str().unwrap_or_default()));
        format!("or(timestamp_ms.gt.{time},and(timestamp_ms.eq.{time},id.gt.{id}))")
    };
    let conditions = [query.file.as_deref().map(in_file), query.unstamped.then(no_stamp), after.map(from)];
    let conditions: Vec<String> = conditions.into_iter().flatten().collect();
    let filters = [
        ("status", (!statuses.is_empty()).then(|| format!("in.({})", statuses.join(",")))),
        ("route", query.route.as_ref().map(|route| format!("eq.{route}"))),
        ("viewport_bucket", query.viewport_bucket.map(|bucket| format!("eq.{bucket}"))),
        ("id", query.id_part.as_deref().map(|part| format!("match.{}", literally(part)))),
        ("and", (!conditions.is_empty()).then(|| format!("({})", conditions.join(",")))),
    ];
    let given = filters.into_iter().filter_map(|(name, filter)| Some((name, filter?)));
    given.fold(select(), |request, (name, filter)| request.with(name, filter))
}

/// A build stamp wins over what was detected. `like` has no way to say a literal `*`, hence the regular expressions.
fn in_file(part: &str) -> String {
    let wanted = quoted(&format!("{}.*{}", literally(part), script::POSITION));
    let no_stamp = no_stamp();
    format!("or({STAMP}.match.{wanted},and({no_stamp},fingerprint->>detectedSource.match.{wanted}))")
}

fn no_stamp() -> String {
    format!("or({STAMP}.is.null,{STAMP}.not.match.{})", quoted(&format!(".{}", script::POSITION)))
}

/// A pattern for this text, in which a slash also stands for a backslash.
fn literally(text: &str) -> String {
    let pattern = |character: char| match character {
        '/' => r"[/\\]".to_owned(),
        _ if character.is_ascii_punctuation() => format!(r"\{character}"),
        _ => character.into(),
    };
    text.chars().map(pattern).collect()
}

fn quoted(value: &str) -> String {
    format!("\"{}\"", value.replace('\\', r"\\").replace('"', "\\\""))
}

/// Says whether this writer won.
pub fn swap(client: &Client, swaps: &[Swap<'_>]) -> Result<bool, Fault> {
    let [Swap::Update { before, after }] = *swaps else { return Err(Fault::Migration) };
    let mut columns = rows::changed_columns(before, after);
    // There is no column for the note of an edit or a retry. The new revision has to tell.
    let (was, is) = (&before.extras, &after.extras);
    if is.former_comments != was.former_comments || is.amendments != was.amendments {
        columns.remove("extras");
    }
    // PostgreSQL keeps microseconds.
    let written_at = Timestamp::now().strftime("%Y-%m-%dT%H:%M:%S%.6fZ").to_string();
    columns.insert("updated_at".into(), written_at.clone().into());
    let request = Request::update(columns.into())
        .with("id", format!("eq.{}", before.id))
        .with("rev", format!("eq.{}", before.rev))
        .with("select", "id");
    let answer = client.send::<Vec<IgnoredAny>>(&request)?;
    if answer.body.is_empty() && answer.was_repeated {
        return Ok(row(client, &after.id)?.is_some_and(|row| shows_write(&row, after, &written_at)));
    }
    Ok(!answer.body.is_empty())
}

/// Whether a try whose answer was lost made this row. Two writers can make the same event in one millisecond.
fn shows_write(row: &Row, written: &Annotation, written_at: &str) -> bool {
    #[derive(Deserialize)]
    struct Stamped {
        updated_at: String,
    }
    let Ok(current) = rows::annotation(row) else { return false };
    if current.rev > written.rev {
        return current.lifecycle.starts_with(&written.lifecycle);
    }
    let stamp =
        serde_json::from_str::<Stamped>(row.get()).ok().and_then(|row| row.updated_at.parse::<Timestamp>().ok());
    stamp == written_at.parse().ok()
}
