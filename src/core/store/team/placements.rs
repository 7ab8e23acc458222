//! Where annotations were made, read from the table itself, which answers under any release's script.

use serde::Deserialize;

use super::client::{Client, Request};
use super::fault::Fault;
use super::plain;
use crate::core::annotation::AnnotationId;
use crate::core::annotation::address::Address;
use crate::core::store::query::Placement;

/// Keeps the request's address short.
const MOST_SPELLED: usize = 60;

#[derive(Deserialize)]
struct Row {
    id: String,
    timestamp_ms: i64,
    route: String,
    page: Option<String>,
}

impl Row {
    /// A malformed row has none.
    fn placement(&self) -> Option<Placement> {
        let page = self.page.as_deref().and_then(|page| serde_json::from_str(page).ok()).unwrap_or_default();
        Some(Placement {
            id: AnnotationId::parse(&self.id).ok()?,
            timestamp: self.timestamp_ms.try_into().ok()?,
            address: Address::recorded(&self.route, &page),
        })
    }
}

pub fn at(client: &Client, path: &str) -> Result<Vec<Placement>, Fault> {
    let mut placements = Vec::new();
    let mut after = String::new();
    loop {
        let request = Request::select()
            .with("select", "id,timestamp_ms,route,fingerprint->>page")
            .with("route", format!("match.{}", spellings_of(path)))
            .with("id", format!("gt.{after}"))
            .with("order", "id");
        let answer = client.send::<Vec<Row>>(&request.counted())?;
        placements.extend(answer.body.iter().filter_map(Row::placement));
        // The row cap cuts an answer without saying so. Only the count tells that more follow.
        match answer.body.last() {
            Some(last) if answer.body.len() < answer.total => after = last.id.clone(),
            Some(_) => return Ok(placements),
            None => return plain::check_key(client).map(|()| placements),
        }
    }
}

/// A pattern that every route with this path matches, and few others.
fn spellings_of(path: &str) -> String {
    let is_plain = |character: &char| character.is_ascii_alphanumeric() || "/_-".contains(*character);
    let start: Vec<char> = path.chars().take_while(is_plain).take(MOST_SPELLED).collect();
    let spelled: String = start.iter().map(|character| format!("({character}|%..)")).collect();
    let ending = if start.len() == path.len() { r"(/index)?(\.html?)?/*([?#]|$)" } else { "" };
    format!("^{spelled}{ending}")
}
