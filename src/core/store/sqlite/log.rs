//! Reads the change log, and keeps it short. Deletions stay, so that a late create cannot bring an annotation back.

use rusqlite::{Connection, OptionalExtension};

use super::fault::Fault;
use super::rows;
use crate::core::base::{Error, ErrorKind};
use crate::core::store::change::{Change, Cursor};

/// How far behind a follower may be.
const KEPT: u64 = 10_000;
/// Far fewer than a follower reads between two trims, so that one who lags after a large import stays ahead of them.
const TRIMMED_AT_ONCE: u64 = 1_000;

pub fn after(db: &Connection, cursor: Cursor, limit: usize) -> Result<Vec<Change>, Fault> {
    let changes = rows::changes(db, cursor, limit)?;
    if changes.last().is_some_and(|last| last.cursor - cursor > changes.len() as u64) {
        let problem = format!("this process fell more than {KEPT} changes behind, and the oldest are no longer kept");
        return Err(Error::new(ErrorKind::Behind, problem).with_hint("`remarq list` shows where things stand.").into());
    }
    Ok(changes)
}

/// Up to where the next trim goes, if one is due. The search index and the output files keep what they have yet to read.
pub fn due_trim(db: &Connection) -> rusqlite::Result<Option<Cursor>> {
    let oldest =
        "SELECT cursor + ?1 - 1 FROM (SELECT cursor FROM changes WHERE status IS NOT NULL ORDER BY cursor LIMIT 1)
        WHERE cursor + ?1 - 1 <= min(?2, (SELECT cursor FROM outputs), (SELECT cursor FROM search_progress))";
    let unfollowed = rows::head(db)?.saturating_sub(KEPT);
    db.prepare_cached(oldest)?.query_row([TRIMMED_AT_ONCE, unfollowed], |row| row.get(0)).optional()
}

pub fn trim(db: &Connection, up_to: Cursor) -> rusqlite::Result<()> {
    let sql = "DELETE FROM changes WHERE cursor > ?1 - ?2 AND cursor <= ?1 AND status IS NOT NULL";
    db.execute(sql, [up_to, TRIMMED_AT_ONCE]).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::store::sqlite::{Mirror, SqliteStore};
    use crate::core::store::{Query, Store, Swap};
    use crate::core::testing::{annotation, scratch_workspace};

    #[test]
    fn a_trimmed_log_still_knows_deletions_and_tells_who_fell_behind() {
        let (_folder, workspace) = scratch_workspace();
        let (store, mirror) = (SqliteStore::new(&workspace.project), Mirror::new(&workspace.project));
        let (gone, early, busy) = (annotation("gone"), annotation("early"), annotation("busy"));
        let mut swaps = vec![Swap::Create(&gone), Swap::Delete(&gone), Swap::Create(&early), Swap::Create(&busy)];
        swaps.resize(13_000, Swap::Update { before: &busy, after: &busy });
        let head = store.swap(&swaps).unwrap().unwrap();
        let tidy_up = || {
            while mirror.index_ahead().unwrap() | mirror.trim_log().unwrap() {}
            store.database.read(|db| Ok(rows::changes(db, 0, 20_000)?.len() as u64)).unwrap()
        };

        assert_eq!(tidy_up(), head, "the output files have read none of it");
        mirror.note_written(head).unwrap();
        assert_eq!(tidy_up(), KEPT + 1);
        assert_eq!(store.head().unwrap(), head);
        assert!(store.was_deleted(&gone.id).unwrap());
        assert_eq!(store.query(&Query { search: Some("padding".into()), ..Query::default() }).unwrap().total, 2);
        assert_eq!(store.changes(head - KEPT, 1).unwrap()[0].cursor, head - KEPT + 1);
        for behind in [0, 1, head - KEPT - 1] {
            assert_eq!(store.changes(behind, 200).unwrap_err().kind, ErrorKind::Behind);
        }
    }
}
