//! All annotations as one document.

use serde_json::json;

use super::presenter::Presenter;
use super::ticket;
use crate::core::annotation::Status;
use crate::core::base::Result;
use crate::core::queue::{Queue, exchange};
use crate::core::store::Query;

#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum ExportFormat {
    Json,
    Md,
    Agent,
}

pub fn document(queue: &Queue, presenter: &Presenter, format: ExportFormat, route: Option<String>) -> Result<String> {
    let statuses: &[Status] = if format == ExportFormat::Agent { &Status::ACTIONABLE } else { &[] };
    let annotations = queue.list(&Query { route, ..Query::with_status(statuses) })?.annotations;
    let full = annotations.iter().map(|annotation| presenter.full(annotation));
    Ok(match format {
        ExportFormat::Json => exchange::store_file(queue, &annotations)?,
        ExportFormat::Md => ticket::report(full),
        ExportFormat::Agent => {
            format!("{:#}\n", json!({ "version": 1, "format": "agent", "annotations": full.collect::<Vec<_>>() }))
        }
    })
}
