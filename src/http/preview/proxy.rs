//! Stands in front of a dev server, so that the app works there as it does at its own address.
//!
//! A request that only reads keeps the preview's Host, so that the addresses which the app makes lead back to the
//! preview. One that writes, or opens a socket, comes as from the server's own origin, so that its CSRF check passes
//! even against a fixed list. So does every request to a server that refuses the preview's Host.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use percent_encoding::percent_decode_str;
use reqwest::{Client, RequestBuilder};
use url::Url;

use super::addresses::{Addresses, rewrite};
use super::astro::Notes;
use super::navigation::Navigation;
use super::obstacles::Obstacles;
use super::upstream::Upstream;
use super::{inject, notice};
use crate::core::base::{Error, ErrorKind, Result, tls};
use crate::core::locate::Locator;
use crate::core::project::STATE_FOLDER;
use crate::http::guard::{self, header_text};
use crate::http::site::Peer;

/// Every name under `localhost` leads here.
const MOST_HOSTS: usize = 64;

struct Proxy {
    upstream: Arc<Upstream>,
    obstacles: Obstacles,
    locator: Arc<Locator>,
    /// Passes bodies through as they are.
    verbatim: Client,
    /// Accepts only gzip and undoes it, for pages that get the overlay.
    decoding: Client,
    /// For each of the preview's hosts, whether the server takes it, once that has shown.
    taken: Mutex<HashMap<String, bool>>,
}

pub fn router(upstream: &Url, obstacles: Obstacles, locator: Arc<Locator>) -> Result<Router> {
    tls::prepare();
    let client = |decodes| {
        let builder = Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none()).gzip(decodes);
        // Dev servers on this machine have certificates of their own making.
        let builder = builder.tls_danger_accept_invalid_certs(guard::is_local(upstream));
        builder.build().map_err(|cause| Error::new(ErrorKind::System, format!("cannot start the proxy: {cause}")))
    };
    let (upstream, taken) = (Arc::new(Upstream(upstream.clone())), Mutex::default());
    let proxy = Proxy { upstream, obstacles, locator, verbatim: client(false)?, decoding: client(true)?, taken };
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
    let own_host = header_text(&parts.headers, header::HOST).unwrap_or_default().to_owned();
    let has_body = !hyper::body::Body::is_end_stream(&body);
    let only_reads = matches!(parts.method, Method::GET | Method::HEAD) && !parts.headers.contains_key(header::UPGRADE);
    let answer = if has_body {
        proxy.as_its_own(&parts, &own_host).body(reqwest::Body::wrap_stream(body.into_data_stream())).send().await
    } else if only_reads && proxy.upstream.may_take_another_host() {
        proxy.read(&parts, &own_host).await
    } else {
        proxy.as_its_own(&parts, &own_host).send().await
    };
    match answer {
        Ok(answer) => proxy.relay(answer, parts.extensions.remove(), is_navigation(&parts), own_host),
        Err(cause) => {
            let (origin, cause) = (proxy.upstream.origin(), anyhow::Error::from(cause).root_cause().to_string());
            let detail = format!("{origin} is not answering: {cause}. Start it, and your page will appear here.");
            notice::page(StatusCode::BAD_GATEWAY, "Waiting for your dev server", &detail)
        }
    }
}

fn is_navigation(parts: &Parts) -> bool {
    parts.extensions.get::<Navigation>().is_some()
}

impl Proxy {
    /// Until a page has shown that the server takes this Host, what may be a refusal of it is asked again.
    async fn read(&self, parts: &Parts, own_host: &str) -> reqwest::Result<reqwest::Response> {
        let is_taken = self.taken.lock().get(own_host).copied();
        if is_taken == Some(false) {
            return self.as_its_own(parts, own_host).send().await;
        }
        let answer = self.request(parts, parts.headers.clone()).send().await?;
        let leads_home =
            header_text(answer.headers(), header::LOCATION).and_then(|to| self.upstream.path_in(to)).is_some();
        if is_taken.is_some() {
            return Ok(answer);
        }
        if answer.status() < StatusCode::BAD_REQUEST && !leads_home {
            if is_navigation(parts) {
                self.note_taken(own_host, true);
            }
            return Ok(answer);
        }
        let outcome = |answer: &reqwest::Response| (answer.status(), answer.headers().get(header::LOCATION).cloned());
        match self.as_its_own(parts, own_host).send().await {
            Ok(other) if outcome(&other) != outcome(&answer) => {
                self.note_taken(own_host, false);
                Ok(other)
            }
            _ => Ok(answer),
        }
    }

