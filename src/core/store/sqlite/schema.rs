//! The migrations.

use rusqlite::{Connection, TransactionBehavior};

/// Only ever appended to. A database's `user_version` is how many of them it has had.
const MIGRATIONS: &[&str] = &[include_str!("001_initial.sql")];
pub const LATEST: usize = MIGRATIONS.len();

/// A condition on a row. A query must spell it as the index does.
pub const UNSTAMPED: &str = "coalesce(record ->> '$.fingerprint.sourceLocation', '') NOT GLOB '?*:[0-9]*:[0-9]*'";

pub fn is_behind(connection: &Connection) -> rusqlite::Result<bool> {
    let has_index = || connection.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'unstamped'")?.exists([]);
    Ok(version(connection)? < LATEST || !has_index()?)
}

pub fn migrate(connection: &mut Connection) -> rusqlite::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (index, migration) in MIGRATIONS.iter().enumerate().skip(version(&transaction)?) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", index + 1)?;
    }
    // No migration: an earlier release keeps any index current, and would refuse a higher version.
    transaction
        .execute_batch(&format!("CREATE INDEX IF NOT EXISTS unstamped ON annotations (timestamp) WHERE {UNSTAMPED}"))?;
    transaction.commit()
}

pub fn version(connection: &Connection) -> rusqlite::Result<usize> {
    connection.prepare_cached("PRAGMA user_version")?.query_row([], |row| row.get(0))
}
