//! Request bodies, bounded in size and in time.

use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use futures_util::StreamExt;
use serde_json::Value;
use tokio::time::timeout;

use super::failure::{Answer, Failure};
use crate::core::base::json;

pub const MAX_JSON_BYTES: usize = 512 << 10;
const READ_TIMEOUT: Duration = Duration::from_secs(15);
const DRAIN_TIMEOUT: Duration = Duration::from_millis(250);

pub fn require_json(request: &Request) -> Answer<()> {
    let declared = request.headers().get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
    match declared.and_then(|text| text.split(';').next()) {
        Some(essence) if essence.trim().eq_ignore_ascii_case("application/json") => Ok(()),
        _ => {
            let message = "Content-Type must be application/json";
            Err(Failure::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "unsupported_media_type", message))
        }
    }
}

pub async fn json(request: Request, limit: usize) -> Answer<Value> {
    require_json(&request)?;
    json::parse(bytes(request.into_body(), limit).await?)
        .map_err(|cause| Failure::bad_request("invalid_json", format!("the body is not JSON: {cause}")))
}

pub async fn bytes(body: Body, limit: usize) -> Answer<Vec<u8>> {
    let is_declared_to_fit = hyper::body::Body::size_hint(&body).lower() <= limit as u64;
    let mut chunks = body.into_data_stream();
    let mut bytes = Vec::new();
    let read = async {
        while is_declared_to_fit && bytes.len() <= limit {
            let Some(chunk) = chunks.next().await else { return Ok(true) };
            bytes.extend_from_slice(&chunk?);
        }
        Ok::<_, axum::Error>(false)
    };
    match timeout(READ_TIMEOUT, read).await {
        Ok(Ok(true)) => Ok(bytes),
        Ok(Ok(false)) => {
            // A sender that is cut off mid-body sees a reset instead of the answer.
            timeout(DRAIN_TIMEOUT, async { while let Some(Ok(_)) = chunks.next().await {} }).await.ok();
            let message = format!("the body is over {} KiB", limit >> 10);
            Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, "payload_too_large", message))
        }
        _ => Err(Failure::new(StatusCode::REQUEST_TIMEOUT, "incomplete_body", "the body did not arrive whole in time")),
    }
}