    fn note_taken(&self, own_host: &str, is_taken: bool) {
        let mut taken = self.taken.lock();
        if taken.len() < MOST_HOSTS {
            taken.insert(own_host.to_owned(), is_taken);
        }
    }

    /// Only the preview's own origin is translated, so the server's checks still stop other sites.
    fn as_its_own(&self, parts: &Parts, own_host: &str) -> RequestBuilder {
        let mut headers = parts.headers.clone();
        for name in [header::ORIGIN, header::REFERER] {
            rewrite(&mut headers, name, |text| {
                let rest = text.split_once("://")?.1.strip_prefix(own_host)?;
                (rest.is_empty() || rest.starts_with('/')).then(|| [self.upstream.origin(), rest].concat())
            });
        }
        headers.remove(header::HOST);
        self.request(parts, headers)
    }

    fn request(&self, parts: &Parts, mut headers: HeaderMap) -> RequestBuilder {
        headers.remove(header::TRANSFER_ENCODING);
        if is_navigation(parts) {
            // A cached copy from the server may lack the overlay.
            remove(&mut headers, [header::IF_NONE_MATCH, header::IF_MODIFIED_SINCE, header::ACCEPT_ENCODING]);
        }
        if !parts.extensions.get::<Peer>().is_some_and(|peer| peer.is_loopback) {
            // The server must not take another device for this machine.
            headers.insert(header::FORWARDED, HeaderValue::from_static("for=unknown"));
        }
        let path = parts.uri.path_and_query().map(|path| path.as_str()).filter(|path| path.starts_with('/'));
        let client = if is_navigation(parts) { &self.decoding } else { &self.verbatim };
        client.request(parts.method.clone(), [self.upstream.origin(), path.unwrap_or("/")].concat()).headers(headers)
    }

    fn relay(
        &self,
        answer: reqwest::Response,
        upgrade: Option<OnUpgrade>,
        is_navigation: bool,
        own_host: String,
    ) -> Response {
        let (status, mut headers) = (answer.status(), answer.headers().clone());
        if let (StatusCode::SWITCHING_PROTOCOLS, Some(upgrade)) = (status, upgrade) {
            tokio::spawn(tunnel(upgrade, answer));
            return (status, headers).into_response();
        }
        remove(&mut headers, [header::CONNECTION, header::TRANSFER_ENCODING, HeaderName::from_static("keep-alive")]);
        let addresses = Addresses { upstream: Arc::clone(&self.upstream), own_host, obstacles: self.obstacles.clone() };
        addresses.in_headers(&mut headers);

        let mut body = Body::from_stream(answer.bytes_stream());
        if is_navigation && status != StatusCode::PARTIAL_CONTENT && self.is_page(&headers) {
            remove(&mut headers, [header::CONTENT_LENGTH, header::ETAG]);
            let notes = Some(Notes::new(&self.locator));
            body = inject::with_overlay(body, &mut headers, &addresses.own_host.clone(), Some(addresses), notes);
        }
        (status, headers, body).into_response()
    }

    fn is_page(&self, headers: &HeaderMap) -> bool {
        let lower = |name| header_text(headers, name).unwrap_or_default().trim().to_ascii_lowercase();
        let (media_type, disposition) = (lower(header::CONTENT_TYPE), lower(header::CONTENT_DISPOSITION));
        if !disposition.is_empty() && !disposition.starts_with("inline") {
            return false;
        }
        let is_html = media_type.starts_with("text/html");
        let is_packed = !matches!(&*lower(header::CONTENT_ENCODING), "" | "identity");
        if media_type.starts_with("application/xhtml") {
            self.obstacles.note_no_overlay("it is XHTML", "Serve it as text/html.");
        } else if is_html && is_packed {
            let advice = "Switch the dev server's compression off, or let it follow Accept-Encoding.";
            self.obstacles.note_no_overlay("it came compressed in a way that was not asked for", advice);
        }
        is_html && !is_packed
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
