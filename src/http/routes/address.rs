use std::collections::HashMap;

use axum::extract::{FromRequestParts, Path, Query};
use axum::http::request::Parts;

use crate::core::annotation::AnnotationId;
use crate::http::failure::{Answer, Failure};

/// The parts of the address: the route's own, and the query's.
pub struct Address {
    path: HashMap<String, String>,
    query: HashMap<String, String>,
}

impl<S: Send + Sync> FromRequestParts<S> for Address {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Answer<Self> {
        let bad_url = |cause: String| Failure::bad_request("bad_url", cause);
        let Path(path) = Path::from_request_parts(parts, state).await.map_err(|cause| bad_url(cause.body_text()))?;
        let Query(query) = Query::try_from_uri(&parts.uri).map_err(|cause| bad_url(cause.body_text()))?;
        Ok(Self { path, query })
    }
}

impl Address {
    pub fn part(&self, name: &str) -> String {
        self.path.get(name).cloned().unwrap_or_default()
    }

    pub fn id(&self) -> Answer<AnnotationId> {
        AnnotationId::parse(&self.part("id")).map_err(|error| Failure::bad_request("invalid_id", error.to_string()))
    }

    pub fn query<T: std::str::FromStr>(&self, name: &str, rule: &str) -> Answer<Option<T>> {
        let invalid = |_| Failure::bad_request("bad_url", format!("{name} must be {rule}"));
        self.query.get(name).map(|text| text.parse().map_err(invalid)).transpose()
    }
}
