//! A column's posts, a page at a time.

use serde_json::Value;
use url::Url;

use super::Queue;
use crate::core::annotation::column::{ColumnSource, source_rules};
use crate::core::annotation::{Annotation, AnnotationId};
use crate::core::base::json::MAX_INTEGER;
use crate::core::base::{Error, Result, check};
use crate::core::store::{Order, Query};

const PAGE_SIZE: usize = 20;

fn query_for(source: ColumnSource) -> Query {
    let mut query = Query { order: Order::Newest, limit: Some(PAGE_SIZE + 1), ..Query::default() };
    match source {
        ColumnSource::Search { query: text, order } => {
            query.search = Some(text);
            if order.as_deref() == Some("Top") {
                query.order = Order::Relevance;
            }
        }
        ColumnSource::Status { status } => query.statuses = status,
        ColumnSource::Question {} => query.awaiting_answer = true,
        ColumnSource::Route { route } => query.route = Some(route_of(route)),
        ColumnSource::File { file } => query.file = Some(file),
        ColumnSource::User { name } => query.author = Some(name),
    }
    query
}

/// A route is a URL's path and hash.
fn route_of(text: String) -> String {
    match Url::parse(&text) {
        Ok(url) if url.has_host() => [url.path(), &url[url::Position::AfterQuery..]].concat(),
        _ => text,
    }
}

pub struct Posts {
    pub annotations: Vec<Annotation>,
    pub total: usize,
    /// What to pass as `after` for the next page.
    pub next: Option<String>,
}

/// Takes `{source, after?}`. A page starts after the last post seen, so changes above it shift nothing. A ranking
/// has no such fixed place, and goes by count.
pub fn of_column(queue: &Queue, mut request: Value) -> Result<Posts> {
    check::object(&request, "the request", |request| {
        request.key("source").object(source_rules);
        request.optional("after").text(1, 200);
    })?;
    let mut query = query_for(check::typed(request["source"].take())?);
    if let Some(after) = request["after"].as_str() {
        let unknown = || Error::invalid("after must be the `next` of an earlier answer");
        if query.order == Order::Relevance {
            query.offset = after.parse().map_err(|_| unknown())?;
        } else {
            let (time, id) = after.split_once(':').ok_or_else(unknown)?;
            let time = time.parse().ok().filter(|&time| time <= MAX_INTEGER).ok_or_else(unknown)?;
            query.older_than = Some((time, AnnotationId::parse(id)?));
        }
    }
    let mut page = queue.list(&query)?;
    let has_more = page.annotations.len() > PAGE_SIZE;
    page.annotations.truncate(PAGE_SIZE);
    let next = page.annotations.last().filter(|_| has_more).map(|last| match query.order {
        Order::Relevance => (query.offset + PAGE_SIZE).to_string(),
        _ => format!("{}:{}", last.timestamp, last.id),
    });
    Ok(Posts { annotations: page.annotations, total: page.total, next })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::core::annotation::exchange_file::StoreFile;
    use crate::core::queue::exchange;
    use crate::core::testing::{annotation, scratch_workspace};

    #[test]
    fn pages_hold_each_match_once_and_newest_first_however_many_match() {
        let (_folder, workspace) = scratch_workspace();
        let records = (0..600_u64).map(|number| {
            let mut record = annotation(&format!("n{number:03}"));
            record.timestamp = 1 + number / 7;
            record.comment = if number % 10 == 0 { "Rare" } else { "Common" }.into();
            record
        });
        let file = json!({ "version": 1, "annotations": records.rev().collect::<Vec<_>>() });
        exchange::import(&workspace.queue, StoreFile::parse(file.to_string().into_bytes()).unwrap()).unwrap();

        for (source, remainders) in [
            (json!({ "kind": "search", "query": "rare" }), 0..1),
            (json!({ "kind": "search", "query": "common" }), 1..10),
            (json!({ "kind": "status", "status": ["pending", "verified"] }), 0..10),
        ] {
            let (mut ids, mut request) = (Vec::new(), json!({ "source": source }));
            loop {
                let page = super::of_column(&workspace.queue, request.clone()).unwrap();
                ids.extend(page.annotations.iter().map(|found| found.id.to_string()));
                let Some(next) = page.next else { break };
                request["after"] = next.into();
            }
            let expected = (0..600).rev().filter(|number| remainders.contains(&(number % 10)));
            assert_eq!(ids, expected.map(|number| format!("n{number:03}")).collect::<Vec<_>>(), "{source}");
        }
    }
}
