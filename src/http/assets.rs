//! The overlay's and the board's files. They hold no data, so any page may load them.

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};

use super::failure::{Answer, Failure};
use super::guard::header_text;
use super::scripts;

/// A debug build reads these from disk.
#[derive(rust_embed::Embed)]
#[folder = "web/"]
pub struct WebFiles;

pub const FOLDERS: [&str; 5] = ["overlay", "common", "board", "pair", VERSIONED];
/// `v/<version>/<file>` is the same file under an address that a browser need never ask about again.
const VERSIONED: &str = "v";

const PAGE_POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; \
                           object-src 'none'; frame-ancestors 'none'";

pub async fn serve(request: Request) -> Answer<Response> {
    let path = request.uri().path().trim_start_matches('/');
    if FOLDERS.contains(&path) {
        return Ok(Redirect::temporary(&format!("{path}/")).into_response());
    }
    let versioned = path.splitn(3, '/').nth(2).filter(|_| path.split('/').next() == Some(VERSIONED));
    let path = versioned.unwrap_or(path);
    let name = if path.ends_with('/') { format!("{path}index.html") } else { path.to_owned() };
    let mut file = WebFiles::get(&name).filter(|_| !name.contains("..")).ok_or_else(Failure::not_found)?;
    if name.ends_with(".html") {
        file.data = String::from_utf8_lossy(&file.data).replace("VERSION", &version()).into_bytes().into();
    }

    let tag = format!("\"{:x}\"", xxhash_rust::xxh3::xxh3_64(&file.data));
    let is_cached = header_text(request.headers(), header::IF_NONE_MATCH) == Some(&tag);
    let media_type = mime_guess::from_path(&name).first_or_text_plain();
    let headers = [
        (header::CONTENT_TYPE, format!("{media_type}; charset=utf-8")),
        (header::ETAG, tag),
        (header::CACHE_CONTROL, if versioned.is_some() { "max-age=31536000, immutable" } else { "no-cache" }.into()),
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*".into()),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff".into()),
    ];
    let mut response = if is_cached {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else if name.ends_with(".js") {
        (headers, scripts::prepared(&name, &String::from_utf8_lossy(&file.data))).into_response()
    } else {
        (headers, file.data).into_response()
    };
    if name.ends_with(".html") {
        response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(PAGE_POLICY));
        response.headers_mut().insert(header::X_FRAME_OPTIONS, HeaderValue::from_static("DENY"));
    }
    Ok(response)
}

fn version() -> String {
    let hashes = WebFiles::iter().filter_map(|name| Some(WebFiles::get(&name)?.metadata.sha256_hash()));
    format!("{:x}", xxhash_rust::xxh3::xxh3_64(&hashes.flatten().collect::<Vec<_>>()))
}
