//! Where annotations were made. The index of routes is read whole, and records only at the one path.

use rusqlite::{Connection, Result};
use serde_json::Value;

use crate::core::annotation::address::Address;
use crate::core::store::query::Placement;

pub fn at(db: &Connection, path: &str) -> Result<Vec<Placement>> {
    let mut routes = db.prepare_cached("SELECT DISTINCT route FROM annotations")?;
    let mut on_route =
        db.prepare_cached("SELECT id, timestamp, record -> '$.fingerprint.page' FROM annotations WHERE route = ?")?;
    let mut placements = Vec::new();
    for route in routes.query_map([], |row| row.get::<_, String>(0))? {
        let route = route?;
        if Address::parse(&route).path() != path {
            continue;
        }
        let mut rows = on_route.query([&route])?;
        while let Some(row) = rows.next()? {
            let page: Option<String> = row.get(2)?;
            let page: Value = page.and_then(|page| serde_json::from_str(&page).ok()).unwrap_or_default();
            let address = Address::recorded(&route, &page);
            placements.push(Placement { id: row.get(0)?, timestamp: row.get(1)?, address });
        }
    }
    Ok(placements)
}
