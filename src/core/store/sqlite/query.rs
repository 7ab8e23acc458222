//! A query as SQL. Users' text travels only as parameters.

use rusqlite::{Connection, Result, ToSql};

use super::schema::UNSTAMPED;
use super::{rows, search};
use crate::core::base::text::folded;
use crate::core::store::query::{NAMELESS, Order, Page, Query};

const MATCHES: &str = "search MATCH ?";
/// Sorting reads each match's row. Past this many, it is cheaper to go down the index of ages and stop at a full page.
const MOST_TO_SORT: usize = 500;

pub fn run(db: &Connection, query: &Query) -> Result<Page> {
    let expression = query.search.as_deref().map(search::expression);
    let (file, author) = (query.file.as_deref().map(folded), query.author.as_deref().map(folded));
    let files = file.map(|part| spellings(db, "file", |file| file.contains(&part))).transpose()?;
    let is_called = |name: &str, author: &str| author == name || (author.is_empty() && name == NAMELESS);
    let authors = author.map(|name| spellings(db, "author", |author| is_called(&name, author))).transpose()?;
    let statuses = format!("status IN ({})", vec!["?"; query.statuses.len()].join(", "));
    let mut conditions = vec![if query.statuses.is_empty() { "TRUE" } else { &statuses }];
    let mut values: Vec<&dyn ToSql> = query.statuses.iter().map(|status| status as _).collect();
    let narrowing = [
        ("route = ?", parameter(&query.route)),
        ("viewport_bucket = ?", parameter(&query.viewport_bucket)),
        ("file IN (SELECT value FROM json_each(?))", parameter(&files)),
        ("instr(id, ?)", parameter(&query.id_part)),
        ("coalesce(author, '') IN (SELECT value FROM json_each(?))", parameter(&authors)),
        ("claim = ?", parameter(&query.claimed_by)),
        (MATCHES, parameter(&expression)),
    ];
    for (condition, value) in narrowing.into_iter().filter(|(_, value)| value.is_some()) {
        conditions.push(condition);
        values.extend(value);
    }
    conditions.extend(query.awaiting_answer.then_some("awaiting_answer"));
    conditions.extend(query.unstamped.then_some(UNSTAMPED));

    let is_search = expression.is_some();
    let joined = if is_search { "search CROSS JOIN annotations ON position = search.rowid" } else { "annotations" };
    // Reading a row for each match would cost more than the search.
    let matches = if is_search && query.statuses.is_empty() && conditions.len() == 2 { "search" } else { joined };
    let filter = conditions.join(" AND ");
    let count = match conditions.len() {
        1 => format!("SELECT coalesce(sum(total), 0) FROM totals WHERE {filter}"),
        _ => format!("SELECT count(*) FROM {matches} WHERE {filter}"),
    };
    let total: usize = db.prepare_cached(&count)?.query_row(&*values, |row| row.get(0))?;

    if let Some((timestamp, id)) = &query.older_than {
        conditions.push("timestamp <= ? AND (timestamp < ? OR id < ?)");
        values.extend([timestamp as &dyn ToSql, timestamp, id]);
    }
    let (selection, order) = match query.order {
        Order::Relevance if is_search => (format!("search.rowid FROM {matches}"), "bm25(search, 4, 1), 1"),
        Order::Oldest | Order::Relevance => (format!("position FROM {joined}"), "timestamp, position"),
        Order::Newest if total > MOST_TO_SORT && (is_search || query.statuses.len() > 1) => {
            for condition in conditions.iter_mut().filter(|condition| **condition == MATCHES) {
                *condition = "+position IN (SELECT rowid FROM search WHERE search MATCH ?)";
            }
            ("position FROM annotations INDEXED BY annotations_by_age".to_owned(), "timestamp DESC, id DESC")
        }
        Order::Newest => (format!("position FROM {joined}"), "timestamp DESC, id DESC"),
        Order::Queue => {
            conditions.push("pending_since IS NOT NULL");
            ("position FROM annotations INDEXED BY queue".to_owned(), "pending_since, position")
        }
    };
    let (limit, offset) = (query.limit.unwrap_or(total).min(total), query.offset.min(total));
    values.extend([&limit as &dyn ToSql, &offset]);
    // Positions first, so that a sort never carries whole records.
    let sql = format!("SELECT {selection} WHERE {} ORDER BY {order} LIMIT +? OFFSET ?", conditions.join(" AND "));
    let annotations =
        db.prepare_cached(&sql)?.query_map(&*values, |row| rows::at(db, row.get(0)?))?.collect::<Result<_>>()?;
    Ok(Page { annotations, total, cursor: rows::head(db)? })
}

/// SQLite folds only ASCII. A column has few distinct values, so those that fit once folded are listed, as JSON.
fn spellings(db: &Connection, column: &str, fits: impl Fn(&str) -> bool) -> Result<String> {
    let sql = format!("SELECT DISTINCT coalesce({column}, '') FROM annotations INDEXED BY annotations_by_age");
    let mut values: Vec<String> = db.prepare_cached(&sql)?.query_map([], |row| row.get(0))?.collect::<Result<_>>()?;
    values.retain(|value| fits(&folded(value)));
    Ok(serde_json::Value::from(values).to_string())
}

fn parameter<T: ToSql>(value: &Option<T>) -> Option<&dyn ToSql> {
    value.as_ref().map(|value| value as _)
}
