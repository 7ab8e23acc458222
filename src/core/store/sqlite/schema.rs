//! The migrations.

use rusqlite::{Connection, TransactionBehavior};

/// Only ever appended to. A database's `user_version` is how many of them it has had.
const MIGRATIONS: &[&str] = &[include_str!("001_initial.sql")];
pub const LATEST: usize = MIGRATIONS.len();

pub fn migrate(connection: &mut Connection) -> rusqlite::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (index, migration) in MIGRATIONS.iter().enumerate().skip(version(&transaction)?) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", index + 1)?;
    }
    transaction.commit()
}

pub fn version(connection: &Connection) -> rusqlite::Result<usize> {
    connection.prepare_cached("PRAGMA user_version")?.query_row([], |row| row.get(0))
}
