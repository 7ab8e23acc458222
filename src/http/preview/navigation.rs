//! Tells the requests whose answer a browser will show as a page. HTML that a script fetches is left alone.

use std::collections::VecDeque;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, header};
use parking_lot::Mutex;
use url::Url;

use crate::http::guard::header_text;

const MOST_WORKERS: usize = 8;

/// Marks such a request.
#[derive(Clone, Copy)]
pub struct Navigation;

/// The paths of the service workers' scripts that were served last.
#[derive(Clone, Default)]
pub struct Workers(Arc<Mutex<VecDeque<String>>>);

pub async fn mark(State(Workers(workers)): State<Workers>, mut request: Request) -> Request {
    let (mut workers, path) = (workers.lock(), request.uri().path().to_owned());
    if request.headers().contains_key("service-worker") && !workers.contains(&path) {
        workers.push_front(path);
        workers.truncate(MOST_WORKERS);
    }
    // A worker that fetches a page by itself keeps it, to show it later.
    let referrer = header_text(request.headers(), header::REFERER).and_then(|address| Url::parse(address).ok());
    let is_for_a_cache = referrer.is_some_and(|referrer| workers.iter().any(|worker| worker == referrer.path()));
    if !request.headers().contains_key(header::UPGRADE) && (is_for_a_cache || is_shown(request.headers())) {
        request.extensions_mut().insert(Navigation);
    }
    request
}

/// A navigation that a service worker passes on loses its destination, and keeps the header that only navigations have.
fn is_shown(headers: &HeaderMap) -> bool {
    header_text(headers, "sec-fetch-dest").is_none_or(|use_as| matches!(use_as, "document" | "iframe" | "frame"))
        || headers.contains_key(header::UPGRADE_INSECURE_REQUESTS)
}
