//! The full-text index. It catches up from the change log, in batches or when someone searches, so it costs a write nothing.

use rusqlite::{Connection, Result, params};

use super::rows;
use crate::core::annotation::{Annotation, AnnotationId};
use crate::core::store::change::Cursor;

/// Short transactions leave room for other writers.
const CHANGES_AT_ONCE: u64 = 2_000;

pub fn is_behind(db: &Connection) -> Result<bool> {
    Ok(cursor(db)? < rows::head(db)?)
}

/// Whether catching up would be noticed.
pub fn is_far_behind(db: &Connection) -> Result<bool> {
    Ok(cursor(db)? + CHANGES_AT_ONCE / 4 < rows::head(db)?)
}

pub fn index_some(db: &Connection) -> Result<()> {
    let from = cursor(db)?;
    let to = rows::head(db)?.min(from + CHANGES_AT_ONCE);
    let mut changed =
        db.prepare_cached("SELECT DISTINCT id FROM changes NOT INDEXED WHERE cursor > ? AND cursor <= ?")?;
    let mut index = db.prepare_cached(
        "INSERT OR REPLACE INTO search (rowid, comment, context) SELECT position, ?, ? FROM annotations WHERE id = ?",
    )?;
    for id in changed.query_map([from, to], |row| row.get::<_, AnnotationId>(0))? {
        if let Some(annotation) = rows::get(db, &id?)? {
            index.execute(params![spaced(&annotation.comment), spaced(&context(&annotation)), annotation.id])?;
        }
    }
    db.execute("UPDATE search_progress SET cursor = ?", [to]).map(drop)
}

/// Every word must occur, as a word or the start of one. Quoting keeps any text from being read as syntax.
pub fn expression(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || c == '"');
    let phrases =
        words.filter(|word| word.contains(char::is_alphanumeric)).map(|word| format!("\"{}\"*", spaced(word)));
    // The empty phrase matches nothing.
    phrases.reduce(|all, phrase| all + " " + &phrase).unwrap_or_else(|| "\"\"".into())
}

fn cursor(db: &Connection) -> Result<Cursor> {
    db.prepare_cached("SELECT cursor FROM search_progress")?.query_row([], |row| row.get(0))
}

fn context(annotation: &Annotation) -> String {
    let captured = annotation.captured();
    let source = captured.source().map(|source| source.file);
    let names: Vec<&str> = source.as_deref().into_iter().chain(captured.component()).collect();
    let names_in_words = names.iter().map(|name| split_camel_case(name)).collect::<Vec<_>>().join(" ");
    let replies = annotation.extras.thread.iter().map(|reply| reply.message.as_str());
    let parts = replies.chain(captured.text()).chain(names).chain([names_in_words.as_str()]);
    parts.collect::<Vec<_>>().join("\n")
}

fn split_camel_case(name: &str) -> String {
    name.chars().flat_map(|c| c.is_uppercase().then_some(' ').into_iter().chain([c])).collect()
}

/// Chinese, Japanese, Korean and Thai put no spaces between words. With each character a word of its own, a phrase
/// finds any run of them, however short.
fn spaced(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{e00}'..='\u{e7f}'
            | '\u{3040}'..='\u{d7af}'
            | '\u{f900}'..='\u{faff}'
            | '\u{ff66}'..='\u{ff9f}'
            | '\u{20000}'..='\u{3ffff}' => {
                out.extend([' ', c, ' ']);
            }
            _ => out.push(c),
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use crate::core::queue::records;
    use crate::core::store::query::{Order, Query};
    use crate::core::testing::{annotation, scratch_workspace};

    #[test]
    fn any_text_is_a_query_in_any_script() {
        let (_folder, workspace) = scratch_workspace();
        for (id, comment) in
            [("fr", "Le café est fermé"), ("zh", "按钮太小了"), ("ja", "ボタンの色を変更"), ("en", "Save")]
        {
            let mut record = annotation(id);
            record.comment = comment.into();
            records::put(&workspace.queue, record, None).unwrap();
        }
        let found = |text: &str| {
            let query = Query { search: Some(text.into()), order: Order::Relevance, ..Query::default() };
            workspace
                .queue
                .list(&query)
                .unwrap()
                .annotations
                .iter()
                .map(|found| found.id.to_string())
                .collect::<Vec<_>>()
        };
        for (text, id) in [("CAFE ferm", "fr"), ("cafe\u{301}", "fr"), ("按钮", "zh"), ("色", "ja"), ("ボタン", "ja")]
        {
            assert_eq!(found(text), [id], "{text}");
        }
        assert_eq!(found("save")[0], "en", "a comment outranks an element's text");
        assert_eq!(found("Form.tsx").len(), 4);
        for text in ["", "\"", "a AND (", "*", "NEAR(x", "comment:x", "-\0", "钮按"] {
            assert!(found(text).is_empty(), "{text}");
        }

        records::delete(&workspace.queue, &annotation("en").id, None).unwrap();
        records::put(&workspace.queue, annotation("new"), None).unwrap();
        assert_eq!(found("padding"), ["new"]);
    }
}
