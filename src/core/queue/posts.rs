//! A column's source, and its posts a page at a time.

use serde::Deserialize;
use serde_json::Value;
use strum::VariantNames;
use url::Url;

use crate::core::record::validate::{self, Field, MAX_TEXT};
use crate::core::record::{Annotation, AnnotationId, Status};
use crate::core::store::{Order, Query};
use crate::core::{Core, Error, Result};

const PAGE_SIZE: usize = 20;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum ColumnSource {
    Search { query: String, order: Option<String> },
    Status { status: Value },
    Question {},
    Route { route: String },
    File { file: String },
    User { name: String },
}

pub(super) fn source_rules(source: &mut Field<'_>) {
    source.key("kind").one_of(&["search", "status", "question", "route", "file", "user"]);
    source.optional("platform").one_of(&["local", "supabase"]);
    let keys: &[&str] = match source.value()["kind"].as_str() {
        Some("search") => &["query", "order"],
        Some("status") => &["status"],
        Some("route") => &["route"],
        Some("file") => &["file"],
        Some("user") => &["name"],
        _ => &[],
    };
    source.only_keys(&[&["kind", "platform"], keys].concat());
    for &key in keys {
        match key {
            "order" => source.optional(key).one_of(&["Latest", "Top"]),
            "status" => source.key(key).one_or_more_of(Status::VARIANTS),
            _ => source.key(key).text(1, MAX_TEXT),
        }
    }
}

impl ColumnSource {
    fn into_query(self) -> Result<Query> {
        let mut query = Query { order: Order::Newest, limit: Some(PAGE_SIZE + 1), ..Query::default() };
        match self {
            Self::Search { query: text, order } => {
                query.search = Some(text);
                if order.as_deref() == Some("Top") {
                    query.order = Order::Relevance;
                }
            }
            Self::Status { status } => query.statuses = validate::one_or_more(status)?,
            Self::Question {} => query.awaiting_answer = true,
            Self::Route { route } => query.route = Some(route_of(route)),
            Self::File { file } => query.file = Some(file),
            Self::User { name } => query.author = Some(name),
        }
        Ok(query)
    }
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

impl Core {
    /// Takes `{source, after?}`. A page starts after the last post seen, so changes above it shift nothing. A ranking
    /// has no such fixed place, and goes by count.
    pub fn posts(&self, mut request: Value) -> Result<Posts> {
        validate::check(&request, "the request", |request| {
            request.key("source").object(source_rules);
            request.optional("after").text(1, 200);
        })?;
        let mut query = validate::typed::<ColumnSource>(request["source"].take())?.into_query()?;
        if let Some(after) = request["after"].as_str() {
            let unknown = || Error::invalid("after must be the `next` of an earlier answer");
            if query.order == Order::Relevance {
                query.offset = after.parse().map_err(|_| unknown())?;
            } else {
                let (time, id) = after.split_once(':').ok_or_else(unknown)?;
                let time = time.parse().ok().filter(|&time| time <= validate::MAX_INTEGER).ok_or_else(unknown)?;
                query.older_than = Some((time, AnnotationId::parse(id)?));
            }
        }
        let mut page = self.list(&query)?;
        let has_more = page.annotations.len() > PAGE_SIZE;
        page.annotations.truncate(PAGE_SIZE);
        let next = page.annotations.last().filter(|_| has_more).map(|last| match query.order {
            Order::Relevance => (query.offset + PAGE_SIZE).to_string(),
            _ => format!("{}:{}", last.timestamp, last.id),
        });
        Ok(Posts { annotations: page.annotations, total: page.total, next })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::core::store_file::StoreFile;
    use crate::core::testing::{annotation, scratch_core};

    #[test]
    fn pages_hold_each_match_once_and_newest_first_however_many_match() {
        let (_folder, core) = scratch_core();
        let records = (0..600_u64).map(|number| {
            let mut record = annotation(&format!("n{number:03}"));
            record.timestamp = 1 + number / 7;
            record.comment = if number % 10 == 0 { "Rare" } else { "Common" }.into();
            record
        });
        let file = json!({ "version": 1, "annotations": records.rev().collect::<Vec<_>>() });
        core.import(StoreFile::parse(file.to_string().into_bytes()).unwrap()).unwrap();

        for (source, remainders) in [
            (json!({ "kind": "search", "query": "rare" }), 0..1),
            (json!({ "kind": "search", "query": "common" }), 1..10),
            (json!({ "kind": "status", "status": ["pending", "verified"] }), 0..10),
        ] {
            let (mut ids, mut request) = (Vec::new(), json!({ "source": source }));
            loop {
                let page = core.posts(request.clone()).unwrap();
                ids.extend(page.annotations.iter().map(|found| found.id.to_string()));
                let Some(next) = page.next else { break };
                request["after"] = next.into();
            }
            let expected = (0..600).rev().filter(|number| remainders.contains(&(number % 10)));
            assert_eq!(ids, expected.map(|number| format!("n{number:03}")).collect::<Vec<_>>(), "{source}");
        }
    }
}
