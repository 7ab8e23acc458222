//! Turns the dev server's absolute addresses into the preview's, in a page's attributes and in an answer's headers.

use std::sync::Arc;

use axum::http::HeaderMap;
use axum::http::header::{self, Entry, HeaderName};

use super::obstacles::Obstacles;
use super::upstream::Upstream;

/// These hold data, such as a form's `redirect_uri`.
const NOT_ADDRESSES: [&str; 5] = ["value", "content", "title", "placeholder", "alt"];

/// For one request.
#[derive(Clone)]
pub struct Addresses {
    pub upstream: Arc<Upstream>,
    pub own_host: String,
    pub obstacles: Obstacles,
}

impl Addresses {
    /// With the host, since a page's `<base>` may name another. Without a scheme, since a tunnel may add TLS.
    fn at_preview(&self, address: &str) -> Option<String> {
        self.upstream.path_in(address).map(|path| format!("//{}{path}", self.own_host))
    }

    /// Takes and gives the value as it is written.
    pub fn in_attribute(&self, name: &str, value: &str) -> Option<String> {
        if matches!(name, "href" | "action") {
            self.obstacles.look_for_sign_in(&html_escape::decode_html_entities(value), &self.upstream, &self.own_host);
        }
        match name {
            "srcset" | "imagesrcset" => self.in_list(value, ','),
            _ if NOT_ADDRESSES.contains(&name) => None,
            _ => self.at_preview(value),
        }
    }

    /// Such as `5; url='http://…'`.
    pub fn in_refresh(&self, value: &str) -> Option<String> {
        let (delay, rest) = value.split_at(value.find([';', ','])? + 1);
        let named = rest.split_once('=').filter(|(name, _)| name.trim().eq_ignore_ascii_case("url"));
        let address = named.map_or(rest, |(_, address)| address).trim().trim_matches(['\'', '"']);
        self.at_preview(address).map(|own| format!("{delay} url={own}"))
    }

    pub fn in_headers(&self, headers: &mut HeaderMap) {
        rewrite(headers, header::LOCATION, |address| {
            self.obstacles.look_for_sign_in(address, &self.upstream, &self.own_host);
            let plain = self
                .upstream
                .path_in(address)
                .filter(|path| path.starts_with('/') && !path[1..].starts_with(['/', '\\']));
            plain.map(str::to_owned).or_else(|| self.at_preview(address))
        });
        rewrite(headers, header::REFRESH, |value| self.in_refresh(value));
        rewrite(headers, header::LINK, |value| self.in_list(value, '<'));
        // Where htmx and Inertia go next.
        for name in ["content-location", "hx-redirect", "hx-location", "hx-push-url", "x-inertia-location"] {
            rewrite(headers, HeaderName::from_static(name), |address| self.at_preview(address));
        }
        rewrite(headers, header::SET_COOKIE, |cookie| {
            let is_domain = |part: &str| part.trim().to_ascii_lowercase().starts_with("domain=");
            let kept = cookie.split(';').enumerate().filter(|(at, part)| *at == 0 || !is_domain(part));
            Some(kept.map(|(_, part)| part).collect::<Vec<_>>().join(";"))
        });
    }

    fn in_list(&self, list: &str, mark: char) -> Option<String> {
        let items: Vec<_> =
            list.split(mark).map(|item| self.at_preview(item).unwrap_or_else(|| item.to_owned())).collect();
        Some(items.join(&mark.to_string())).filter(|changed| changed != list)
    }
}

/// Changes each value of a header for which `change` has a new one.
pub fn rewrite(headers: &mut HeaderMap, name: HeaderName, mut change: impl FnMut(&str) -> Option<String>) {
    let Entry::Occupied(mut entry) = headers.entry(name) else { return };
    for value in entry.iter_mut() {
        if let Some(changed) = value.to_str().ok().and_then(&mut change).and_then(|text| text.parse().ok()) {
            *value = changed;
        }
    }
}
