//! The page that preview shows when it has none of the user's. It tries again by itself.

use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};

pub fn page(status: StatusCode, title: &str, detail: &str) -> Response {
    let escape = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;");
    let html = include_str!("notice.html").replace("{title}", &escape(title)).replace("{detail}", &escape(detail));
    (status, [(header::CACHE_CONTROL, "no-store")], Html(html)).into_response()
}
