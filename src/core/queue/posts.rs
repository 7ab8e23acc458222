//! A column's posts, a page at a time.

use serde_json::Value;
use url::Url;

use super::Queue;
use crate::core::annotation::address::Address;
use crate::core::annotation::column::{ColumnSource, source_rules};
use crate::core::annotation::{Annotation, AnnotationId};
use crate::core::base::json::MAX_INTEGER;
use crate::core::base::{Error, Result, check};
use crate::core::store::{Order, Page, Query};

const PAGE_SIZE: usize = 20;

fn list(queue: &Queue, source: ColumnSource, mut query: Query) -> Result<Page> {
    match source {
        ColumnSource::Search { query: text, .. } => query.search = Some(text),
        ColumnSource::Status { status } => query.statuses = status,
        ColumnSource::Question {} => query.awaiting_answer = true,
        ColumnSource::Route { route } => return on_page(queue, address_of(&route), query.older_than),
        ColumnSource::File { file } => query.file = Some(file),
        ColumnSource::User { name } => query.author = Some(name),
    }
    queue.list(&query)
}

/// One site has many origins, so that of a full URL is left out.
fn address_of(text: &str) -> Address {
    match Url::parse(text) {
        Ok(url) if url.has_host() => Address::parse(&url[url::Position::BeforePath..]),
        _ => Address::parse(text),
    }
}

/// The stores only narrow by path. The rule is applied here, so it needs nothing of their schemas.
fn on_page(queue: &Queue, mut page: Address, older_than: Option<(u64, AnnotationId)>) -> Result<Page> {
    let mut placements = queue.store.placements(page.path())?;
    placements.iter().for_each(|placement| page.learn_from(&placement.address));
    placements.retain(|placement| page.shows(&placement.address));
    let total = placements.len();
    if let Some((timestamp, id)) = &older_than {
        placements.retain(|placement| (placement.timestamp, placement.id.as_str()) < (*timestamp, id.as_str()));
    }
    placements.sort_by(|one, other| (other.timestamp, other.id.as_str()).cmp(&(one.timestamp, one.id.as_str())));

    // One may be malformed, or have been deleted meanwhile.
    let mut annotations = Vec::new();
    for batch in placements.chunks(PAGE_SIZE + 1) {
        let ids: Vec<_> = batch.iter().map(|placement| &placement.id).collect();
        let mut found = queue.store.get_many(&ids)?;
        annotations.extend(ids.into_iter().filter_map(|id| found.remove(id)));
        if annotations.len() > PAGE_SIZE {
            break;
        }
    }
    Ok(Page { annotations, total, ..Page::default() })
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
    let source = check::typed(request["source"].take())?;
    let order = match &source {
        ColumnSource::Search { order: Some(order), .. } if order == "Top" => Order::Relevance,
        _ => Order::Newest,
    };
    let mut query = Query { order, limit: Some(PAGE_SIZE + 1), ..Query::default() };
    if let Some(after) = request["after"].as_str() {
        let unknown = || Error::invalid("after must be the `next` of an earlier answer");
        if order == Order::Relevance {
            query.offset = after.parse().map_err(|_| unknown())?;
        } else {
            let (time, id) = after.split_once(':').ok_or_else(unknown)?;
            let time = time.parse().ok().filter(|&time| time <= MAX_INTEGER).ok_or_else(unknown)?;
            query.older_than = Some((time, AnnotationId::parse(id)?));
        }
    }
    let offset = query.offset;
    let mut page = list(queue, source, query)?;
    let has_more = page.annotations.len() > PAGE_SIZE;
    page.annotations.truncate(PAGE_SIZE);
    let next = page.annotations.last().filter(|_| has_more).map(|last| match order {
        Order::Relevance => (offset + PAGE_SIZE).to_string(),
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
            record.route = (*["/", "/#steps", "/index.html"].get(number as usize % 10).unwrap_or(&"/#/cart")).into();
            record
        });
        let file = json!({ "version": 1, "annotations": records.rev().collect::<Vec<_>>() });
        exchange::import(&workspace.queue, StoreFile::parse(file.to_string().into_bytes()).unwrap()).unwrap();

        for (source, remainders) in [
            (json!({ "kind": "search", "query": "rare" }), 0..1),
            (json!({ "kind": "search", "query": "common" }), 1..10),
            (json!({ "kind": "status", "status": ["pending", "verified"] }), 0..10),
            (json!({ "kind": "route", "route": "http://localhost:3000/?utm_source=mail" }), 0..3),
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
