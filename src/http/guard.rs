//! Who may ask: Host, then Origin, then the token. A comment is an instruction to an agent that has a shell, so being
//! on this machine is not enough.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use url::{Host, Url};

use super::failure::{Answer, Failure};
use super::site::{Mount, Peer, Site};
use crate::core::base::{now_ms, text};
use crate::core::project::Config;
use crate::core::project::origin::parse_origin;

/// A page that keeps retrying is noted for `doctor` this often.
const REFUSAL_NOTE_MS: u64 = 10_000;

/// A tunnel connects from this machine on behalf of someone who is not on it.
const FORWARDING_HEADERS: [&str; 3] = ["forwarded", "x-forwarded-for", "x-real-ip"];

pub fn header_text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// The Host header, when it is a host with an optional port and nothing else.
pub fn host_of(headers: &HeaderMap) -> Option<Url> {
    let text = header_text(headers, header::HOST).filter(|text| !text.contains(['/', '\\', '@', '%']))?;
    parse_origin(&format!("http://{text}"))
}

pub fn is_local(host: &Url) -> bool {
    match host.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// Whether no other origin made this request. The scheme is free, since a tunnel may add TLS.
pub fn is_same_origin(headers: &HeaderMap) -> bool {
    let is_own =
        |origin: Url| host_of(headers).is_some_and(|host| (host.host(), host.port()) == (origin.host(), origin.port()));
    header_text(headers, header::ORIGIN).is_none_or(|origin| parse_origin(origin).is_some_and(is_own))
}

pub fn is_from_this_machine(peer: &Peer, headers: &HeaderMap) -> bool {
    peer.is_loopback
        && host_of(headers).is_some_and(|host| is_local(&host))
        && !FORWARDING_HEADERS.iter().any(|name| headers.contains_key(*name))
}

/// The token is not enough to read source code or to edit files: a paired phone and a staging site have it too.
pub fn require_own_page(peer: &Peer, headers: &HeaderMap) -> Answer<()> {
    if is_from_this_machine(peer, headers) && is_same_origin(headers) {
        return Ok(());
    }
    let message = "only a page that remarq serves on this machine may see or undo a change to the code";
    Err(Failure::new(StatusCode::FORBIDDEN, "not_local", message))
}

fn is_endpoint_host(host: &str, port: u16) -> bool {
    let name = host.strip_suffix(&format!(":{port}")).unwrap_or(host);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|local| name.eq_ignore_ascii_case(local))
}

/// Stops a site that has pointed its own name at this machine.
pub async fn host(State(site): State<Site>, request: Request, next: Next) -> Answer<Response> {
    let headers = request.headers();
    let (is_allowed, advice) = match (&site.mount, host_of(headers)) {
        (Mount::Endpoint { port }, _) => (
            header_text(headers, header::HOST).is_some_and(|host| is_endpoint_host(host, *port)),
            "use 127.0.0.1, localhost or [::1], with this port",
        ),
        (Mount::Page { lan }, Some(host)) => (
            is_local(&host)
                || lan.iter().any(|address| host.host_str() == Some(&address.to_string()))
                || Config::load(&site.workspace.project)?
                    .allowed_origins
                    .iter()
                    .any(|allowed| allowed.has_host_of(&host)),
            "use localhost, or add its origin to allowedOrigins in .remarq/config.json",
        ),
        (Mount::Page { .. }, None) => (false, "send a host name"),
    };
    if !is_allowed {
        return Err(Failure::new(StatusCode::FORBIDDEN, "bad_host", format!("this Host is not allowed; {advice}")));
    }
    Ok(next.run(request).await)
}

/// Reads the config anew for each request, so that a new token or origin counts at once.
pub async fn origin(State(site): State<Site>, mut request: Request, next: Next) -> Answer<Response> {
    let config = Arc::new(Config::load(&site.workspace.project)?);
    let offered = header_text(request.headers(), header::ORIGIN).unwrap_or_default();
    if !(is_same_origin(request.headers()) || site.admits_allowed_origins && config.allows(offered)) {
        let advice = if site.admits_allowed_origins {
            note_refusal(&site, offered);
            "add it to allowedOrigins in .remarq/config.json"
        } else {
            "only the page's own origin may ask here"
        };
        return Err(Failure::new(
            StatusCode::FORBIDDEN,
            "forbidden_origin",
            format!("this Origin is not allowed; {advice}"),
        ));
    }
    let origin = request.headers().get(header::ORIGIN).cloned();
    request.extensions_mut().insert(config);

    let mut response = if request.method() == Method::OPTIONS { preflight() } else { next.run(request).await };
    let headers = response.headers_mut();
    headers.extend(origin.map(|origin| (header::ACCESS_CONTROL_ALLOW_ORIGIN, origin)));
    headers.insert(header::VARY, HeaderValue::from_static("Origin"));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    Ok(response)
}

