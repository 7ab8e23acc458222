//! Stands in front of a dev server. The server sees its own address, and the browser sees the preview's.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::{self, Entry, HeaderName};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use percent_encoding::percent_decode_str;
use reqwest::Client;
use url::{Position, Url};

use super::{inject, notice};
use crate::core::base::{Error, ErrorKind, Result, tls};
use crate::core::project::STATE_FOLDER;
use crate::http::guard;
use crate::http::site::Peer;

struct Proxy {
    upstream: Url,
    /// Passes bodies through as they are.
    verbatim: Client,
    /// Accepts only gzip and undoes it, for pages that get the overlay.
    decoding: Client,
}

pub fn router(upstream: &Url) -> Result<Router> {
    tls::prepare();
    let client = |decodes| {
        let builder = Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none()).gzip(decodes);
        // Dev servers on this machine have certificates of their own making.
        let builder = builder.tls_danger_accept_invalid_certs(guard::is_local(upstream));
        builder.build().map_err(|cause| Error::new(ErrorKind::System, format!("cannot start the proxy: {cause}")))
    };
    let proxy = Proxy { upstream: upstream.clone(), verbatim: client(false)?, decoding: client(true)? };
    Ok(Router::new().fallback(forward).with_state(Arc::new(proxy)))
}

/// Dev servers hand out project files by many routes, such as `/@fs/` or a query, and some decode more than once.
fn names_private_files(uri: &Uri) -> bool {
    let decode = |text: String, _| percent_decode_str(&text).decode_utf8_lossy().to_lowercase();
    let address = (0..3).fold(uri.to_string(), decode);
    address.split(['/', '\\', '?', '=', '&', ';']).any(|name| name == STATE_FOLDER || name == "__web-remarq")
}

async fn forward(State(proxy): State<Arc<Proxy>>, request: Request) -> Response {
    if names_private_files(request.uri()) {
        return (StatusCode::FORBIDDEN, "remarq's own files are not served").into_response();
    }
    let (mut parts, body) = request.into_parts();
    let is_upgrade = parts.headers.contains_key(header::UPGRADE);
    let is_navigation = !is_upgrade && inject::is_navigation(&parts.headers);
    let own_host = guard::header_text(&parts.headers, header::HOST).unwrap_or_default().to_owned();
    let mut headers = parts.headers;
    proxy.address_to_upstream(&mut headers, &own_host);
    if is_navigation {
        // A cached copy from the server may lack the overlay.
        remove(&mut headers, [header::IF_NONE_MATCH, header::IF_MODIFIED_SINCE, header::ACCEPT_ENCODING]);
    }
    if !parts.extensions.get::<Peer>().is_some_and(|peer| peer.is_loopback) {
        // The server must not take another device for this machine.
        headers.insert(header::FORWARDED, HeaderValue::from_static("for=unknown"));
    }

    let path = parts.uri.path_and_query().map(|path| path.as_str()).filter(|path| path.starts_with('/'));
    let client = if is_navigation { &proxy.decoding } else { &proxy.verbatim };
    let mut outgoing = client.request(parts.method, [proxy.origin(), path.unwrap_or("/")].concat()).headers(headers);
    if !hyper::body::Body::is_end_stream(&body) {
        outgoing = outgoing.body(reqwest::Body::wrap_stream(body.into_data_stream()));
    }
    match outgoing.send().await {
        Ok(answer) => proxy.relay(answer, parts.extensions.remove(), is_navigation),
        Err(cause) => {
            let cause = anyhow::Error::from(cause).root_cause().to_string();
            let detail =
                format!("{} is not answering: {cause}. Start it, and your page will appear here.", proxy.origin());
            notice::page(StatusCode::BAD_GATEWAY, "Waiting for your dev server", &detail)
        }
    }
}

impl Proxy {
    fn origin(&self) -> &str {
        &self.upstream[..Position::BeforePath]
    }

    /// Only the preview's own origin is translated, so the server's checks still stop other sites.
    fn address_to_upstream(&self, headers: &mut HeaderMap, own_host: &str) {
        for name in [header::ORIGIN, header::REFERER] {
            rewrite(headers, name, |text| {
                let rest = text.split_once("://")?.1.strip_prefix(own_host)?;
                (rest.is_empty() || rest.starts_with('/')).then(|| [self.origin(), rest].concat())
            });
        }
        remove(headers, [header::HOST, header::TRANSFER_ENCODING]);
    }

    fn relay(&self, answer: reqwest::Response, upgrade: Option<OnUpgrade>, is_navigation: bool) -> Response {
        let (status, mut headers) = (answer.status(), answer.headers().clone());
        if let (StatusCode::SWITCHING_PROTOCOLS, Some(upgrade)) = (status, upgrade) {
            tokio::spawn(tunnel(upgrade, answer));
            return (status, headers).into_response();
        }
        remove(&mut headers, [header::CONNECTION, header::TRANSFER_ENCODING, HeaderName::from_static("keep-alive")]);
        rewrite(&mut headers, header::LOCATION, |text| {
            let url = Url::parse(text).ok().filter(|url| self.is_upstream(url) && !url.path().starts_with("//"))?;
            Some(url[Position::BeforePath..].to_owned())
        });
        rewrite(&mut headers, header::SET_COOKIE, |cookie| {
            let is_domain =
                |(at, part): &(usize, &str)| *at > 0 && part.trim().to_ascii_lowercase().starts_with("domain=");
            Some(
                cookie
                    .split(';')
                    .enumerate()
                    .filter(|part| !is_domain(part))
                    .map(|(_, part)| part)
                    .collect::<Vec<_>>()
                    .join(";"),
            )
        });

        let media_type = guard::header_text(&headers, header::CONTENT_TYPE).unwrap_or_default().to_ascii_lowercase();
        let mut body = Body::from_stream(answer.bytes_stream());
        if is_navigation && media_type.starts_with("text/html") && !headers.contains_key(header::CONTENT_ENCODING) {
            remove(&mut headers, [header::CONTENT_LENGTH, header::ETAG]);
            body = inject::with_overlay(body, &headers);
        }
        (status, headers, body).into_response()
    }

    /// A server that was asked as `127.0.0.1` may call itself `localhost`.
    fn is_upstream(&self, url: &Url) -> bool {
        let is_same_host =
            url.host() == self.upstream.host() || guard::is_local(url) && guard::is_local(&self.upstream);
        is_same_host && url.port_or_known_default() == self.upstream.port_or_known_default()
    }
}

async fn tunnel(browser: OnUpgrade, server: reqwest::Response) {
    if let (Ok(browser), Ok(mut server)) = tokio::join!(browser, server.upgrade()) {
        // Either side ends it by closing.
        tokio::io::copy_bidirectional(&mut TokioIo::new(browser), &mut server).await.ok();
    }
}

fn remove(headers: &mut HeaderMap, names: impl IntoIterator<Item = HeaderName>) {
    for name in names {
        headers.remove(name);
    }
}

/// Changes each value of a header for which `change` has a new one.
fn rewrite(headers: &mut HeaderMap, name: HeaderName, change: impl Fn(&str) -> Option<String>) {
    let Entry::Occupied(mut entry) = headers.entry(name) else { return };
    for value in entry.iter_mut() {
        if let Some(changed) = value.to_str().ok().and_then(&change).and_then(|text| text.parse().ok()) {
            *value = changed;
        }
    }
}