pub fn preflight() -> Response {
    let headers = [
        (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, PUT, POST, DELETE, OPTIONS"),
        (header::ACCESS_CONTROL_ALLOW_HEADERS, "authorization, content-type, if-match"),
        (header::ACCESS_CONTROL_MAX_AGE, "600"),
        (HeaderName::from_static("access-control-allow-private-network"), "true"),
    ];
    (StatusCode::NO_CONTENT, headers).into_response()
}

fn note_refusal(site: &Site, offered: &str) {
    let Some(origin) = parse_origin(offered).map(|origin| origin.origin().ascii_serialization()) else { return };
    let last = site.workspace.presence.own().and_then(|process| process.refused_origin);
    if last.is_none_or(|(noted, at)| noted != origin || now_ms().abs_diff(at) > REFUSAL_NOTE_MS) {
        let origin = text::clip(&origin, 200).to_owned();
        site.workspace.presence.update(|process| process.refused_origin = Some((origin, now_ms())));
    }
}

pub async fn token(Extension(config): Extension<Arc<Config>>, request: Request, next: Next) -> Response {
    let credential = header_text(request.headers(), header::AUTHORIZATION).and_then(|text| text.split_once(' '));
    if credential
        .is_some_and(|(scheme, token)| scheme.eq_ignore_ascii_case("bearer") && config.token.matches(token.trim()))
    {
        return next.run(request).await;
    }
    let message = "the token is missing or wrong; `remarq pair-token` prints it";
    let failure = Failure::new(StatusCode::UNAUTHORIZED, "unauthorized", message);
    ([(header::WWW_AUTHENTICATE, "Bearer realm=\"remarq\"")], failure).into_response()
}

#[cfg(test)]
mod fuzz {
    use proptest::prelude::*;

    use super::*;
    use crate::core::fuzz::{Authority, address, authority};
    use crate::core::testing::holds_both_ways;

    fn headers(host: &str, origin: &str) -> HeaderMap {
        let values = [host, &format!("http://{origin}")].map(|text| HeaderValue::from_bytes(text.as_bytes()).unwrap());
        HeaderMap::from_iter([header::HOST, header::ORIGIN].into_iter().zip(values))
    }

    fn passes_as_local(host: &str) -> bool {
        host_of(&headers(host, "")).is_some_and(|host| is_local(&host))
    }

    #[test]
    fn a_host_passes_exactly_when_it_is_this_machine() {
        holds_both_ways(authority(), |Authority { text, meaning }| {
            let is_endpoint = matches!(meaning, Some(("localhost" | "127.0.0.1" | "[::1]", 80 | 1817)));
            let is_here = matches!(meaning, Some(("localhost" | "127.0.0.1" | "[::1]" | "app.localhost", _)));
            prop_assert_eq!((is_endpoint_host(&text, 1817), passes_as_local(&text)), (is_endpoint, is_here));
            Ok(is_endpoint)
        });
    }

    #[test]
    fn an_origin_is_the_same_exactly_when_its_host_and_port_are() {
        let pairs = authority().prop_flat_map(|host| (Just(host.clone()), prop_oneof![Just(host), authority()]));
        holds_both_ways(pairs, |(host, origin)| {
            let is_same = host.meaning.is_some() && host.meaning == origin.meaning;
            prop_assert_eq!(is_same_origin(&headers(&host.text, &origin.text)), is_same);
            Ok(is_same)
        });
    }

    #[test]
    fn no_jumble_with_a_foreign_name_passes_as_local() {
        // A name below `localhost` is this machine, whatever it starts with.
        let is_foreign = |name: &str| name.contains("evil") && !name.to_lowercase().contains(".localhost");
        holds_both_ways((address(), address()), |(host, origin)| {
            let lets_foreigner_in =
                is_foreign(&host) || is_same_origin(&headers(&host, &origin)) && is_foreign(&origin);
            prop_assert!(!(is_endpoint_host(&host, 1817) && host.contains("evil")));
            prop_assert!(!(passes_as_local(&host) && lets_foreigner_in));
            Ok(passes_as_local(&host))
        });
    }
}
